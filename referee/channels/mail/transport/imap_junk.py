"""Finding and reading the folder into which the provider files spam."""

from collections.abc import Iterator

from referee.channels.base import ChannelError, StoppedError, Trouble
from referee.channels.mail.transport.imap_cursor import FolderCursor
from referee.channels.mail.transport.imap_folder import FolderEvent, FolderReader
from referee.channels.mail.transport.imap_session import Session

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


def find_junk_folder(session: Session, own_folder: str) -> str | None:
    """The folder flagged as junk, or else named so. None if there is none besides `own_folder`."""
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
        self, session: Session, own_folder: str, cursor: FolderCursor, *, has_failed: bool
    ) -> None:
        self._session, self._own_folder, self._cursor = session, own_folder, cursor
        self._reader: FolderReader | None = None
        self.has_failed = has_failed
        """In the last poll, until this one's reading ends."""

    @property
    def cursor(self) -> FolderCursor:
        return self._reader.cursor if self._reader else self._cursor

    def read(self) -> Iterator[FolderEvent]:
        try:
            if folder := find_junk_folder(self._session, self._own_folder):
                self._reader = FolderReader(self._session, folder, self._cursor, is_junk=True)
                yield from self._reader.read()
        except StoppedError:
            raise
        except ChannelError as error:
            if self.has_failed:
                details = f"{error}\nThe feed goes on, but answers that are filed as spam wait."
                yield Trouble("the junk folder cannot be read", details)
            self.has_failed = True
        else:
            self.has_failed = False
