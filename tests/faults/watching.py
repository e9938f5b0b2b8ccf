"""What the tests of faults share: scripted games, and a look at what the worker has done."""

from collections import Counter
from contextlib import closing
from itertools import islice

from sqlmodel import select

from referee.store.database import Database
from referee.store.tables import OutboxItem, Purpose, SetAsidePost
from tests.support.mail_games import interleaved_games
from tests.support.orm import orm
from tests.support.programs import wait_until

MAINTAINER = "boss@example.org"


def script(mails, threads=2):
    return list(islice(interleaved_games(threads), mails))


def deliver(world, moves):
    for move in moves:
        world.mailbox.deliver(move.raw)


def log_of(world, name="worker.log"):
    return (world.folder / name).read_text(encoding="utf-8")


def rows(world, table):
    with closing(Database.open(world.top["database"])) as database, orm(database) as session:
        return session.exec(select(table).order_by(table.id)).all()


def with_maintainer(world):
    sending = {"address": "alerts@example.org", "smtp": world.feed["smtp"]}
    world.top["maintainer"] = {"to": MAINTAINER, "after_minutes": 0, **sending}


def alerts(world):
    return [mail.message["Subject"].rpartition(": ")[2] for mail in world.smtp.to(MAINTAINER)]


def repeats(world):
    """How many mails were sent again. A repeat is the same to the byte, Message-ID and all."""
    sent = world.sent
    assert len({mail.id for mail in sent}) == len({mail.raw for mail in sent})
    return len(sent) - len({mail.raw for mail in sent})


def wait_for_replies(world, moves):
    due = {(move.author, f"<{move.id}>") for move in moves if move.verdict != "ignored"}
    wait_until(lambda: due <= {(m.recipient, m.message["In-Reply-To"]) for m in world.sent}, 180)


def assert_promise_kept(world, moves):
    """Each post was judged once and in order, and has one reply, which was delivered."""
    judged = [(line["post"], line["verdict"]) for line in world.rulings()]
    assert judged == [(move.id, move.verdict) for move in moves]
    replies = [row for row in rows(world, OutboxItem) if row.purpose is Purpose.REPLY]
    delivered = {mail.id: mail.message["In-Reply-To"] for mail in world.sent}
    answered = Counter(delivered[f"<{row.key}>"] for row in replies)
    assert answered == Counter(f"<{move.id}>" for move in moves if move.verdict != "ignored")
    assert rows(world, SetAsidePost) == []


def stop(*workers):
    for worker in workers:
        worker.terminate()
    assert [worker.wait(120) for worker in workers] == [0] * len(workers)
