"""OAuth2: asking the provider for tokens through oauthlib, and sharing them in the token file."""

import logging
import os
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from filelock import FileLock
from httpx import URL
from oauthlib.common import generate_token
from oauthlib.oauth2 import (
    MismatchingStateError,
    MissingCodeError,
    MissingTokenError,
    OAuth2Error,
    WebApplicationClient,
)
from pydantic import BaseModel, Field, SecretStr, ValidationError

from referee.channels.base import ChannelError, NeedsMaintainerError
from referee.channels.http import HttpClient
from referee.channels.mail.access import server_text, with_remedy
from referee.errors import UsageError
from referee.settings.common import read_secret
from referee.settings.mail import OAuth

_log = logging.getLogger(__name__)

REDIRECT = "http://localhost:8642"
"""Nothing listens there: the maintainer copies the address, so any machine's browser will do."""

ADMIN_CONSENT = (
    "At Microsoft 365, an administrator must consent to the application: in Microsoft Entra, under"
    ' its "API permissions", with "Grant admin consent". Then run `referee authorize` again.'
)
_NO_CONSENT = re.compile(r"AADSTS(65001|65004|9009[345])\b")
_MARGIN_SECONDS = 120
_LOCK_SECONDS = 90
_USUAL_LIFETIME_SECONDS = 3600
_TIMEOUT_SECONDS = 30
_MICROSOFT = "https://login.microsoftonline.com/{tenant}/oauth2/v2.0"
_KNOWN = {
    "google": (
        "https://accounts.google.com/o/oauth2/v2/auth?access_type=offline&prompt=consent",
        "https://oauth2.googleapis.com/token",
        "https://mail.google.com/",
    ),
    "microsoft": (
        f"{_MICROSOFT}/authorize",
        f"{_MICROSOFT}/token",
        "offline_access https://outlook.office.com/IMAP.AccessAsUser.All"
        " https://outlook.office.com/SMTP.Send",
    ),
}


class Grant(BaseModel, frozen=True):
    """What the token file holds."""

    refresh_token: str = Field(min_length=1, repr=False)
    access_token: str = Field("", repr=False)
    expires: float = 0


