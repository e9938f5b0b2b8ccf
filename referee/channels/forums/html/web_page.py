"""An HTML page, with what a browser knows of it."""

import re
from contextlib import suppress

from httpx import URL, InvalidURL
from selectolax.lexbor import LexborHTMLParser

from referee.channels.forums.selectors import value_of
from referee.channels.http.client import HttpResponse
from referee.reading.encoding import decode

_META_CHARSET = re.compile(rb"""<meta[^<>]{0,200}charset=["']?([\w-]+)""", re.IGNORECASE)


class WebPage:
    def __init__(self, content: bytes, url: URL, charset: str | None = None) -> None:
        declared = _META_CHARSET.search(content[:8192])
        self.url = url
        self.charset = charset or (declared[1].decode() if declared else "utf-8")
        self.html = LexborHTMLParser(decode(content, self.charset))
        self._base = _joined(url, value_of(self.html, ["base @href"])) or url

    @classmethod
    def of(cls, response: HttpResponse) -> "WebPage":
        return cls(response.content, response.url, response.charset)

    def has(self, selector: str) -> bool:
        return bool(selector and self.html.css_first(selector))

    def target(self, link: str | None) -> URL | None:
        """Where a link on the page leads, if to a web address."""
        return _joined(self._base, link)


def _joined(base: URL, link: str | None) -> URL | None:
    with suppress(InvalidURL, ValueError):
        if link and (url := base.join(link.strip())).scheme in ("http", "https"):
            return url
    return None
