"""Fetching new mail from a feed's folder and the junk folder, without changing anything there."""

import heapq
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zlib import crc32

from referee.channels.base import ChannelError, Checkpoint, SourceWarning, StoppedError
from referee.channels.mail.access import ServerAccess, attempt
from referee.channels.mail.authors import diagnose_dmarc
from referee.channels.mail.imap_cursor import FolderCursor, MailCursor, spans_of
from referee.channels.mail.imap_session import ImapSession
from referee.channels.mail.mime import MAX_HEADER_BYTES, MAX_MAIL_BYTES, MimePart, headers_of
from referee.channels.mail.parsing import parse_mail
from referee.errors import Finding
from referee.posts import Post, RawPost
from referee.settings.mail import MailFeed

_HEADER, _HEADER_KEY = f"BODY.PEEK[HEADER]<0.{MAX_HEADER_BYTES}>", b"BODY[HEADER]<0>"

_BATCH_MAILS = 100
_BATCH_BYTES = 4 * 2**20
_FAILED_RETRIES = 5
"""How many retries of withheld mail may fail in one poll. Dovecot hangs up after each."""
_OLDEST_JUNK = timedelta(days=2)
"""How far back a junk folder is read when it is first seen."""
_DIAGNOSED_MAILS = 20
_AT_ONCE = datetime.min.replace(tzinfo=UTC)

# imapclient's `find_special_folder` knows only the first two, and asks the server for each.
_USUAL_NAMES = (
    "junk",
    "spam",
    "junk email",
    "junk e-mail",
    "junk-e-mail",
    "junk mail",
    "spamverdacht",
    "bulk",
    "bulk mail",
)
_NO_MAIL = {b"\\noselect", b"\\nonexistent"}


class BatchEnd:
    """A good moment to store the cursor."""


FolderEvent = RawPost | BatchEnd | SourceWarning


class ImapSource:
    """A mail feed's source of posts. Each `fetch` opens and closes its own connection."""

    def __init__(self, access: ServerAccess, settings: MailFeed) -> None:
        self._access = access
        self._settings = settings

    def fetch(self, cursor: str | None) -> Iterator[RawPost | Checkpoint | SourceWarning]:
        known, folder = MailCursor.read(cursor), self._settings.folder
        with closing(ImapSession(self._access)) as session:
            own = FolderReader(session, folder, known.folder)
            junk = JunkReader(session, folder, known.junk, has_failed=known.junk_failed)

            def checkpoint() -> Checkpoint:
                now = MailCursor(folder=own.cursor, junk=junk.cursor, junk_failed=junk.has_failed)
                return now.checkpoint()

            latest: RawPost | Checkpoint | SourceWarning | None = None
            for event in heapq.merge(own.read(), junk.read(), key=_arrival):
                yield (latest := checkpoint() if isinstance(event, BatchEnd) else event)
            if latest != checkpoint():
                yield checkpoint()
            session.log_out()

    def parse(self, raw_post: RawPost) -> Post:
        post = parse_mail(
            raw_post,
            own_address=self._settings.address,
            mailing_list=self._settings.mailing_list,
            authserv_id=self._settings.authserv_id,
        )
        return replace(post, is_junk=True) if raw_post.is_junk else post

    def diagnose(self) -> Iterator[Finding]:
        yield from self._access.diagnose_token()
        subject = f"{self._access}, folder {self._settings.folder}"
        newest: list[MimePart] = []
        with closing(ImapSession(self._access)) as session:
            found = attempt(subject, lambda: newest.extend(self._look_in(session)), ChannelError)
            yield found
            if found.problem:
                return
            yield from self._diagnose_junk(session)
            session.log_out()
        if authserv_id := self._settings.authserv_id:
            yield diagnose_dmarc(newest, authserv_id, required=self._settings.require_dmarc)

    def close(self) -> None:
        """Does nothing, since each fetch closes its own connection."""

    def _look_in(self, session: ImapSession) -> list[MimePart]:
        """Opens the folder. Returns the newest mails' headers, if `authserv_id` needs a check."""
        folder = self._settings.folder
        session.uid_validity(folder)
        uids = session.uids(folder)[-_DIAGNOSED_MAILS:] if self._settings.authserv_id else []
        found = session.fetch(folder, uids, _HEADER, _HEADER_KEY)
        return [headers_of(mail[_HEADER_KEY]) for mail in found.values()]

    def _diagnose_junk(self, session: ImapSession) -> Iterator[Finding]:
        try:
            if folder := _junk_folder(session, self._settings.folder):
                session.uid_validity(folder)
                yield Finding(f"{self._access}, junk folder {folder}")
        except ChannelError as error:
            remedy = "Mend or delete that folder. Until then, answers filed as spam are not seen."
            yield Finding(f"{self._access}, junk folder", str(error), remedy)


