"""Runs the editor's work in a child process, and limits each client's seconds of it."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import BoundedSemaphore, Lock, Timer
from typing import ParamSpec, TypeVar

from referee.child_process import ChildDiedError, ChildProcess, ChildRaisedError
from referee.game import Board, Danger
from referee.judging import assess

SECONDS = 10.0
_MOST_WAITING = 4

P = ParamSpec("P")
T = TypeVar("T")
BURST_SECONDS = 30
SHARE = 0.5
"""Of the solver's time, what one client may use in the long run."""
LEAST_SECONDS = 0.25
"""What even the quickest request costs."""

_CLIENTS = 10_000


class TooBusyError(Exception):
    pass


class TooSlowError(Exception):
    pass


class Solver:
    def __init__(self, seconds: float = SECONDS) -> None:
        self._seconds = seconds
        self._waiting, self._turn = BoundedSemaphore(_MOST_WAITING), Lock()
        self._child: ChildProcess | None = None
        self._deadline = 0.0
        self._closed = False

    @contextmanager
    def turn(self) -> Iterator[None]:
        """One request works while a few wait. All its calls share one time limit."""
        if not self._waiting.acquire(blocking=False):
            raise TooBusyError
        try:
            with self._turn:
                self._deadline = time.monotonic() + self._seconds
                yield
        finally:
            self._waiting.release()

    def call(self, function: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        """Only during a turn."""
        if self._closed:
            raise TooBusyError
        try:
            child = self._running()
            if self._closed:  # While the child was starting.
                child.kill()
            timer = Timer(self._deadline - time.monotonic(), child.kill)
            timer.start()
            try:
                return child.call(function, *arguments, **options)
            finally:
                timer.cancel()
        except ChildDiedError:
            raise TooSlowError from None

    def close(self) -> None:
        self._closed = True
        if child := self._child:
            child.kill()
            with self._turn:
                child.close()

    def _running(self) -> ChildProcess:
        if self._child and self._child.alive:
            return self._child
        if self._child:
            self._child.close()
        self._child = ChildProcess()
        self._child.call(
            assess, Board(()), Danger.AROUND, with_repair=False
        )  # Loads the solver before the priority drops.
        with suppress(
            AttributeError, ChildRaisedError
        ):  # Windows lacks it; a sandbox may forbid it.
            self._child.call(os.nice, 5)
        return self._child


class RateLimit:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._free_at: dict[str, float] = {}
        self._lock = Lock()

    def wait(self, client: str) -> float:
        """The seconds until the client may ask again."""
        with self._lock:
            free_at = self._free_at.get(client)
        if free_at is None:
            return 0
        return max(0, free_at - self._clock() - BURST_SECONDS / SHARE)

    def charge(self, client: str, seconds: float) -> None:
        now = self._clock()
        with self._lock:
            since = max(now, self._free_at.pop(client, now))
            self._free_at[client] = since + max(seconds, LEAST_SECONDS) / SHARE
            if len(self._free_at) > _CLIENTS:
                del self._free_at[next(iter(self._free_at))]
