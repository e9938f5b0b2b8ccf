"""Which round a mail belongs to, and what it may do there."""

from dataclasses import replace
from urllib.parse import quote

import pytest

from referee.delivery import placing
from referee.game import Board
from referee.reading.codes import Code
from referee.store import posts
from tests.delivery.family import Family
from tests.support.boards import board_from
from tests.support.feed_harness import BOARD, buttons, recipients, text_of

STEPPED = BOARD.replace("|S|_|", "|S|o|")
OTHER_BOARD = str(Board(tuple(row[::-1] for row in board_from(BOARD).rows)))


def threads(harness):
    return [entry.thread_id for entry in harness.log()]


def test_a_mail_belongs_to_the_thread_of_the_mail_that_it_answers_whatever_its_subject(mail):
    mail.post("anna", BOARD)
    (reply,) = mail.round()
    mail.post("bernd", "!rechts", answering=reply, subject="Something else")
    mail.round()
    assert (mail.verdicts(), threads(mail)) == (["started", "moved"], [1, 1])


def test_two_groups_play_the_same_board_under_the_same_subject(mail):
    mail.post("anna", BOARD)
    mail.post("clara", BOARD)
    mail.post("clara", STEPPED)
    mail.round()
    assert (mail.verdicts(), threads(mail)) == (["started", "started", "moved"], [1, 2, 2])


def test_without_headers_the_board_tells_two_games_with_one_subject_apart(mail):
    mail.post("anna", BOARD, cc=["bernd"])
    mail.post("clara", OTHER_BOARD, cc=["bernd"])
    mail.post("bernd", STEPPED)
    mail.round()
    assert (mail.verdicts()[-1], threads(mail)) == ("moved", [1, 2, 1])


def test_without_headers_or_a_board_the_subject_tells(mail):
    mail.post("anna", BOARD, cc=["bernd"])
    mail.post("clara", OTHER_BOARD, cc=["bernd"], subject="Katze")
    mail.post("bernd", "!runter", subject="AW: maus")
    mail.round()
    assert threads(mail) == [1, 2, 1]


def test_an_id_that_the_sending_service_replaced_is_bridged_by_the_references(mail):
    mail.post("anna", BOARD)
    (reply,) = mail.round()
    mail.post("bernd", "!rechts", answering=replace(reply, id="other@ses.example"), subject="")
    mail.round()
    assert mail.verdicts() == ["started", "moved"]


def code_line(reply):
    return text_of(reply).splitlines()[-1]


def test_every_part_of_a_mail_has_the_same_code_and_no_address(mail):
    mail.post("anna", BOARD, cc=["bernd"])
    for reply in mail.round():
        code = Code.in_message_id(reply.id)
        found = [replace(*Code.all_in(each["body"]), action=None) for each in buttons(reply)]
        assert found == [code, code]
        assert (code_line(reply), f">{code}<" in reply.bodies[1].content) == (str(code), True)
    assert len({code_line(reply) for reply in mail.sender.sent}) == 2


@pytest.mark.parametrize("subject", ["", "Das Mausspiel"])
def test_a_second_new_mail_with_the_same_subject_is_a_round_of_its_own(mail, subject):
    mail.post("anna", "!neu", subject=subject, cc=["bernd"])
    mail.post("anna", "!neu", subject=subject, cc=["olaf"])
    mail.post("anna", "!neu", subject=subject)
    mail.round()
    assert (mail.verdicts(), threads(mail)) == (["started"] * 3, [1, 2, 3])


@pytest.mark.parametrize("lost", [{"id": "replaced@outlook.example"}, None])
def test_an_answer_that_quotes_only_the_foot_steps_from_the_position_of_that_mail(mail, lost):
    family = Family(mail)
    old = mail.last_mail_to("clara")
    family.walk(1)
    for reply in (old, mail.last_mail_to("clara")):
        answering = lost and replace(reply, references=(), **lost)
        mail.post("clara", f"!runter\n\n> {code_line(reply)}", answering=answering, subject="Hm")
    mail.round()
    assert mail.verdicts()[-2:] == ["stale_board", "moved"]


