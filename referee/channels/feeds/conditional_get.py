"""Conditional GET that does not take a server's word for it: some ETags never change."""

from datetime import datetime, timedelta
from hashlib import sha256
from typing import Self

from pydantic import BaseModel

from referee.channels.http.client import HttpResponse, http_date

_TRUSTED_FOR = timedelta(minutes=10)


class Validator(BaseModel):
    conditions: dict[str, str] = {}
    content: str = ""
    proven: bool = False
    """It changed the last time that the document did."""
    fetched: datetime | None = None

    def headers(self, now: datetime) -> dict[str, str]:
        fresh = self.fetched is not None and timedelta() <= now - self.fetched < _TRUSTED_FOR
        return self.conditions if self.proven and fresh else {}

    def after(self, response: HttpResponse, now: datetime) -> Self:
        conditions, content = _conditions(response), sha256(response.content).hexdigest()[:16]
        changed = self.content not in ("", content)
        proven = conditions != self.conditions if changed else self.proven
        fetched = now if proven else None
        return type(self)(conditions=conditions, content=content, proven=proven, fetched=fetched)


def _conditions(response: HttpResponse) -> dict[str, str]:
    if (etag := response.headers.get("ETag", "")) and etag.isascii():
        return {"If-None-Match": etag}
    modified, sent = (http_date(response.headers.get(name)) for name in ("Last-Modified", "Date"))
    # A second change within the same second would go unnoticed.
    if modified and sent and sent - modified > timedelta(seconds=1):
        return {"If-Modified-Since": response.headers["Last-Modified"]}
    return {}
