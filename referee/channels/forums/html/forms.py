"""Filling in an HTML form and sending it, as a browser without scripts does."""

import codecs
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

from httpx import URL
from selectolax.lexbor import LexborNode

from referee.channels.forums.html.web_page import WebPage
from referee.channels.forums.selectors import select
from referee.channels.http.client import HttpClient, HttpResponse

CAPTCHA = (
    ".g-recaptcha, .h-captcha, .cf-turnstile, [data-sitekey], [name^=humanverify], [name*='_vv['],"
    " input[name*=captcha]:not([type=hidden]), [name=imagestring], [name=confirm_code],"
    " [name=qa_answer]"
)
_BUTTONS = "input[type=submit], input[type=image], button:not([type=button], [type=reset])"
_NO_VALUE = ("submit", "image", "button", "reset", "file")
_NAMES = "input:not([type]), input[type=text], input[type=email]"
_PASSWORDS = "input[type=password]"


@dataclass(frozen=True)
class Form:
    page: WebPage
    element: LexborNode

    @property
    def has_captcha(self) -> bool:
        return bool(self.element.css_first(CAPTCHA))

    def submit(self, http: HttpClient, typed: Mapping[str, str], button: str = "") -> HttpResponse:
        """Sends the form with `typed` in place of its own values. Without `button`, the first."""
        buttons = select(self.element, button) or select(self.element, _BUTTONS)
        pressed = [(_name(each), each.attributes.get("value") or "") for each in buttons[:1]]
        own = [field for field in (*self._values(), *pressed) if field[0] not in ("", *typed)]
        fields = [(name, self._encoded(value)) for name, value in (*own, *typed.items())]
        attributes, source = self.element.attributes, self.page.url.copy_with(userinfo=b"")
        action = self.page.target(attributes.get("action")) or self.page.url
        headers = {"Referer": str(source), "Origin": _origin(source)}
        if (attributes.get("enctype") or "").lower() == "multipart/form-data":
            return http.post(action, headers, files=[(name, (None, it)) for name, it in fields])
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        return http.post(action, headers, content=urlencode(fields))

    def _values(self) -> Iterator[tuple[str, str]]:
        for field in self.element.css(":is(input, select, textarea)[name]:not([disabled])"):
            attributes, name = field.attributes, _name(field)
            kind = (attributes.get("type") or "").lower()
            if field.tag == "select":
                first = [] if "multiple" in attributes else field.css("option")[:1]
                for option in field.css("option[selected]") or first:
                    yield name, option.attributes.get("value", option.text().strip()) or ""
            elif field.tag == "textarea":
                # An empty one is the twin for a script's editor, which XenForo would prefer.
                if field.text():
                    yield name, field.text()
            elif kind in ("checkbox", "radio"):
                if "checked" in attributes:
                    yield name, attributes.get("value", "on") or ""
            elif kind not in _NO_VALUE:
                yield name, attributes.get("value") or ""

    def _encoded(self, value: str) -> bytes:
        accepted = (self.element.attributes.get("accept-charset") or "").replace(",", " ").split()
        lines = re.sub(r"\r?\n", "\r\n", value)
        for label in (*accepted, self.page.charset):
            with suppress(LookupError, UnicodeError):
                codec = codecs.lookup(label).name
                codec = "cp1252" if codec in ("iso8859-1", "ascii") else codec
                return lines.encode(codec, "xmlcharrefreplace")
        return lines.encode()


def reply_form(page: WebPage, selector: str) -> tuple[Form, str] | None:
    """The form around the field that the selector finds, and the field's name."""
    for field in select(page.html, selector):
        if form := _form_of(page, field):
            return form, _name(field)
    return None


def login_form(page: WebPage) -> tuple[Form, str, str] | None:
    """The form with one password, and the names of the user's field before it and of its own.

    Of several the last is taken, since a small one in the page's head may lack the tokens.
    """
    for element in reversed(page.html.css("form")):
        fields = element.css(f":is({_NAMES}, {_PASSWORDS})[name]")
        passwords = [n for n, field in enumerate(fields) if field.css_matches(_PASSWORDS)]
        if len(passwords) == 1 and (place := passwords[0]):
            return Form(page, element), _name(fields[place - 1]), _name(fields[place])
    return None


def _form_of(page: WebPage, field: LexborNode) -> Form | None:
    node = field.parent
    while node and node.tag != "form":
        node = node.parent
    return Form(page, node) if node else None


def _name(field: LexborNode) -> str:
    return field.attributes.get("name") or ""


def _origin(url: URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"