def test_our_id_in_the_references_stands_for_the_one_that_outlook_replaced(mail):
    family = Family(mail)
    old = mail.last_mail_to("clara")
    family.walk(1)
    for reply in (old, mail.last_mail_to("clara")):
        replaced = replace(reply, id="replaced@outlook.example", references=(reply.id,))
        mail.post(
            "clara",
            f"!runter\n\nAm Montag schrieb der Schiri:\n{text_of(reply)}",
            answering=replaced,
        )
    mail.round()
    assert mail.verdicts()[-2:] == ["stale_board", "moved"]


@pytest.mark.parametrize("dress", [str, quote])
def test_a_button_finds_its_round_and_goes_stale(mail, dress):
    mail.post("anna", BOARD)
    (button, _) = buttons(*mail.round())
    for name in ("bernd", "clara"):
        mail.post(name, dress(button["body"]), subject=dress(button["subject"]))
    assert mail.round()[0].subject == "Re: Maus"
    assert (mail.verdicts(), threads(mail)) == (["started", "moved", "stale_board"], [1, 1, 1])


@pytest.mark.parametrize("place", [2, 4, 15, 36, 50])
def test_a_code_that_was_changed_is_no_code(mail, place):
    mail.post("anna", BOARD)
    code = code_line(*mail.round())
    changed = code[:place] + ("2" if code[place] != "2" else "3") + code[place + 1 :]
    mail.post("olaf", f"!rechts\n{changed}")
    mail.round()
    assert (mail.verdicts()[-1], threads(mail)[-1]) == ("unconfirmed", None)


def test_the_button_for_a_new_board_in_an_old_mail_spares_a_game_in_a_dead_end(mail):
    mail.post("anna", BOARD.replace("|Z|", "|_|"))
    (old,) = mail.round()
    mail.post("anna", BOARD, answering=old)
    mail.round()
    last = mail.last_mail_to("anna")
    for number, word in enumerate(["!rechts"] * 3 + ["!runter", "!links", "!links", "!links"]):
        last = mail.post(("anna", "bernd")[number % 2], word, answering=last)
    for word in ("!runter", "!runter", "!rechts", "!rechts", "!runter"):
        last = mail.post("bernd" if last.author.name == "Anna" else "anna", word, answering=last)
    mail.round()
    assert mail.log()[-1].winnable is False
    mail.tap("anna", old, "!neu")
    mail.post("anna", "!neu", answering=mail.round()[0])
    mail.round()
    assert mail.verdicts()[-2:] == ["stale_board", "started"]


def test_a_word_from_somebody_in_two_rounds_of_one_name_moves_in_neither(mail):
    mail.post("anna", BOARD, cc=["bernd"])
    mail.post("clara", OTHER_BOARD, cc=["bernd"])
    mail.round()
    mail.post("bernd", "!runter", subject="Re: Maus")
    (games,) = mail.round()
    mail.post("bernd", "ja", answering=games, subject="Re: Maus")
    mail.post("bernd", "!runter\n\n> " + text_of(games).replace("\n", "\n> "), answering=games)
    for button in buttons(games):
        if "!runter" in button["body"]:
            mail.post("bernd", button["body"], subject=button["subject"])
    mail.round()
    assert mail.verdicts()[2:] == ["unconfirmed", "ignored", "unconfirmed", "moved", "moved"]
    assert threads(mail)[2:] == [None, None, None, 2, 1]


def test_a_word_in_a_new_mail_is_made_by_a_yes_if_the_sender_has_one_game(mail):
    family = Family(mail)
    mail.post("clara", "!rechts", subject="Mein Zug")
    (question,) = mail.round()
    assert "Soll „!rechts“ für diese Runde gelten?" in text_of(question)
    assert recipients(family.writes("clara", "Ja")) == ["clara", "anna", "bernd"]
    assert mail.verdicts()[-2:] == ["unconfirmed", "moved"]


