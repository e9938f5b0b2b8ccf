"""Runs the editor's work in a child process, and limits each client's seconds of it."""

import math
import multiprocessing
import os
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import contextmanager
from threading import BoundedSemaphore, Lock
from typing import Any, ParamSpec, TypeVar

from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from pebble import ProcessExpired, ProcessPool

P = ParamSpec("P")
T = TypeVar("T")

SECONDS = 10.0
"""The most that one request may take."""
BURST_SECONDS = 30
_MOST_REQUESTS = 4
_UNITS_A_SECOND = 4
"""A request is charged in whole units, so the quickest costs a quarter of a second."""
_MOST_UNITS = int(SECONDS * _UNITS_A_SECOND)
_WINDOW_UNITS = BURST_SECONDS * _UNITS_A_SECOND + _MOST_UNITS
_ALLOWANCE = RateLimitItemPerSecond(_WINDOW_UNITS, multiples=2 * _WINDOW_UNITS // _UNITS_A_SECOND)
"""A burst and one more request, in a window that is twice as long as they are."""
_MOST_ALLOWANCES = 10_000


class TooBusyError(Exception):
    pass


class TooSlowError(Exception):
    pass


class Solver:
    def __init__(self, seconds: float = SECONDS) -> None:
        self._seconds = seconds
        self._places, self._turn = BoundedSemaphore(_MOST_REQUESTS), Lock()
        self._pool: ProcessPool | None = None
        self._latest_call: Future[Any] = Future()
        self._deadline = 0.0
        self._closed = False

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Lets one request work while a few wait. All its calls share one time limit."""
        if not self._places.acquire(blocking=False):
            raise TooBusyError
        try:
            with self._turn:
                self._deadline = time.monotonic() + self._seconds
                yield
        finally:
            self._places.release()

    def call(self, function: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        """Returns the function's result from the child process. The caller must have the turn."""
        if self._closed:
            raise TooBusyError
        self._latest_call = call = self._running_pool().schedule(function, arguments, options)
        if self._closed:  # `close` has missed this call.
            call.cancel()
        try:
            return call.result(self._deadline - time.monotonic())
        except (TimeoutError, CancelledError, ProcessExpired, BrokenExecutor):
            self._stop_pool()
            raise TooSlowError from None

    def close(self) -> None:
        self._closed = True
        self._latest_call.cancel()
        with self._turn:
            self._stop_pool()

    def _running_pool(self) -> ProcessPool:
        if not (self._pool and self._pool.active):  # pebble gives up if an idle child is killed.
            self._stop_pool()
            self._pool = ProcessPool(max_workers=1, context=multiprocessing.get_context("spawn"))
            # Not as the pool's initializer, which must not fail: systemd may forbid the call.
            if hasattr(os, "nice"):  # Windows lacks it.
                self._pool.schedule(os.nice, [5])
        return self._pool

    def _stop_pool(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


class RateLimit:
    """Gives each client `BURST_SECONDS` at once, and at most half of the time in the long run."""

    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def wait(self, client: str) -> float:
        """Returns 0 if the client has room for the longest request, else the seconds to wait."""
        window = self._limiter.get_window_stats(_ALLOWANCE, _key(client))
        return 0 if window.remaining >= _MOST_UNITS else max(window.reset_time - time.time(), 1)

    def charge(self, client: str, seconds: float) -> None:
        units = min(max(math.ceil(seconds * _UNITS_A_SECOND), 1), _MOST_UNITS)
        self._limiter.hit(_ALLOWANCE, _key(client), cost=units)


def _key(client: str) -> str:
    """Maps addresses to a fixed number of keys, since limits' memory storage never drops one."""
    return str(zlib.crc32(client.encode()) % _MOST_ALLOWANCES)
