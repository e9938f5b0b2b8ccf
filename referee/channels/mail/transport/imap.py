"""Fetching new mail from a feed's folder and the junk folder, without changing anything there."""

import heapq
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

from referee.channels.base import ChannelError, Checkpoint, Trouble
from referee.channels.mail.format.addresses import diagnose_dmarc
from referee.channels.mail.format.mime import MimePart, headers_of
from referee.channels.mail.format.parsing import parse_mail
from referee.channels.mail.transport.access import ServerAccess
from referee.channels.mail.transport.errors import attempt
from referee.channels.mail.transport.imap_cursor import MailCursor
from referee.channels.mail.transport.imap_folder import (
    HEADER,
    HEADER_KEY,
    BatchEnd,
    FolderEvent,
    FolderReader,
)
from referee.channels.mail.transport.imap_junk import JunkReader, find_junk_folder
from referee.channels.mail.transport.imap_session import Session
from referee.errors import Finding
from referee.posts import Post, RawPost
from referee.settings.mail import MailFeed

_DIAGNOSED_MAILS = 20
_AT_ONCE = datetime.min.replace(tzinfo=UTC)


class ImapSource:
    """Its connection lasts for one `fetch`."""

    def __init__(self, access: ServerAccess, settings: MailFeed) -> None:
        self._access = access
        self._settings = settings

    def fetch(self, cursor: str | None) -> Iterator[RawPost | Checkpoint | Trouble]:
        known, folder = MailCursor.read(cursor), self._settings.folder
        with closing(Session(self._access)) as session:
            own = FolderReader(session, folder, known.folder)
            junk = JunkReader(session, folder, known.junk, has_failed=known.junk_failed)

            def checkpoint() -> Checkpoint:
                now = MailCursor(folder=own.cursor, junk=junk.cursor, junk_failed=junk.has_failed)
                return now.checkpoint()

            latest: RawPost | Checkpoint | Trouble | None = None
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
        with closing(Session(self._access)) as session:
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

    def _look_in(self, session: Session) -> list[MimePart]:
        """Opens the folder. Returns the newest mails' headers, if `authserv_id` needs a check."""
        folder = self._settings.folder
        session.uid_validity(folder)
        uids = session.uids(folder)[-_DIAGNOSED_MAILS:] if self._settings.authserv_id else []
        found = session.fetch(folder, uids, HEADER, HEADER_KEY)
        return [headers_of(mail[HEADER_KEY]) for mail in found.values()]

    def _diagnose_junk(self, session: Session) -> Iterator[Finding]:
        try:
            if folder := find_junk_folder(session, self._settings.folder):
                session.uid_validity(folder)
                yield Finding(f"{self._access}, junk folder {folder}")
        except ChannelError as error:
            remedy = "Mend or delete that folder. Until then, answers filed as spam are not seen."
            yield Finding(f"{self._access}, junk folder", str(error), remedy)


def _arrival(event: FolderEvent) -> datetime:
    return event.arrived if isinstance(event, RawPost) else _AT_ONCE
