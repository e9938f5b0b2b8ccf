"""Answers that end a request for any caller: a server error, "too many requests", a challenge."""

import json
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from httpx import URL

from referee.channels.base import AN_HOUR, BusyError, ChannelError, NeedsMaintainerError
from referee.channels.http.connection import HttpResponse, shown

_LONGEST_WAIT = timedelta(days=1)
# Where Discourse, NodeBB and WoltLab put the reason, the most telling first.
_REASONS = (("errors",), ("status", "message"), ("returnValues", "errorType"), ("message",))


class ChallengeError(NeedsMaintainerError):
    """The site wants proof that a person is there. The referee never tries to give it."""

    def __init__(self, url: URL) -> None:
        super().__init__(
            f"{shown(url)} asks for a captcha or a browser check, which the referee does "
            "not answer. Ask the forum's administrator to exempt its account or address.",
            wait=AN_HOUR,
        )


def check_status(response: HttpResponse) -> None:
    status = response.status
    if status < 400:
        return
    if response.headers.get("Cf-Mitigated") == "challenge":  # Cloudflare
        raise ChallengeError(response.url)
    wait = _retry_after(response.headers.get("Retry-After", ""))
    problem = f"{shown(response.url)} answers with HTTP {status}.{quoted(reason_in(response))}"
    if status == 429 or wait is not None:
        raise BusyError(problem, wait=timedelta(minutes=1) if wait is None else wait)
    if status >= 500:
        raise ChannelError(problem)


def reason_in(response: HttpResponse) -> str:
    """What an answer in JSON says is wrong, if anything."""
    try:
        document = json.loads(response.content)
    except (ValueError, RecursionError):
        return ""
    for keys in _REASONS:
        found = document
        for key in keys:
            found = found.get(key) if isinstance(found, dict) else None
        if found:
            return " ".join(map(str, found if isinstance(found, list) else [found]))
    return ""


def quoted(said: str) -> str:
    """The forum's own words, to follow a sentence of ours."""
    return f" The forum says: {said[:300]!r}" if said else ""


def _retry_after(header: str) -> timedelta | None:
    if header.isdecimal():
        seconds = float(header)
    elif until := http_date(header):
        seconds = (until - datetime.now(UTC)).total_seconds()
    else:
        return None
    return timedelta(seconds=min(max(seconds, 0), _LONGEST_WAIT.total_seconds()))


def http_date(header: str | None) -> datetime | None:
    try:
        date = parsedate_to_datetime(header or "")
    except ValueError:
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)
