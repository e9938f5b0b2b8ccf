"""Picking things out of a forum's HTML."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

Html = LexborHTMLParser | LexborNode

_SESSION = r"(?:sid|s|phpsessid|jsessionid|session(?:_?id)?)=[0-9a-z]*"
_SESSION_BEFORE_MORE = re.compile(rf"(?<=[?&;]){_SESSION}&(?:amp;)?", re.IGNORECASE)
_SESSION_AT_END = re.compile(rf"(?:&amp;|[?&;]){_SESSION}(?=[#\"']|$)", re.IGNORECASE)


def without_session(text: str) -> str:
    """Removes session ids from links: they change with each request, and are secrets."""
    return _SESSION_AT_END.sub("", _SESSION_BEFORE_MORE.sub("", text))


def text_of(within: Html, selector: str) -> str:
    node = within.css_first(selector)
    return " ".join(node.text().split()) if node else ""


def attribute_of(within: Html, selector: str, name: str) -> str:
    node = within.css_first(selector)
    return (node.attributes.get(name) or "") if node else ""


def remove(within: Html, selector: str) -> None:
    for node in reversed(within.css(selector)):
        node.decompose()


def form_with(page: Html, field: str) -> dict[str, str] | None:
    """The hidden fields and the subject of the last form that has the given field."""
    forms = [form for form in page.css("form") if form.css_first(f'[name="{field}"]')]
    if not forms:
        return None
    fields = (node.attributes for node in forms[-1].css("input[type=hidden], input[name=subject]"))
    return {name: each.get("value") or "" for each in fields if (name := each.get("name"))}
