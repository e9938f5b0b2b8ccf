"""Fetching new mail from a folder, in batches, without changing anything there."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from zlib import crc32

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from referee.channels.base import ChannelError, Checkpoint
from referee.channels.mail.format.authentication import diagnose_dmarc
from referee.channels.mail.format.headers import Headers
from referee.channels.mail.format.parsing import parse_mail
from referee.channels.mail.format.parts import MAX_HEADER_BYTES, MAX_MAIL_BYTES, headers_of
from referee.channels.mail.transport.access import ServerAccess
from referee.channels.mail.transport.errors import attempt
from referee.channels.mail.transport.imap_session import Session, session
from referee.errors import Finding
from referee.posts import Post, RawPost
from referee.settings.mail import MailFeed

_BATCH_MAILS = 100
_BATCH_BYTES = 4 * 2**20
_BYTES_PER_UID = 30
_DIAGNOSED_MAILS = 20
_HEADER, _HEADER_KEY = f"BODY.PEEK[HEADER]<0.{MAX_HEADER_BYTES}>", b"BODY[HEADER]<0>"
_UID = re.compile(rb"UID (\d+)", re.IGNORECASE)


class ImapSource:
    """Its connection lasts for one `fetch`."""

    def __init__(self, access: ServerAccess, settings: MailFeed) -> None:
        self._access = access
        self._settings = settings

    def fetch(self, cursor: str | None) -> Iterator[RawPost | Checkpoint]:
        with session(self._access, self._settings.folder) as opened:
            numbering = self._numbering(opened)
            known, _, uid = (cursor or "").rpartition(":")
            last = int(uid) if known == numbering and uid.isdecimal() else 0
            uids = _uids_after(last, opened)
            if not uids:
                yield Checkpoint(f"{numbering}:{last}")
            for sizes in _batches(opened, uids):
                yield from _download(opened, sizes)
                yield Checkpoint(f"{numbering}:{max(sizes)}")
            opened.log_out()

    def parse(self, raw_post: RawPost) -> Post:
        return parse_mail(
            raw_post,
            own_address=self._settings.address,
            mailing_list=self._settings.mailing_list,
            authserv_id=self._settings.authserv_id,
        )

    def diagnose(self) -> Iterator[Finding]:
        yield from self._access.diagnose_token()
        subject = f"{self._access}, folder {self._settings.folder}"
        newest: list[Headers] = []
        yield (found := attempt(subject, lambda: newest.extend(self._look_in()), ChannelError))
        if not found.problem and (authserv_id := self._settings.authserv_id):
            yield diagnose_dmarc(newest, authserv_id, required=self._settings.require_dmarc)

    def close(self) -> None:
        """Does nothing, since each fetch closes its own connection."""

    def _look_in(self) -> list[Headers]:
        """The headers of the newest mails, if they are needed to check `authserv_id`."""
        with session(self._access, self._settings.folder) as opened:
            uids = _uids_after(0, opened)[-_DIAGNOSED_MAILS:] if self._settings.authserv_id else []
            found = _fetch(opened, uids, _HEADER, _HEADER_KEY) if uids else {}
            opened.log_out()
        return [headers_of(mail[_HEADER_KEY]) for mail in found.values()]

    def _numbering(self, opened: Session) -> str:
        """What UIDs count within. Some providers give every inbox the same UIDVALIDITY."""
        place = f"{self._access.server.host} {self._access.user} {self._settings.folder}"
        return f"{crc32(place.encode()):08x}:{opened.uid_validity}"


def _uids_after(last: int, opened: Session) -> list[int]:
    if not opened.mails:
        return []
    # A search answers in one line, and imaplib refuses the line that 150,000 mails would make.
    with opened.line.exchange(opened.mails * _BYTES_PER_UID):
        status, lines = opened.client._imap.uid("FETCH", f"{last + 1}:*", "(UID)")
    if status != "OK":
        raise IMAPClientError(lines[-1])
    found = {int(uid) for line in lines for uid in _UID.findall(line or b"")}
    # `n:*` always includes the newest mail, even if that is below n.
    return sorted(uid for uid in found if uid > last)


def _batches(opened: Session, uids: list[int]) -> Iterator[dict[int, int]]:
    """Sizes by UID. A mail that is large, or past the limit, is a batch of its own."""
    for start in range(0, len(uids), _BATCH_MAILS):
        some = uids[start : start + _BATCH_MAILS]
        found = _fetch(opened, some, "RFC822.SIZE", b"RFC822.SIZE")
        batch: dict[int, int] = {}
        for uid in some:
            size = found[uid][b"RFC822.SIZE"] if uid in found else 0
            if batch and sum(batch.values()) + size > _BATCH_BYTES:
                yield batch
                batch = {}
            batch[uid] = size
        yield batch


def _download(opened: Session, sizes: dict[int, int]) -> Iterator[RawPost]:
    too_large = max(sizes.values()) > MAX_MAIL_BYTES
    part, key = (_HEADER, _HEADER_KEY) if too_large else ("BODY.PEEK[]", b"BODY[]")
    size = MAX_HEADER_BYTES if too_large else sum(sizes.values())
    for mail in _fetch(opened, list(sizes), f"INTERNALDATE {part}", key, size).values():
        yield RawPost(mail[key], _in_utc(mail.get(b"INTERNALDATE")), too_large)


def _fetch(
    opened: Session, uids: list[int], items: str, key: bytes, size: int = 0
) -> dict[int, Any]:
    with opened.line.exchange(size):
        return _existing(opened.client, uids, items, key)


def _existing(client: IMAPClient, uids: list[int], items: str, key: bytes) -> dict[int, Any]:
    """Those of the mails that still exist. One that the server withholds is never skipped."""
    refusal = "no reason given"
    try:
        found = client.fetch(uids, items.split())
    except IMAPClientAbortError:
        raise
    except IMAPClientError as error:
        found, refusal = {}, str(error)
    if all(found.get(uid, {}).get(key) for uid in uids):
        return {uid: found[uid] for uid in uids}
    # For deleted mail a server may say no, say nothing, or give NIL or an empty text.
    client.noop()
    left = sorted(set(client.search(["UID", f"{uids[0]}:{uids[-1]}"])).intersection(uids))
    if left != uids:
        return _existing(client, left, items, key)
    if withheld := [uid for uid in uids if found.get(uid, {}).get(key) is None]:
        raise IMAPClientError(f"it withholds mail from UID {withheld[0]} on ({refusal})")
    return {uid: found[uid] for uid in uids}


def _in_utc(received: datetime | None) -> datetime:
    now = datetime.now(UTC)
    if received is None:
        return now
    # Also keeps a server's wrong clock from putting off every waiting time.
    return min(received.replace(tzinfo=received.tzinfo or UTC), now).astimezone(UTC)
