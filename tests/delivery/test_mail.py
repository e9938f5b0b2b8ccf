from datetime import timedelta

from referee.posts import Author
from tests.support.feed_harness import BOARD, MAIL_FEED, recipients, text_of

LIST = "games@lists.example.org"


def game_of(harness, *names):
    """A game in which all of them have written."""
    opening = harness.post(names[0], BOARD)
    for name in names[1:]:
        harness.post(name, "Bin dabei!", answering=opening)
    harness.round()
    return opening


def test_the_reply_is_threaded_under_its_post_and_stored_with_the_ruling(mail):
    opening = mail.post("anna", BOARD, subject="AW: Maus")
    (reply,) = mail.round()
    assert (reply.references, reply.subject) == ((opening.id,), "Re: Maus")
    assert text_of(reply).startswith(mail.log()[0].text)


def test_the_others_get_the_newest_position_once_a_poll(mail):
    post = game_of(mail, "anna", "bernd", "clara")
    for name in ("anna", "bernd"):
        post = mail.post(name, "!rechts", answering=post)
    sent = mail.round()
    assert sorted(recipients(sent)) == ["anna", "anna", "bernd", "clara"]
    assert all("|S|o|O|" in text_of(reply) for reply in sent[1:])
    assert mail.round() == []


def test_refusals_and_answers_go_to_nobody_else(mail):
    opening = game_of(mail, "anna", "bernd")
    mail.post("bernd", "!hoch", answering=opening)
    mail.post("bernd", "!hilfe", answering=opening)
    assert recipients(mail.round()) == ["bernd", "bernd"]


def test_no_reply_shows_an_address_of_another_player(mail):
    mail.win(mail.post("anna", BOARD, cc=["clara"]))
    sent = mail.round()
    assert set(recipients(sent)) == {"anna", "bernd", "clara"}
    assert not any(f"{name}@" in repr(r.bodies) for r in sent for name in ("anna", "bernd"))


def test_three_words_between_two_polls_make_one_step(mail):
    game_of(mail, "anna", "bernd", "clara")
    for name in ("anna", "bernd", "clara"):
        mail.post(name, "!rechts", subject="Re: Maus")
    mail.round()
    mail.post("bernd", "!rechts", subject="Re: Maus")
    mail.round()
    assert mail.verdicts()[3:] == ["moved", "stale_board", "stale_board", "moved"]


def test_a_word_that_arrived_before_the_reply_went_out_is_stale(mail):
    game_of(mail, "anna", "bernd")
    mail.post("anna", "!rechts", subject="Re: Maus")
    early = mail.draft("bernd", "!rechts", subject="Re: Maus")
    mail.round()
    mail.deliver(early)
    mail.round()
    assert mail.verdicts()[-1] == "stale_board"


def test_somebody_on_cc_is_invited_once_and_joins_by_answering(mail):
    opening = mail.post("anna", f"Geheimer Text\n{BOARD}", cc=["bernd"])
    _, invitation = mail.round()
    assert invitation.recipient == "bernd@example.org"
    assert "Geheimer" not in repr(invitation.bodies)
    step = mail.post("anna", "!rechts", answering=opening, cc=["bernd"])
    assert recipients(mail.round()) == ["anna"]
    mail.post("bernd", "Gern!", answering=invitation)
    mail.post("clara", "!rechts", answering=step)
    assert "bernd" in recipients(mail.round())
    assert mail.verdicts()[-2:] == ["answered", "moved"]


def test_an_invitation_waits_until_there_is_a_game(mail):
    mail.post("anna", BOARD.replace("|Z|", "|_|"), cc=["bernd"])
    (refusal,) = mail.round()
    mail.tap("anna", refusal, "!ok")
    assert recipients(mail.round()) == ["anna", "bernd"]


def test_invitations_are_capped_for_a_day(open_harness):
    mail = open_harness(MAIL_FEED, invitations_per_day=2)
    opening = mail.post("anna", BOARD, cc=["bernd", "clara", "dirk"])
    assert sorted(recipients(mail.round())) == ["anna", "bernd", "clara"]
    mail.wait(days=1)
    mail.post("anna", "Komm dazu", answering=opening, cc=["dirk"])
    assert recipients(mail.round()) == ["dirk"]


def test_new_threads_are_capped(open_harness):
    mail = open_harness(MAIL_FEED, threads_per_day=2)
    for subject in "abc":
        mail.post("anna", "!neu", subject=subject)
    assert len(mail.round()) == 2
    assert mail.verdicts() == ["started", "started", "ignored"]


