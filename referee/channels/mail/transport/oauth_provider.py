"""Asking an OAuth2 provider for tokens: the code flow with PKCE (RFC 7636), and refreshing."""

import json
import secrets
import time
from base64 import urlsafe_b64encode
from contextlib import closing
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from pydantic import BaseModel, Field, ValidationError

from referee.channels.base import ChannelError, NeedsMaintainerError
from referee.channels.mail.transport.errors import server_text, with_remedy
from referee.errors import UsageError
from referee.settings.common import read_secret
from referee.settings.mail import OAuth

REDIRECT = "http://localhost:8642"
"""Nothing listens there: the maintainer copies the address, so any machine's browser will do."""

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
    refresh_token: str = Field(min_length=1, repr=False)
    access_token: str = Field("", repr=False)
    expires: float = 0


class _Answer(BaseModel):
    access_token: str = Field(min_length=1)
    refresh_token: str | None = None
    expires_in: float = 3600


@dataclass(frozen=True)
class Consent:
    """The secrets that tie the browser's answer to this one request."""

    state: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    verifier: str = field(default_factory=lambda: secrets.token_urlsafe(48))


class Provider:
    def __init__(self, settings: OAuth) -> None:
        known = _KNOWN.get(settings.provider or "", ("", "", ""))
        authorization_url, token_url, scope = (s.format(tenant=settings.tenant) for s in known)
        self._authorization_url = str(settings.authorization_url or authorization_url)
        self._token_url = str(settings.token_url or token_url)
        self._scope = settings.scope or scope
        self._name = f"token server {urlsplit(self._token_url).hostname}"
        self._client = {"client_id": settings.client_id}
        if settings.client_secret_env or settings.client_secret_file:
            self._client["client_secret"] = read_secret(
                "oauth.client_secret", settings.client_secret_env, settings.client_secret_file
            ).get_secret_value()

    def consent_url(self, consent: Consent, user: str) -> str:
        challenge = urlsafe_b64encode(sha256(consent.verifier.encode()).digest()).rstrip(b"=")
        query = {
            "response_type": "code",
            "client_id": self._client["client_id"],
            "redirect_uri": REDIRECT,
            "scope": self._scope,
            "state": consent.state,
            "code_challenge": challenge.decode(),
            "code_challenge_method": "S256",
            "login_hint": user,
        }
        joint = "&" if "?" in self._authorization_url else "?"
        return self._authorization_url + joint + urlencode(query)

    def redeem(self, consent: Consent, landed_on: str) -> Grant:
        """Trade the address that the browser was sent to for the first tokens."""
        query = dict(parse_qsl(landed_on.strip(" \t\r\n\"'<>#").partition("?")[2]))
        if "error" in query:
            raise UsageError(f"Access was not granted: {_reason(query)}.")
        if "code" not in query:
            raise UsageError(f"That address has no code: it should begin with {REDIRECT}/?")
        if query.get("state") != consent.state:
            raise UsageError("That address is cut short, or belongs to an earlier attempt.")
        return self._ask(
            grant_type="authorization_code",
            code=query["code"],
            code_verifier=consent.verifier,
            redirect_uri=REDIRECT,
        )

    def refresh(self, grant: Grant) -> Grant:
        return self._ask(grant_type="refresh_token", refresh_token=grant.refresh_token)

    def _ask(self, **form: str) -> Grant:
        status, content = self._post(form | self._client)
        if status in (400, 401, 403) and "error" in content:
            raise self._refusal(content, form | self._client)
        try:
            answer = _Answer.model_validate(content)
        except ValidationError:
            raise ChannelError(f"The {self._name} gave no token (HTTP {status}).") from None
        if not (refresh_token := answer.refresh_token or form.get("refresh_token")):
            raise NeedsMaintainerError(
                f"The {self._name} gave no refresh token: oauth.scope may lack offline_access."
            )
        expires = time.time() + answer.expires_in
        return Grant(refresh_token=refresh_token, access_token=answer.access_token, expires=expires)

    def _post(self, form: dict[str, str]) -> tuple[int, dict[str, Any]]:
        # Slow to load, and most who import this package need no token.
        from httpx import URL

        from referee.channels.http.client import HttpClient

        try:
            with closing(HttpClient(URL(self._token_url), timeout=_TIMEOUT_SECONDS)) as http:
                response = http.post(http.home, data=form)
            content = json.loads(response.content)
        except ChannelError as error:
            problem = f"The {self._name} cannot be reached now. {error}"
            raise with_remedy(ChannelError(problem), "Check this machine's way out.") from None
        except ValueError:
            content = None
        return response.status, content if isinstance(content, dict) else {}

    def _refusal(self, content: dict[str, Any], form: dict[str, str]) -> ChannelError:
        description = str(content.get("error_description", ""))
        for key in form.keys() & {"refresh_token", "client_secret", "code"}:
            description = description.replace(form[key], "***")
        reason = _reason(content | {"error_description": description})
        problem = f"The {self._name} refused to give a token: {reason}."
        if content["error"] == "temporarily_unavailable":
            return ChannelError(problem)
        if content["error"] in ("invalid_client", "unauthorized_client", "invalid_request"):
            remedy = "Check oauth.client_id and the client secret, which may have expired."
            return with_remedy(NeedsMaintainerError(problem), remedy)
        return with_remedy(NeedsMaintainerError(problem), "Run `referee authorize` again.")


def _reason(answer: dict[str, Any]) -> str:
    return server_text(f"{answer['error']} {answer.get('error_description', '')}")
