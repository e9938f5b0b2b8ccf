"""Making sure that a feed, with its outbox, has one worker at a time."""

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from threading import RLock
from typing import Any, Protocol

import filelock
from sqlalchemy import Connection, func, select, true

from referee.errors import UsageError
from referee.store.database import OUTAGES, Database
from referee.store.engines import LOCK_SUFFIX, OWNER_ONLY


class FeedLocks(Protocol):
    def hold(self, feed: str) -> AbstractContextManager[bool]:
        """Takes the feed's lock. False, at once, if another worker has it."""

    def holds(self, feed: str) -> bool:
        """Inside `hold`: False once the lock is lost, and another worker may have the feed."""

    def close(self) -> None: ...


def feed_locks(database: Database) -> FeedLocks:
    return _FileLock(database) if database.is_sqlite else _AdvisoryLocks(database)


class _FileLock:
    """One worker has all feeds. The system frees the lock when the process dies."""

    def __init__(self, database: Database) -> None:
        file = f"{database.file.resolve()}{LOCK_SUFFIX}"
        self._lock = filelock.FileLock(file, mode=OWNER_ONLY, thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            raise UsageError(
                f"Another worker is running on {database}; only PostgreSQL takes several."
            ) from None
        except OSError as error:
            raise UsageError(f"Cannot lock {self._lock.lock_file}: {error.strerror}.") from error

    def hold(self, feed: str) -> AbstractContextManager[bool]:
        return nullcontext(True)

    def holds(self, feed: str) -> bool:
        return True

    def close(self) -> None:
        self._lock.release()


class _AdvisoryLocks:
    """All on one connection. PostgreSQL frees them when that connection ends."""

    def __init__(self, database: Database) -> None:
        self._engine = database.engine.execution_options(isolation_level="AUTOCOMMIT")
        self._connection: Connection | None = None
        self._held: set[str] = set()
        self._mutex = RLock()

    @contextmanager
    def hold(self, feed: str) -> Iterator[bool]:
        if not self._acquire(feed):
            yield False
            return
        try:
            yield True
        finally:
            self._release(feed)

    def holds(self, feed: str) -> bool:
        with self._mutex:
            return feed in self._held and self._is_connected()

    def close(self) -> None:
        with self._mutex:
            self._held.clear()
            if self._connection:
                self._connection.invalidate()
                self._connection.close()
                self._connection = None

    def _acquire(self, feed: str) -> bool:
        with self._mutex:
            if not self._is_connected():
                self._connection = self._engine.connect()
            if acquired := self._ask(func.pg_try_advisory_lock(_key(feed))):
                self._held.add(feed)
            return acquired

    def _release(self, feed: str) -> None:
        with self._mutex, suppress(*OUTAGES):
            if feed in self._held:
                self._held.remove(feed)
                self._ask(func.pg_advisory_unlock(_key(feed)))

    def _is_connected(self) -> bool:
        with suppress(*OUTAGES):
            return self._ask(true())
        return False

    def _ask(self, question: Any) -> bool:
        try:
            return bool(self._connection and self._connection.scalar(select(question)))
        except OUTAGES:
            self.close()
            raise


def _key(feed: str) -> int:
    return int.from_bytes(hashlib.sha256(feed.encode()).digest()[:8], signed=True)
