"""Taking in posts in a child process, after polls were cut short.

A post can end a process past any `except`: by a segfault, or through the OOM killer. Counting
deaths cannot tell it from the innocent post that was in hand at each kill, or whose process
another feed's post brought down. Only a process that dies alone, with nothing else to do, can.
"""

import logging
import signal
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from referee.channels.base import (
    ChannelError,
    Source,
)
from referee.channels.opening import open_channel
from referee.child_process import ChildDiedError, ChildProcess, ChildRaisedError
from referee.judging.rulings import Verdict
from referee.posts import Post, RawPost
from referee.settings.loading import Settings
from referee.store.database import OUTAGES, Database, cause, outage
from referee.worker.context import FeedContext
from referee.worker.health.logs import set_up_logging
from referee.worker.intake import Poll, take_in

log = logging.getLogger(__name__)

_TRIES = 3
_SECONDS_PER_POST = 120
"""Of CPU time, which a loaded or suspended machine does not use up."""

T = TypeVar("T")


@dataclass(frozen=True)
class InProcess:
    feed: FeedContext
    source: Source

    def parse(self, raw_post: RawPost) -> Post:
        return self.source.parse(raw_post)

    def take_in(self, post: Post, poll: Poll) -> frozenset[Verdict]:
        judgement = take_in(self.feed, post, poll)
        return (
            frozenset(ruling.verdict for ruling in judgement.rulings) if judgement else frozenset()
        )


class Quarantine:
    """Like `InProcess`, but in a child process, from its first use until `close`."""

    def __init__(self, settings: Settings, feed: str) -> None:
        self._settings, self._feed = settings, feed
        self._child: ChildProcess | None = None

    def parse(self, raw_post: RawPost) -> Post:
        return self._call(InProcess.parse, raw_post)

    def take_in(self, post: Post, poll: Poll) -> frozenset[Verdict]:
        return self._call(InProcess.take_in, post, poll)

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def _call(self, method: Callable[..., T], *arguments: object) -> T:
        for _ in range(_TRIES):
            try:
                result: T | _Outage = (self._child or self._start()).call(
                    _in_child, method, *arguments
                )
            except ChildDiedError as error:
                self._child, how = None, str(error)
                continue
            if isinstance(result, _Outage):
                raise outage(result.cause)
            return result
        raise ChildDiedError(f"The post ended its process {_TRIES} times, the last time by {how}.")

    def _start(self) -> ChildProcess:
        log.warning("%s: polls were cut short, so posts are read in a child process", self._feed)
        try:
            self._child = ChildProcess()
            self._child.call(_set_up_child, self._settings, self._feed)
        except (ChildDiedError, ChildRaisedError, OSError) as error:
            self.close()
            raise ChannelError("The process that reads posts did not start.") from error
        return self._child


@dataclass(frozen=True)
class _Outage:
    cause: str


_in_this_child: list[InProcess] = []


def _set_up_child(settings: Settings, name: str) -> None:
    set_up_logging(settings.log_format)
    feed = settings.feed(name)
    context = FeedContext.of(settings, feed, Database.open(settings.database))
    _in_this_child.append(InProcess(context, open_channel(feed).source))


def _in_child(method: Callable[..., T], *arguments: object) -> T | _Outage:
    signal.setitimer(signal.ITIMER_PROF, _SECONDS_PER_POST)
    try:
        return method(_in_this_child[0], *arguments)
    except OUTAGES as error:
        return _Outage(cause(error))
