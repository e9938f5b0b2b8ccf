"""Who parses and judges a post: this process, or one that may die of it.

A post can end a process past any `except`: by a segfault, or through the OOM killer. Counting
deaths cannot tell it from the innocent post that was in hand at each kill, or whose process
another feed's post brought down. Only a process that dies alone, with nothing else to do, can.
"""

import logging
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from sqlalchemy.exc import OperationalError

from referee.channels.base import ChannelError, RawPost, Source
from referee.posts import Post
from referee.settings.loading import Settings
from referee.worker.desk import Desk
from referee.worker.hearing import Poll
from referee.worker.intake import take

log = logging.getLogger(__name__)

_LIVES = 3
_SIGNALS = {each.value: each.name for each in signal.Signals}


@dataclass(frozen=True)
class Clerk:
    desk: Desk
    source: Source

    def parse(self, raw_post: RawPost) -> Post:
        return self.source.parse(raw_post)

    def take(self, post: Post, poll: Poll) -> None:
        take(self.desk, post, poll)


class CrashError(Exception):
    """What a post did to the quarantined process."""


@dataclass(frozen=True)
class Outage:
    cause: str


class Quarantine:
    """A `Clerk` in a child process, from its first use to the end of the `with` block."""

    def __init__(self, settings: Settings, feed: str) -> None:
        self._settings, self._feed = settings, feed
        self._child: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._end()

    def parse(self, raw_post: RawPost) -> Post:
        post: Post = self._call("parse", raw_post)
        return post

    def take(self, post: Post, poll: Poll) -> None:
        self._call("take", post, poll)

    def _end(self) -> int:
        """Returns the child's exit status."""
        child, self._child = self._child, None
        if child:
            child.communicate()  # It ends with its input.
        return child.returncode if child else 0

    def _call(self, *call: object) -> Any:
        for _ in range(_LIVES):
            if not self._child:
                self._start()
            with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
                return self._ask(call)
            status = self._end()
        how = _SIGNALS.get(-status, f"exit status {status}")
        raise CrashError(f"The post ended its process {_LIVES} times, the last time by {how}.")

    def _start(self) -> None:
        log.warning("%s: polls were cut short, so posts are read in a child process", self._feed)
        command = [sys.executable, "-P", "-m", "referee.worker.quarantined"]
        try:
            self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            self._ask((self._settings, self._feed))
        except (EOFError, OSError) as error:
            self._end()
            raise ChannelError("The process that reads posts did not start.") from error

    def _ask(self, question: object) -> Any:
        assert self._child and self._child.stdin and self._child.stdout  # noqa: PT018
        pickle.dump(question, self._child.stdin)
        self._child.stdin.flush()
        match answer := pickle.load(self._child.stdout):
            case CrashError():
                raise answer
            case Outage(cause):
                raise OperationalError(None, None, OSError(cause))
        return answer
