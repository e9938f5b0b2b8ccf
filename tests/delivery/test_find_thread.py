from dataclasses import replace

import pytest

from referee.delivery import mail_threads
from referee.game import Board
from referee.reading.content import Link
from referee.store.tables import ThreadRow
from tests.support.boards import board_from
from tests.support.feed_harness import BOARD, recipients
from tests.support.orm import orm

STEPPED = BOARD.replace("|S|_|", "|S|o|")
OTHER_BOARD = str(Board(tuple(row[::-1] for row in board_from(BOARD).rows)))


def threads(harness):
    return [entry.thread for entry in harness.log()]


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


def test_a_link_finds_its_thread_and_goes_stale(mail):
    mail.post("anna", BOARD)
    mail.round()
    with orm(mail.database) as session:
        thread = session.get(ThreadRow, 1)
    for name in ("bernd", "clara"):
        mail.post(name, f"!rechts\n\n{Link(thread.token, thread.state.moment)}", subject="")
        mail.round()
    assert mail.verdicts() == ["started", "moved", "stale_board"]


def test_an_answer_that_overtook_its_mail_waits_for_it_within_a_poll(mail):
    opening = mail.draft("anna", BOARD)
    first = mail.draft("bernd", "!rechts", answering=opening)
    second = mail.draft("clara", "!rechts", answering=first)
    for post in (second, first, opening):
        mail.deliver(post)
    mail.round()
    assert mail.verdicts() == ["started", "moved", "moved"]


def test_unrelated_mail_makes_no_thread(mail):
    mail.post("shop", "Alles muss raus!", cc=["anna"])
    assert (mail.round(), threads(mail)) == ([], [None])


def test_a_mail_that_comes_a_poll_after_its_answer_joins_the_answers_thread(mail):
    opening = mail.draft("anna", BOARD)
    mail.post("bernd", "!regeln", answering=opening)
    mail.round()
    mail.deliver(opening)
    mail.round()
    assert threads(mail) == [1, 1]


def test_the_chat_before_a_board_joins_its_thread_with_its_writers_and_guests(mail):
    chat = mail.post("anna", "Lust auf ein Spiel?", cc=["bernd", "clara"])
    mail.post("bernd", "Immer!", answering=chat)
    mail.post("anna", BOARD, answering=chat)
    assert sorted(recipients(mail.round())) == ["anna", "bernd", "clara"]
    mail.post("dirk", STEPPED, answering=chat)
    assert sorted(recipients(mail.round())) == ["anna", "bernd", "dirk"]


@pytest.mark.parametrize("board", [BOARD, STEPPED, BOARD.replace("02. |_|", "02. |o|")])
def test_the_same_opening_under_a_new_subject_begins_a_thread_of_its_own(mail, board):
    mail.post("anna", STEPPED, subject="Familie")
    mail.post("anna", board, subject="Büro")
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
        mail.post("anna", BOARD, subject=f"Runde {number}")
    mail.round()
    compared = []
    monkeypatch.setattr(
        mail_threads, "shows_running_game", lambda content, _: compared.extend(content.boards)
    )
    mail.post("anna", "\n\nund\n\n".join([OTHER_BOARD] * 9), subject="Runde 3")
    mail.round()
    assert (len(compared), threads(mail)[-1]) == (20 * 2, 4)


def test_invitations_do_not_crowd_out_the_thread_that_a_player_writes_in(mail):
    mail.post("anna", BOARD)
    for number in range(60):
        mail.post(f"troll{number}", "!hilfe", subject=f"Werbung {number}", cc=["anna"])
    mail.round()
    mail.post("anna", "!rechts")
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
        mail.post("anna", "!hilfe", subject=f"Frage {number}")
    mail.post("anna", "Noch da?", answering=opening)
    mail.post("anna", STEPPED)
    mail.round()
    assert (mail.verdicts()[-1], threads(mail)[-1]) == ("moved", 1)