class OAuthProvider:
    def __init__(self, settings: OAuth) -> None:
        known = _KNOWN.get(settings.provider or "", ("", "", ""))
        authorization_url, token_url, scope = (s.format(tenant=settings.tenant) for s in known)
        self._authorization_url = str(settings.authorization_url or authorization_url)
        self._token_url = str(settings.token_url or token_url)
        self._scope = settings.scope or scope
        self._name = f"token server {urlsplit(self._token_url).hostname}"
        self._client = WebApplicationClient(settings.client_id)
        self._secret: str | None = None
        if settings.client_secret_env or settings.client_secret_file:
            self._secret = read_secret(
                "oauth.client_secret", settings.client_secret_env, settings.client_secret_file
            ).get_secret_value()

    def consent_url(self, user: str) -> str:
        """Returns the address at which the user signs in: the code flow with PKCE (RFC 7636)."""
        client, url = self._client, urlsplit(self._authorization_url)
        client.state = generate_token()
        request = client.prepare_request_uri(
            _as_https(url.query),
            redirect_uri=REDIRECT,
            scope=self._scope,
            state=client.state,
            code_challenge=client.create_code_challenge(client.create_code_verifier(64), "S256"),
            code_challenge_method="S256",
            login_hint=user,
        )
        return url._replace(query=urlsplit(request).query).geturl()

    def redeem(self, landed_on: str) -> Grant:
        """Trades the address on which the sign-in at `consent_url` ended for the first tokens."""
        client, query = self._client, landed_on.strip(" \t\r\n\"'<>#").partition("?")[2]
        try:
            # Without the state first, or a refusal would be called an earlier attempt.
            client.parse_request_uri_response(_as_https(query))
            client.parse_request_uri_response(_as_https(query), state=client.state)
        except MissingCodeError:
            problem = f"That address has no code: it should begin with {REDIRECT}/?"
        except MismatchingStateError:
            problem = "That address is cut short, or belongs to an earlier attempt."
        except OAuth2Error as error:
            problem = f"Access was not granted: {_reason(error)}."
            if _lacks_consent(error):
                problem += f" {ADMIN_CONSENT}"
        else:
            body = client.prepare_request_body(
                redirect_uri=REDIRECT,
                code_verifier=client.code_verifier,
                client_secret=self._secret,
            )
            return self._ask(body)
        raise UsageError(problem)

    def refresh(self, grant: Grant) -> Grant:
        body = self._client.prepare_refresh_body(
            refresh_token=grant.refresh_token,
            client_id=self._client.client_id,
            client_secret=self._secret,
        )
        return self._ask(body)

    def _ask(self, body: str) -> Grant:
        """Posts a request for tokens, and returns them."""
        form = dict(parse_qsl(body))
        status, answer = self._post(form)
        try:
            token = self._client.parse_request_body_response(answer)
            if not token["access_token"]:
                raise MissingTokenError
            refresh_token = token.get("refresh_token") or form.get("refresh_token")
            if not refresh_token:
                raise NeedsMaintainerError(
                    f"The {self._name} gave no refresh token: oauth.scope may lack offline_access."
                )
            return Grant(
                refresh_token=refresh_token,
                access_token=token["access_token"],
                expires=token.get("expires_at", time.time() + _USUAL_LIFETIME_SECONDS),
            )
        except OAuth2Error as error:
            if status in (400, 401, 403) and not isinstance(error, MissingTokenError):
                raise self._refusal(error, form) from None
        except (AttributeError, TypeError, ValueError):
            pass  # oauthlib raises these for JSON of another shape. Their text may hold a token.
        raise ChannelError(f"The {self._name} gave no token (HTTP {status}).")

    def _post(self, form: dict[str, str]) -> tuple[int, str]:
        try:
            http = HttpClient(URL(self._token_url), timeout=_TIMEOUT_SECONDS)
            response = http.post(http.home, data=form)
        except ChannelError as error:
            problem = f"The {self._name} cannot be reached now. {error}"
            raise with_remedy(ChannelError(problem), "Check this machine's way out.") from None
        return response.status, response.content.decode(errors="replace")

    def _refusal(self, error: OAuth2Error, form: dict[str, str]) -> ChannelError:
        secrets = [form[key] for key in ("refresh_token", "client_secret", "code") if key in form]
        problem = f"The {self._name} refused to give a token: {_reason(error, *secrets)}."
        if error.error == "temporarily_unavailable":
            return ChannelError(problem)
        if _lacks_consent(error):
            return with_remedy(NeedsMaintainerError(problem), ADMIN_CONSENT)
        if error.error in ("invalid_client", "unauthorized_client", "invalid_request"):
            remedy = "Check oauth.client_id and the client secret, which may have expired."
            return with_remedy(NeedsMaintainerError(problem), remedy)
        return with_remedy(NeedsMaintainerError(problem), "Run `referee authorize` again.")


def _lacks_consent(error: OAuth2Error) -> bool:
    return bool(_NO_CONSENT.search(str(error.description)))


def _as_https(query: str) -> str:
    """Returns an address with this query. oauthlib refuses `http:`, even for localhost."""
    return f"https://localhost/?{query}"


def _reason(error: OAuth2Error, *secrets: str) -> str:
    """Returns the provider's words, without the secrets in case it repeated them."""
    reason = f"{error.error} {error.description}"
    for secret in secrets:
        reason = reason.replace(secret, "***")
    return server_text(reason)


class Tokens:
    """The current access token. Of several threads or processes, one renews it for all."""

    def __init__(self, settings: OAuth) -> None:
        self._provider = OAuthProvider(settings)
        self._file = settings.token_file
        self._unsaved: tuple[Grant, Grant] | None = None
        """What the file held when it could not be written, and what it should hold."""
        try:
            self._read()
        except ChannelError as error:
            raise UsageError(str(error)) from None

    def current(self, refused: SecretStr | None = None) -> SecretStr:
        """Returns the access token, renewed first if it ends soon or is the `refused` one."""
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
        """Proves that the refresh token still works."""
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
