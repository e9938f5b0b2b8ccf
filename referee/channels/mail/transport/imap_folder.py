"""Fetching one folder's new mail in batches, and again the mail that the server has withheld."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from zlib import crc32

from referee.channels.base import Trouble
from referee.channels.mail.format.mime import MAX_HEADER_BYTES, MAX_MAIL_BYTES
from referee.channels.mail.transport.imap_cursor import FolderCursor, spans_of
from referee.channels.mail.transport.imap_session import Session
from referee.posts import RawPost

HEADER, HEADER_KEY = f"BODY.PEEK[HEADER]<0.{MAX_HEADER_BYTES}>", b"BODY[HEADER]<0>"

_BATCH_MAILS = 100
_BATCH_BYTES = 4 * 2**20
_FAILED_RETRIES = 5
"""In one poll. Dovecot hangs up after each, so each costs a login."""
_OLDEST_JUNK = timedelta(days=2)
"""Before the day on which a junk folder is first seen."""


class BatchEnd:
    """A good moment to store the cursor."""


FolderEvent = RawPost | BatchEnd | Trouble


class FolderReader:
    """Reads a folder once. At any time `cursor` stands behind the mail that has been yielded."""

    def __init__(
        self, session: Session, folder: str, cursor: FolderCursor, *, is_junk: bool = False
    ) -> None:
        self._session, self._folder, self._is_junk = session, folder, is_junk
        # Some providers give every inbox the same UIDVALIDITY.
        place = f"{session.access.server.host} {session.access.user} {folder}"
        numbering = f"{crc32(place.encode()):08x}:{session.uid_validity(folder)}"
        if cursor.numbering != numbering:
            since = (datetime.now(UTC) - _OLDEST_JUNK).date() if is_junk else None
            cursor = FolderCursor(numbering=numbering, since=since)
        self._cursor = cursor.model_copy()
        spans = cursor.withheld
        listed = session.uids(folder, spans[0][0] if spans else cursor.last + 1)
        self._withheld = {uid for uid in listed for low, high in spans if low <= uid <= high}
        self._new = [uid for uid in listed if uid > cursor.last]

    @property
    def cursor(self) -> FolderCursor:
        return self._cursor.model_copy(update={"withheld": spans_of(self._withheld)})

    def read(self) -> Iterator[FolderEvent]:
        yield from self._retry()
        uids = self._new
        if uids and (since := self._cursor.since):
            uids = self._session.arrived_since(self._folder, uids, since)
        for start in range(0, len(uids), _BATCH_MAILS):
            yield from self._read(uids[start : start + _BATCH_MAILS])
        self._cursor.last = max(self._new, default=self._cursor.last)

    def _retry(self) -> Iterator[FolderEvent]:
        """Tries withheld mail, oldest first. After a failure it skips to the last poll's end."""
        failed: list[int] = []
        for uid in sorted(self._withheld):
            if failed and uid <= self._cursor.retried:
                continue
            yield from self._read([uid])
            if uid in self._withheld:
                failed.append(uid)
            if len(failed) == _FAILED_RETRIES:
                self._cursor.retried = uid
                break
        else:
            self._cursor.retried = 0
        if failed:
            yield self._trouble(failed)

    def _trouble(self, failed: list[int]) -> Trouble:
        uids = ", ".join(map(str, failed)) + (" and more" if self._withheld - {*failed} else "")
        return Trouble(
            "the server withholds mail",
            f"The {self._session.access} lists mail in the folder {self._folder} that it does not"
            f" hand out: UID {uids} ({self._session.refusal or 'no reason given'}).\n"
            "The feed goes on, and tries that mail again until it comes or has left the folder.",
        )

    def _read(self, uids: list[int]) -> Iterator[FolderEvent]:
        found = self._session.fetch(self._folder, uids, "RFC822.SIZE", b"RFC822.SIZE")
        sizes = {uid: mail[b"RFC822.SIZE"] for uid, mail in found.items()}
        for batch in _batches(uids, sizes):
            mails = self._download({uid: sizes[uid] for uid in batch if uid in sizes})
            for uid in batch:
                if uid in mails:
                    yield mails.pop(uid)
                    self._withheld.discard(uid)
                else:  # If it was deleted instead, the next poll will not find it listed.
                    self._withheld.add(uid)
                self._cursor.last = max(self._cursor.last, uid)
            yield BatchEnd()

    def _download(self, sizes: dict[int, int]) -> dict[int, RawPost]:
        too_large = any(size > MAX_MAIL_BYTES for size in sizes.values())
        part, key = (HEADER, HEADER_KEY) if too_large else ("BODY.PEEK[]", b"BODY[]")
        size = MAX_HEADER_BYTES if too_large else sum(sizes.values())
        found = self._session.fetch(self._folder, list(sizes), f"INTERNALDATE {part}", key, size)
        return {
            uid: RawPost(mail[key], _in_utc(mail.get(b"INTERNALDATE")), too_large, self._is_junk)
            for uid, mail in found.items()
            if mail[key] or not sizes[uid]  # A server may give an empty text for what it lacks.
        }


def _batches(uids: list[int], sizes: dict[int, int]) -> Iterator[list[int]]:
    """A mail that is large, or past the limit, is a batch of its own."""
    batch: list[int] = []
    total = 0
    for uid in uids:
        size = sizes.get(uid, 0)
        if batch and total + size > _BATCH_BYTES:
            yield batch
            batch, total = [], 0
        batch.append(uid)
        total += size
    yield batch


def _in_utc(received: datetime | None) -> datetime:
    now = datetime.now(UTC)
    if received is None:
        return now
    # Also keeps a server's wrong clock from putting off every waiting time.
    return min(received.replace(tzinfo=received.tzinfo or UTC), now).astimezone(UTC)
