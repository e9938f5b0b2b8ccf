"""Trying everything that the worker needs. Nothing is created or migrated."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial
from itertools import product
from queue import Empty, SimpleQueue
from threading import Thread

from referee.channels.base import (
    ChannelError,
    DeferredError,
    Endpoint,
    RejectedError,
    Sender,
    Source,
)
from referee.channels.feeds.source import FeedSource
from referee.channels.kinds import open_channel
from referee.channels.mail import open_sender
from referee.delivery.context import utc_now
from referee.errors import Finding, UsageError
from referee.posts import Body, Markup, Reply, new_reply_id
from referee.printable import minute
from referee.replies import Writer
from referee.settings.forums import ForumFeed, ThreadFeed
from referee.settings.loading import AnyFeed, Maintainer, Settings
from referee.store import feeds
from referee.store.database import Database
from referee.store.diagnosis import diagnose_database
from referee.store.tables import Duty
from referee.worker.health import MAIL_ADVICE

Examination = Callable[[], Iterator[Finding]]

_TEST_REPLY = "Test 1, 2, 3 (referee doctor)"
# Each request has its own timeout, but a part makes several.
_PATIENCE_SECONDS = 150
_MAIL_SECONDS = 60
_MEND_SETTINGS = "Mend it, and run this with the worker's user and environment."


def examine(settings: Settings, *, test_reply: bool = False) -> Iterator[tuple[str, Finding]]:
    """Each finding with its part of the configuration, as soon as it is made."""
    parts: dict[str, Examination] = {"database": partial(_database, settings)}
    parts |= {f"feed {feed.name}": partial(_feed, feed, test_reply) for feed in settings.feeds}
    if settings.maintainer:
        parts["maintainer"] = partial(_maintainer, settings.maintainer)
    if not settings.feeds:
        yield "feeds", Finding("[[feeds]]", "There are none.", "`referee init` writes one.")
    yield from side_by_side(parts, _PATIENCE_SECONDS)
    if settings.web and settings.web.site:
        why = f"Open {settings.web.site}/ from another network while the worker runs."
        yield "web", Finding("Whether players reach the pages", unchecked=why)


def side_by_side(parts: Mapping[str, Examination], seconds: float) -> Iterator[tuple[str, Finding]]:
    made: SimpleQueue[tuple[str, Finding | None]] = SimpleQueue()

    def run(part: str) -> None:
        try:
            for finding in parts[part]():
                made.put((part, finding))
        except UsageError as error:
            made.put((part, Finding("Settings and secrets", str(error), _MEND_SETTINGS)))
        except Exception as error:  # noqa: BLE001 (the other findings are still wanted)
            made.put((part, Finding("Examination", f"Unexpected {error!r}.")))
        made.put((part, None))

    for part in parts:
        # Daemons: a pool would wait for one that hangs before the program could end.
        Thread(target=run, args=(part,), daemon=True).start()
    unfinished, deadline = list(parts), time.monotonic() + seconds
    while unfinished:
        try:
            part, finding = made.get(timeout=max(deadline - time.monotonic(), 0))
        except Empty:
            break
        if finding:
            yield part, finding
        else:
            unfinished.remove(part)
    remedy = "Check the server's address, and any firewall or proxy on the way."
    for part in unfinished:
        yield part, Finding("Connection", f"No answer within {seconds:g} seconds.", remedy)


def _database(settings: Settings) -> Iterator[Finding]:
    """The database, and the failures that a worker has noted in it, such as a wait of hours."""
    findings = list(diagnose_database(settings.database))
    yield from findings
    if any(finding.problem for finding in findings):
        return
    with closing(Database.as_it_is(settings.database)) as database:
        if (database.is_sqlite and not database.file.exists()) or not database.revision():
            return
        with database.session() as db:
            for feed, duty in product(settings.feeds, Duty):
                if (health := feeds.health(db, feed.name, duty)).failures:
                    problem = f"It fails since {minute(health.failing_since)}: {health.error}"
                    remedy = "Once the cause is mended, a restart of the worker ends its wait."
                    yield Finding(f"The worker's {duty} in feed {feed.name}", problem, remedy)


def _feed(feed: AnyFeed, test_reply: bool) -> Iterator[Finding]:
    if feed.templates:
        subject = f"Templates in {feed.templates}"
        try:
            Writer(feed.language, feed.templates)
        except UsageError as error:
            yield Finding(subject, str(error), "Mend it, or remove it to get the built-in wording.")
        else:
            yield Finding(subject)
    channel = open_channel(feed)
    if sender := channel.sender:
        findings = list(_diagnose(sender))
        yield from findings
        if test_reply and isinstance(feed, ForumFeed) and not any(f.problem for f in findings):
            yield _post_test_reply(sender, channel.source)
        else:
            yield _untried_reply(feed)
    yield from _diagnose(channel.source)


def _post_test_reply(sender: Sender, source: Source) -> Finding:
    subject = "Posting a test reply, and finding it in the thread"
    bodies = tuple(Body(markup, _TEST_REPLY) for markup in Markup)
    reply = Reply(new_reply_id(None), bodies, utc_now(), subject=_TEST_REPLY)
    try:
        with closing(sender), closing(source):
            sender.send(reply)  # A forum's sender looks for it by itself.
            if isinstance(source, FeedSource) and not _comes_back(source, reply):
                problem = f"The mail was sent, but is not in the feed after {_MAIL_SECONDS} s."
                return Finding(subject, problem, MAIL_ADVICE)
    except (ChannelError, DeferredError, RejectedError) as error:
        return Finding(subject, str(error), "Look at the thread in a browser.")
    return Finding(subject)


def _comes_back(source: FeedSource, reply: Reply) -> bool:
    deadline = time.monotonic() + _MAIL_SECONDS
    while not (is_shown := source.shows(reply.id)) and (left := deadline - time.monotonic()) > 0:
        time.sleep(min(left, 5))
    return is_shown


def _untried_reply(feed: AnyFeed) -> Finding:
    if not isinstance(feed, ForumFeed):
        why = f"No mail was sent. Write `!help` to {feed.address} while the worker runs."
        return Finding("Whether replies reach an inbox", unchecked=why)
    why = "Nothing was posted. `referee doctor --test-reply` posts one reply."
    if isinstance(feed, ThreadFeed) and feed.kind != "forum" and not feed.profile.posting_tried:
        why += f" Posting has never been run against a real {feed.profile.name}."
    return Finding("Whether a reply shows in the thread", unchecked=why)


def _maintainer(maintainer: Maintainer) -> Iterator[Finding]:
    return _diagnose(open_sender(maintainer))


def _diagnose(endpoint: Endpoint) -> Iterator[Finding]:
    with closing(endpoint):
        yield from endpoint.diagnose()
