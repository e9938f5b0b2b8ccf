"""Trying everything that the worker needs. Nothing is sent, created or migrated."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread

from referee.channels.base import Endpoint
from referee.channels.mail import open_sender
from referee.channels.opening import open_channel
from referee.errors import Finding, UsageError
from referee.replies import Writer
from referee.settings.loading import AnyFeed, Maintainer, Settings
from referee.store.diagnosis import diagnose_database

Examination = Callable[[], Iterator[Finding]]

# Connections time out by themselves, unless a server trickles.
_PATIENCE_SECONDS = 150
_MEND_SETTINGS = "Mend it, and run this with the worker's user and environment."


def examine(settings: Settings) -> Iterator[tuple[str, Finding]]:
    """Each finding with its part of the configuration, as soon as it is made."""
    parts: dict[str, Examination] = {"database": partial(diagnose_database, settings.database)}
    parts |= {f"feed {feed.name}": partial(_feed, feed) for feed in settings.feeds}
    if settings.maintainer:
        parts["maintainer"] = partial(_maintainer, settings.maintainer)
    if not settings.feeds:
        yield "feeds", Finding("[[feeds]]", "There are none.", "`referee init` writes one.")
    yield from side_by_side(parts, _PATIENCE_SECONDS)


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


def _feed(feed: AnyFeed) -> Iterator[Finding]:
    if feed.templates:
        subject = f"Templates in {feed.templates}"
        try:
            Writer(feed.language, feed.templates)
        except UsageError as error:
            yield Finding(subject, str(error), "Mend it, or remove it to get the built-in wording.")
        else:
            yield Finding(subject)
    channel = open_channel(feed)
    yield from _diagnose(channel.source)
    if channel.sender:
        yield from _diagnose(channel.sender)


def _maintainer(maintainer: Maintainer) -> Iterator[Finding]:
    return _diagnose(open_sender(maintainer))


def _diagnose(endpoint: Endpoint) -> Iterator[Finding]:
    with closing(endpoint):
        yield from endpoint.diagnose()