def test_a_word_from_a_stranger_opens_no_round(mail):
    mail.post("olaf", "!rechts")
    assert "welches Spiel du meinst" in text_of(*mail.round())
    assert (mail.verdicts(), threads(mail)) == (["unconfirmed"], [None])


@pytest.mark.parametrize(("text", "word"), [("!zurück", "!zurück"), ("Ups\n!undo", "!rückgängig")])
def test_with_only_a_subject_a_command_takes_the_button(mail, text, word):
    Family(mail).walk(1)
    mail.post("anna", text, subject="Re: Maus")
    mail.tap("anna", *mail.round(), word)
    mail.round()
    assert mail.verdicts()[-2:] == ["unconfirmed", "rewound"]


@pytest.fixture
def won(mail):
    mail.win(mail.post("bernd", BOARD))
    mail.round()


@pytest.mark.parametrize("text", ["!neu klein", OTHER_BOARD])
def test_a_winners_new_mail_starts_the_game_in_the_old_round_by_a_yes(mail, won, text):
    mail.post("anna", text, subject="Mein Plan")
    (question,) = mail.round()
    assert text.splitlines()[0] in text_of(question)
    mail.post("anna", "ja\n\n> " + text_of(question).replace("\n", "\n> "), answering=question)
    sent = mail.round()
    assert (mail.verdicts()[-2:], threads(mail)[-1]) == (["unconfirmed", "started"], 1)
    assert recipients(sent) == ["anna", "bernd"]
    assert mail.log()[-1].game.position.board.height < 11


@pytest.mark.parametrize("text", ["!neu klein", OTHER_BOARD])
@pytest.mark.parametrize(("button", "thread"), [(0, 1), (1, 2)])
def test_a_winner_chooses_the_round_by_a_button(mail, won, text, button, thread):
    mail.post("anna", text, subject="Mein Plan")
    chosen = buttons(*mail.round())[button]
    mail.post("anna", chosen["body"], subject=chosen["subject"])
    mail.round()
    assert (mail.verdicts()[-1], threads(mail)[-1]) == ("started", thread)


def test_a_winner_who_names_somebody_begins_a_new_round(mail, won):
    mail.post("anna", "!neu", cc=["olaf"])
    assert (recipients(mail.round()), threads(mail)[-1]) == (["anna", "olaf"], 2)


def test_a_refused_answer_invites_nobody(mail):
    Family(mail)
    mail.answer("anna", "!hoch", cc=["olaf"])
    assert "Olaf konnte ich leider nicht einladen" in text_of(*mail.round())


def test_mail_in_the_junk_folder_is_judged_only_if_it_has_a_code_of_ours(mail):
    Family(mail)
    spam = mail.post("olaf", "!neu", is_junk=True)
    mail.post("anna", "!rechts", subject="Re: Maus", is_junk=True)
    mail.answer("bernd", "!runter", is_junk=True)
    mail.round()
    mail.deliver(replace(spam, is_junk=False))
    mail.round()
    assert [(each.account.name, each.verdict) for each in mail.log()[3:]] == [
        ("Bernd", "moved"),
        ("Olaf", "started"),
    ]


def test_an_answer_that_overtook_its_mail_is_judged_first_and_asked_back(mail):
    opening = mail.draft("anna", BOARD)
    first = mail.draft("bernd", "!rechts", answering=opening)
    for post in (first, opening):
        mail.deliver(post)
    assert recipients(mail.round())[:2] == ["bernd", "anna"]
    assert mail.verdicts() == ["unconfirmed", "started"]


