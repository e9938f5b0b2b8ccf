"""`referee run` between Dovecot, over TLS, and an SMTP server."""

import signal
from collections import Counter
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qsl, urlsplit

from tests.end_to_end.playing import (
    OPENING,
    board_in,
    quoted,
    tap,
    typed_into_html,
    verdicts,
    with_step,
)
from tests.support.dovecot import PASSWORD
from tests.support.programs import wait_until


def news_for(player, count):
    """Wait for the player's mail of this number."""
    return wait_until(lambda: player.inbox[count - 1 :])[0]


def test_players_win_a_game_by_answering_the_referees_own_mail(world):
    world.feed["poll_seconds"] = 3600  # So that only IDLE can bring the replies.
    anna, bernd = world.player("anna"), world.player("bernd")
    with world.running() as worker:
        anna.write(OPENING, cc=[bernd])
        invitation = news_for(bernd, 1)
        bernd.answer(invitation, html=typed_into_html(invitation, 1, 2))
        news = news_for(anna, 2)
        anna.answer(news, "Weiter!\n\n" + with_step(board_in(news.text), 1, 3))
        news = news_for(bernd, 3)
        bernd.answer(news, quoted(with_step(news.text, 1, 4)))
        news = news_for(anna, 4)
        tap(anna, news, "rechts")
        news = news_for(bernd, 5)
        bernd.answer(news, f"!rechts\n\n{quoted(news.text)}")
        bernd.reply_to(bernd.answer(news_for(bernd, 6), "!runter"))
        anna.answer(news_for(anna, 6), "runter")
        last = tap(bernd, news_for(bernd, 8), "rechts")
        bernd.reply_to(last)
        news_for(anna, 8)

        worker.send_signal(signal.SIGTERM)
        assert worker.wait(60) == 0

    assert verdicts(world) == [
        "anna started",
        "bernd moved 1,2",
        "anna moved 1,3",
        "bernd moved 1,4",
        "anna moved 1,5",
        "bernd moved 1,6",
        "bernd refused out_of_turn",
        "anna moved 2,6",
        "bernd won 2,7",
    ]
    assert Counter(mail.recipient for mail in world.sent) == {anna.address: 8, bernd.address: 9}
    for player, other in (anna, bernd), (bernd, anna):
        for mail in player.inbox:
            assert other.address not in mail.raw.decode() + mail.text + mail.html
    assert world.mailbox.flags() == 9 * [set()]
    log = (world.folder / "worker.log").read_text()
    assert PASSWORD not in log
    assert "Traceback" not in log


def test_a_reply_is_threaded_and_marked_as_automatic(world):
    anna = world.player("anna")
    opening = anna.write(OPENING, subject="Käse für die Maus")
    world.work()
    (reply,) = anna.inbox
    assert reply.message["In-Reply-To"] == opening
    assert reply.message["References"].split() == [opening, reply.message["Message-ID"]]
    assert reply.message["Subject"] == "Re: Käse für die Maus"
    assert reply.message["Auto-Submitted"] == "auto-replied"


def test_a_restart_in_mid_game_repeats_and_loses_nothing(world):
    anna, bernd = world.player("anna"), world.player("bernd")
    with world.running() as worker:
        start = anna.reply_to(anna.write(OPENING))
        worker.terminate()
        assert worker.wait(60) == 0

    first = bernd.answer(start, "!rechts")  # It arrives while no worker runs.
    world.smtp.refuse["MAIL", world.address] = "451 4.3.0 Not now"
    world.run_once(status=1)
    assert world.sent == [start]

    world.smtp.refuse.clear()
    world.mailbox.renumber()
    with world.running() as worker:
        bernd.reply_to(first)
        anna.reply_to(anna.answer(news_for(anna, 2), "!rechts"))
        news_for(bernd, 2)
        worker.terminate()
        assert worker.wait(60) == 0

    world.work()
    assert verdicts(world) == ["anna started", "bernd moved 1,2", "anna moved 1,3"]
    assert (len(anna.inbox), len(bernd.inbox)) == (3, 2)


def test_a_link_from_an_earlier_position_is_stale(world):
    anna, bernd = world.player("anna"), world.player("bernd")
    anna.write(OPENING)
    world.work()
    (start,) = anna.inbox
    tap(bernd, start, "rechts")
    tap(anna, start, "rechts")
    world.work()
    assert verdicts(world) == ["anna started", "bernd moved 1,2", "anna refused stale_board"]


def test_mail_that_was_over_a_week_old_at_the_first_poll_gets_no_reply(world):
    anna, bernd = world.player("anna"), world.player("bernd")
    for player, days in (anna, 8), (bernd, 6):
        arrived = datetime.now(UTC) - timedelta(days=days)
        world.mailbox.deliver(player.draft(OPENING).as_bytes(), arrived)
    world.work()
    assert [mail.recipient for mail in world.sent] == [bernd.address]


def test_list_unsubscribe_works_as_apple_mail_uses_it(world):
    anna, bernd = world.player("anna"), world.player("bernd")
    anna.write(OPENING, cc=[bernd])
    world.work()
    bernd.answer(bernd.inbox[-1], "!rechts")
    world.work()
    link = urlsplit(bernd.inbox[-1].message["List-Unsubscribe"].strip("<>"))
    bernd.write(
        "This message was made by the mail program.",
        to=link.path,
        subject=dict(parse_qsl(link.query))["subject"],
        headers={"Auto-Submitted": "auto-replied"},
    )
    world.work()
    before = len(bernd.inbox)
    anna.answer(anna.inbox[-1], "!rechts")
    world.work()
    assert verdicts(world)[-1] == "anna moved 1,3"
    assert len(bernd.inbox) == before
