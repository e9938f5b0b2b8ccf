"""The editor's rate limit, counted in seconds of solving so that hard boards cost more."""

import time
from collections.abc import Callable
from threading import Lock

BURST_SECONDS = 30
SHARE = 0.5
"""Of the solver's time, what one client may use in the long run."""
LEAST_SECONDS = 0.25
"""What even the quickest request costs."""

_CLIENTS = 10_000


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