def _arrival(event: FolderEvent) -> datetime:
    return event.arrived if isinstance(event, RawPost) else _AT_ONCE


class FolderReader:
    """Reads a folder once. At any time `cursor` stands behind the mail that has been yielded."""

    def __init__(
        self, session: ImapSession, folder: str, cursor: FolderCursor, *, is_junk: bool = False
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

    def _trouble(self, failed: list[int]) -> SourceWarning:
        uids = ", ".join(map(str, failed)) + (" and more" if self._withheld - {*failed} else "")
        return SourceWarning(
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
        part, key = (_HEADER, _HEADER_KEY) if too_large else ("BODY.PEEK[]", b"BODY[]")
        size = MAX_HEADER_BYTES if too_large else sum(sizes.values())
        found = self._session.fetch(self._folder, list(sizes), f"INTERNALDATE {part}", key, size)
        return {
            uid: RawPost(mail[key], _in_utc(mail.get(b"INTERNALDATE")), too_large, self._is_junk)
            for uid, mail in found.items()
            if mail[key] or not sizes[uid]  # A server may give an empty text for what it lacks.
        }


def _batches(uids: list[int], sizes: dict[int, int]) -> Iterator[list[int]]:
    """Yields batches of a few megabytes. A larger mail is a batch of its own."""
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


def _junk_folder(session: ImapSession, own_folder: str) -> str | None:
    """Returns the folder that is flagged or named as junk, unless that is `own_folder`."""
    ranked = []
    for flags, delimiter, name in session.folders():
        attributes = {flag.lower() for flag in flags}
        bare_name = name.lower().removeprefix(f"inbox{(delimiter or b'.').decode()}")
        if attributes & _NO_MAIL:
            continue
        if b"\\junk" in attributes:
            ranked.append((-1, name))
        elif bare_name in _USUAL_NAMES:
            ranked.append((_USUAL_NAMES.index(bare_name), name))
    folder = min(ranked)[1] if ranked else None
    return folder if folder and folder.lower() != own_folder.lower() else None


class JunkReader:
    """Reads the junk folder, if there is one. A failure only ends its mail for this poll."""

    def __init__(
        self, session: ImapSession, own_folder: str, cursor: FolderCursor, *, has_failed: bool
    ) -> None:
        self._session, self._own_folder, self._cursor = session, own_folder, cursor
        self._reader: FolderReader | None = None
        self.has_failed = has_failed
        """Whether the last reading of the folder that has ended was a failure."""

    @property
    def cursor(self) -> FolderCursor:
        return self._reader.cursor if self._reader else self._cursor

    def read(self) -> Iterator[FolderEvent]:
        try:
            if folder := _junk_folder(self._session, self._own_folder):
                self._reader = FolderReader(self._session, folder, self._cursor, is_junk=True)
                yield from self._reader.read()
        except StoppedError:
            raise
        except ChannelError as error:
            if self.has_failed:
                details = f"{error}\nThe feed goes on, but answers that are filed as spam wait."
                yield SourceWarning("the junk folder cannot be read", details)
            self.has_failed = True
        else:
            self.has_failed = False
