"""OAuth2 access tokens, renewed when needed and shared through the token file."""

import logging
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from pydantic import SecretStr, ValidationError

from referee.channels.base import ChannelError, NeedsMaintainerError
from referee.channels.mail.transport.errors import with_remedy
from referee.channels.mail.transport.oauth_provider import Grant, Provider
from referee.errors import UsageError
from referee.settings.mail import OAuth

_log = logging.getLogger(__name__)

_MARGIN_SECONDS = 120
_LOCK_SECONDS = 90


class Tokens:
    """The current access token. Of several threads or processes, one renews it for all."""

    def __init__(self, settings: OAuth) -> None:
        self._provider = Provider(settings)
        self._file = settings.token_file
        self._unsaved: tuple[Grant, Grant] | None = None
        """What the file held when it could not be written, and what it should hold."""
        try:
            self._read()
        except ChannelError as error:
            raise UsageError(str(error)) from None

    def current(self, refused: SecretStr | None = None) -> SecretStr:
        with locked(self._file):
            stored = grant = self._read()
            if self._unsaved and self._unsaved[0] == stored:
                grant = self._unsaved[1]
            ending = grant.expires - time.time() < _MARGIN_SECONDS
            if ending or SecretStr(grant.access_token) == refused:
                grant = self._provider.refresh(grant)
            if grant != stored:
                self._keep(stored, grant)
        return SecretStr(grant.access_token)

    def renew(self) -> None:
        """Prove that the refresh token still works."""
        self.current(refused=SecretStr(self._read().access_token))

    def _read(self) -> Grant:
        try:
            return Grant.model_validate_json(self._file.read_bytes())
        except FileNotFoundError:
            problem = "does not exist yet: run `referee authorize`"
        except OSError as error:
            problem = f"cannot be read: {error.strerror}"
        except ValidationError:
            problem = "holds no token: run `referee authorize`"
        raise NeedsMaintainerError(f"{self._file} (oauth.token_file) {problem}.")

    def _keep(self, stored: Grant, grant: Grant) -> None:
        try:
            save(self._file, grant)
        except OSError as error:
            # The provider may have voided the old refresh token, so the new one must not be lost.
            self._unsaved = stored, grant
            _log.warning("Cannot save the new token in %s: %s.", self._file, error.strerror)
        else:
            self._unsaved = None


@contextmanager
def locked(file: Path) -> Iterator[None]:
    try:
        held = FileLock(f"{file}.lock", mode=0o600).acquire(timeout=_LOCK_SECONDS)
    except OSError as error:
        problem = f"Cannot lock {file} (oauth.token_file): {error.strerror or 'it is in use'}."
        remedy = "Keep the token file in a folder that the referee may write to."
        raise with_remedy(ChannelError(problem), remedy) from None
    with held:
        yield


def save(file: Path, grant: Grant) -> None:
    """Writes the token file atomically, readable by its owner alone."""
    handle, name = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    draft = Path(name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as stream:
            stream.write(grant.model_dump_json())
            stream.flush()
            os.fsync(handle)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
