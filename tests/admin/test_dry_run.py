"""Against Dovecot and an SMTP server on loopback."""

from contextlib import closing

from referee.settings.loading import load
from referee.worker.schedule import Worker
from tests.end_to_end.playing import OPENING
from tests.support.command import referee
from tests.support.programs import free_port


def dry_run(world, status=0):
    done = referee("run", "--dry-run", "--config", world.config)
    assert done.returncode == status, done.stderr
    return done.stdout


def test_a_first_dry_run_shows_the_reply_and_creates_no_database(world):
    world.player("anna").write(OPENING)
    shown = dry_run(world)
    assert "Would send to anna@players.example: Re: Maus" in shown
    assert "01. |S|" in shown
    assert world.sent == []
    assert not list(world.folder.glob("referee.db*"))


def test_it_goes_on_from_the_record_and_leaves_the_post_to_the_worker(world, database_url):
    world.top["database"] = database_url
    anna = world.player("anna")
    anna.write(OPENING)
    world.work()
    anna.answer(anna.inbox[-1], "!rechts")
    with closing(Worker(load(world.config))) as worker:  # It holds the lock.
        assert "maus: 1 ruling, 1 reply\nmoved" in dry_run(world)
        assert (len(world.rulings()), len(world.sent)) == (1, 1)
        worker.run_once()
    assert (len(world.rulings()), len(world.sent)) == (2, 2)


def test_a_feed_that_fails_makes_the_dry_run_fail(world):
    world.feed["imap"]["port"] = free_port()
    assert "the feed failed" in dry_run(world, status=1)
