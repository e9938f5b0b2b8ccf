"""`KILLS=200 pytest -s tests/faults/test_kills.py -k random` is the long run."""

import os
import random
import time
from collections import Counter
from dataclasses import replace
from queue import Queue

from referee.replies import Writer
from referee.store.tables import News, OutboxItem
from tests.end_to_end.playing import OPENING, verdicts
from tests.faults.watching import (
    assert_promise_kept,
    deliver,
    log_of,
    repeats,
    rows,
    script,
    stop,
)
from tests.support.command import referee
from tests.support.flaky_proxy import FlakyProxy
from tests.support.mail_games import interleaved_games
from tests.support.mail_world import MailWorld
from tests.support.programs import wait_until

KILLS = int(os.environ.get("KILLS", "5"))
WAITING_MAILS = 5
CHAT_NOTICE = Writer("de").line("chat_notice")


def test_after_kills_at_random_moments_the_rulings_are_those_of_an_undisturbed_run(world, dovecot):
    dice, games, moves = random.Random(6), interleaved_games(3), []
    caught, judged, unsent = Counter(), 0, 0
    world.feed["authserv_id"] = "mx.example.org"
    while caught.total() < KILLS:
        while len(moves) < judged + WAITING_MAILS:
            moves.append(with_dmarc_pass(next(games)))
            deliver(world, moves[-1:])
        replies = sum(move.verdict != "ignored" for move in moves[judged:])
        repeated = repeats(world)
        kill_during_work(world, dice, steps_to_do=unsent + WAITING_MAILS + replies)
        assert repeats(world) <= repeated + 1

        judged = len(world.rulings())
        unsent = sum(not row.sent_at for row in rows(world, OutboxItem))
        if judged < len(moves):
            caught["with posts to judge"] += 1
        elif unsent or rows(world, News):
            caught["with only mail to send"] += 1
    repeated = repeats(world)
    world.run_once()
    print(f"\nKills {dict(caught)}; {len(moves)} posts, {len(world.sent)} mails,", end=" ")
    print(f"{repeats(world)} repeated")

    assert repeats(world) <= repeated + 1
    assert_promise_kept(world, moves)
    with MailWorld(dovecot, world.folder / "undisturbed") as undisturbed:
        deliver(undisturbed, moves)
        undisturbed.work()
        assert comparable(world.rulings()) == comparable(undisturbed.rulings())
        for once in ("So geht das Spiel", CHAT_NOTICE):
            assert told(world, once) == told(undisturbed, once) != []


def with_dmarc_pass(move):
    """In the long run a player gets more mail than an unproven address may."""
    field = b"Authentication-Results: mx.example.org; dmarc=pass header.from=players.example\r\n"
    return replace(move, raw=field + move.raw)


def kill_during_work(world, dice, steps_to_do):
    """Some milliseconds after a random step: the scheduler's start, a post judged, a mail sent."""

    def steps():
        log = log_of(world)
        return log.count("Refereeing") + log.count(": post ") + len(world.smtp.mails)

    with world.running() as worker:
        goal, deadline = steps() + dice.randint(1, steps_to_do), time.monotonic() + 180
        while steps() < goal:
            assert worker.poll() is None, log_of(world)
            assert time.monotonic() < deadline, log_of(world)
            time.sleep(0.002)
        time.sleep(dice.uniform(0, 0.015))


def comparable(rulings):
    """Without the times, and without the text of each player's first reply.

    The rules go with a player's first mail. That is news if a poll ends between their chat and
    their first step, and else the reply. So it is with the notice on `!say`.
    """
    first = {line["author"]: line for line in reversed(rulings) if line["verdict"] != "ignored"}

    def text(line):
        if line["text"] and line is not first.get(line["author"]):
            return line["text"].replace(f"{CHAT_NOTICE}\n\n", "")
        return None

    return [line | {"at": None, "text": text(line)} for line in rulings]


def told(world, words):
    mails = {mail.id: mail for mail in world.sent}.values()
    return sorted(mail.recipient for mail in mails if words in mail.text)


def test_a_mail_taken_just_before_a_kill_is_repeated_at_once_while_imap_hangs(world, dovecot):
    anna, victim = world.player("anna"), Queue()
    world.smtp.routes[anna.address] = lambda _: victim.get().kill()  # Before it answers 250.
    anna.write(OPENING)
    with world.running() as worker:
        victim.put(worker)
        worker.wait(120)

    del world.smtp.routes[anna.address]
    with FlakyProxy(dovecot.ports["tls"]) as proxy:
        proxy.hang_at = b""
        world.feed["imap"] |= {"port": proxy.port, "timeout_seconds": 3600}
        with world.running():
            wait_until(lambda: len(anna.inbox) == 2)
    assert repeats(world) == 1
    assert verdicts(world) == ["anna started"]


def test_sigterm_in_a_backlog_finishes_the_post_in_hand(world, sabotaged_reader):
    moves = script(60)
    deliver(world, moves[:5])
    in_hand = world.player("zora").write(OPENING, subject="in hand at SIGTERM")
    deliver(world, moves[5:])
    with world.running() as worker:
        assert worker.wait(120) == 0
    judged = [line["post"] for line in world.rulings()]
    assert judged[5] == in_hand.strip("<>")
    assert len(judged) < len(moves)

    world.work()
    assert [line["post"] for line in world.rulings()] == judged[:6] + [m.id for m in moves[5:]]
    assert (len(world.player("zora").inbox), repeats(world)) == (1, 0)


def test_a_second_worker_on_the_same_file_is_turned_away_and_the_first_goes_on(world):
    anna = world.player("anna")
    with world.running() as worker:
        wait_until(lambda: "Refereeing" in log_of(world))
        second = referee("run", "--config", world.config)
        assert second.returncode == 2
        assert second.stderr.startswith("Another worker is running on")
        anna.reply_to(anna.write(OPENING))
        stop(worker)
    assert len(anna.inbox) == 1