def test_answers_are_capped_for_an_hour_and_steps_never(open_harness):
    mail = open_harness(MAIL_FEED, answers_per_hour=2)
    opening = game_of(mail, "anna")
    for text in ("!hoch", "!hilfe", "!hoch", "!rechts"):
        mail.post("anna", text, answering=opening)
    mail.round()
    mail.wait(hours=1)
    mail.post("anna", "!hilfe", answering=opening)
    mail.round()
    assert [bool(entry.text) for entry in mail.log()[1:]] == [True, True, False, True, True]


def test_mail_that_was_over_a_week_old_at_the_first_poll_is_judged_in_silence(open_harness):
    mail = open_harness(MAIL_FEED, remind_days=1)
    old = mail.post("anna", BOARD, cc=["clara"], arrived=mail.now - timedelta(days=8))
    assert mail.round() == []
    mail.post("bernd", "!rechts", answering=old)
    assert recipients(mail.round()) == ["bernd", "anna"]


def test_an_adopted_mailbox_wakes_nobody(open_harness):
    mail = open_harness(MAIL_FEED, first_poll="adopt")
    opening = mail.post("anna", BOARD, cc=["clara"])
    assert mail.round() == []
    mail.post("anna", "!rechts", answering=opening)
    assert recipients(mail.round()) == ["anna"]


def test_the_step_that_clears_up_an_adopted_mail_thread_brings_everybody_the_position(open_harness):
    mail = open_harness(MAIL_FEED, first_poll="adopt")
    knot = BOARD.replace("|S|_|", "|S|o|").replace("02. |_|_|", "02. |o|o|")
    opening = mail.post("anna", knot)
    assert mail.round() == []
    mail.post("bernd", knot.replace("03. |_|", "03. |o|"), answering=opening)
    assert recipients(mail.round()) == ["anna", "bernd"]


def test_stop_ends_the_news_and_start_brings_them_back(mail):
    opening = game_of(mail, "anna", "bernd")
    mail.answer("bernd", "!stop")
    step = mail.post("anna", "!rechts", answering=opening)
    assert recipients(mail.round()) == ["bernd", "anna"]
    mail.tap("bernd", mail.last_mail_to("bernd"), "!start")
    mail.post("clara", "!rechts", answering=step)
    assert recipients(mail.round()).count("bernd") == 2


def test_an_address_that_bounced_gets_no_mail_until_it_writes_again(mail):
    opening = game_of(mail, "anna")
    mail.post("bernd", "!hilfe", answering=opening)
    mail.round()
    mail.bounce(mail.last_mail_to("bernd"))
    step = mail.post("anna", "!rechts", answering=opening)
    assert recipients(mail.round()) == ["anna"]
    mail.post("bernd", "Wieder da", answering=step)
    mail.post("clara", "!rechts", answering=step)
    assert "bernd" in recipients(mail.round())


def test_on_a_list_steps_go_to_the_list_and_refusals_to_their_author(mail):
    double_step = BOARD.replace("|S|_|_|", "|S|o|o|")
    opening = mail.post("anna", double_step, mailing_list=LIST, cc=["clara"])
    mail.post("bernd", "!rechts", answering=opening, mailing_list=LIST)
    sent = mail.round()
    assert recipients(sent) == ["games", "anna", "games"]
    mail.echo(sent[-1])
    assert mail.round() == []


def test_only_listed_players_with_a_dmarc_pass_are_heard(open_harness):
    keys = {"players": ["Anna@example.org"], "require_dmarc": True, "authserv_id": "mx"}
    mail = open_harness(MAIL_FEED, **keys)
    mail.post("bernd", BOARD, verified=True)
    mail.post("anna", BOARD)
    mail.post("anna", BOARD, verified=True, cc=["bernd"])
    assert recipients(mail.round()) == ["anna"]
    assert mail.verdicts() == ["ignored", "ignored", "started"]


def test_the_scores_count_the_threads_games(mail):
    last = mail.win(mail.post("bernd", BOARD))
    mail.post("clara", "!rangliste", answering=last)
    mail.round()
    table = mail.log()[-1].text
    assert 0 < table.index("Anna") < table.index("Bernd")


def test_a_list_that_hides_its_authors_gets_the_refusals_too(mail):
    hidden = {"author": Author(LIST, "Games"), "mailing_list": LIST}
    opening = mail.post("", BOARD.replace("|S|_|_|", "|S|o|o|"), **hidden)
    mail.post("", "!hoch", answering=opening, **hidden)
    both, refusal = mail.round()
    assert (both.recipient, refusal.recipient) == (LIST, LIST)
    assert "Spiel 1 beginnt!" in text_of(both)
    assert "mehr als einen Zug" in text_of(both)
    assert "über den Rand" in text_of(refusal)