@pytest.mark.parametrize(("text", "replies"), [("Alles muss raus!", 0), ("!hilfe", 1)])
def test_mail_of_no_round_makes_no_thread_and_keeps_no_text(mail, text, replies):
    mail.post("shop", text, cc=["anna"])
    assert (len(mail.round()), threads(mail)) == (replies, [None])
    with mail.database.session() as db:
        kept = posts.content_of(db, mail.log()[0].post_id)
    assert (kept.bodies, kept.subject, kept.recipients) == ((), "", ())


def test_a_mail_that_comes_a_poll_after_its_answer_joins_the_answers_thread(mail):
    opening = mail.draft("anna", BOARD)
    mail.post("bernd", STEPPED, answering=opening)
    mail.round()
    mail.deliver(opening)
    mail.round()
    assert set(threads(mail)) == {1}


@pytest.mark.parametrize("board", [BOARD, STEPPED, BOARD.replace("02. |_|", "02. |o|")])
def test_the_same_opening_with_somebody_new_begins_a_thread_of_its_own(mail, board):
    mail.post("anna", STEPPED, subject="Familie")
    mail.post("anna", board, subject="Büro", cc=["olaf"])
    mail.round()
    assert (mail.verdicts()[2], threads(mail)[2]) == ("started", 2)


def test_a_first_step_under_a_new_subject_is_the_next_step_of_a_game_that_awaits_it(mail):
    mail.post("anna", BOARD, cc=["bernd"])
    mail.post("bernd", STEPPED, subject="Mein Zug")
    mail.round()
    assert (mail.verdicts(), threads(mail)) == (["started", "moved"], [1, 1])


def test_a_later_position_under_a_new_subject_belongs_to_its_game(mail):
    mail.post("anna", STEPPED, cc=["bernd"])
    mail.post("bernd", BOARD.replace("|S|_|_|", "|S|o|o|"), subject="Mein Zug")
    mail.round()
    assert (mail.verdicts()[-1], set(threads(mail))) == ("moved", {1})


def test_a_mail_without_headers_is_compared_with_few_games_and_few_of_its_boards(mail, monkeypatch):
    for number in range(30):
        mail.post("anna", BOARD, subject=f"Runde {number}", cc=[f"gast{number}"])
    mail.round()
    compared = []
    monkeypatch.setattr(
        placing, "shows_running_game", lambda content, _: compared.extend(content.boards)
    )
    mail.post("anna", "\n\nund\n\n".join([OTHER_BOARD] * 9), subject="Re: Runde 3")
    mail.round()
    assert (len(compared), threads(mail)[-1]) == (20 * 2, 4)


def test_invitations_do_not_crowd_out_the_thread_that_a_player_writes_in(mail):
    mail.post("anna", BOARD, verified=True)
    for number in range(60):
        mail.post(f"troll{number}", OTHER_BOARD, subject=f"Werbung {number}", cc=["anna"])
    mail.round()
    mail.post("anna", "!rechts", subject="Re: Maus")
    mail.round()
    assert (mail.verdicts()[-1], threads(mail)[-1]) == ("moved", 1)


def test_mails_that_claim_to_answer_each_other_are_judged_all_the_same(mail):
    mail.post("anna", "!hilfe", id="a", reply_to="b")
    mail.post("bernd", "!hilfe", id="b", reply_to="a")
    mail.round()
    assert mail.verdicts() == ["answered", "answered"]


def test_the_same_mail_twice_is_judged_and_answered_once(mail):
    mail.deliver(mail.post("anna", BOARD))
    assert len(mail.round()) == 1
    mail.restart()
    assert (mail.round(), mail.verdicts()) == ([], ["started"])


def test_an_old_thread_is_found_while_its_player_still_writes_in_it(mail):
    opening = mail.post("anna", BOARD)
    for number in range(51):
        mail.wait(hours=1)
        mail.post("anna", OTHER_BOARD, subject=f"Frage {number}", cc=[f"gast{number}"])
    mail.post("anna", "Noch da?", answering=opening)
    mail.post("anna", STEPPED)
    mail.round()
    assert (mail.verdicts()[-1], threads(mail)[-1]) == ("moved", 1)
