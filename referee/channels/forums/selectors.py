"""Picking things out of a forum's HTML."""

import re
from collections.abc import Iterable

from selectolax.lexbor import LexborHTMLParser, LexborNode

from referee.settings.profiles import ValueSelector

Html = LexborHTMLParser | LexborNode

_SESSION = r"(?:sid|s|phpsessid|jsessionid|session(?:_?id)?)=[0-9a-z]*"
_SESSION_BEFORE_MORE = re.compile(rf"(?<=[?&;]){_SESSION}&(?:amp;)?", re.IGNORECASE)
_SESSION_AT_END = re.compile(rf"(?:&amp;|[?&;]){_SESSION}(?=[#\"']|$)", re.IGNORECASE)


def without_session(text: str) -> str:
    """Removes session ids from links: they change with each request, and are secrets."""
    return _SESSION_AT_END.sub("", _SESSION_BEFORE_MORE.sub("", text))


def select(within: Html, selector: str, *, outside: LexborNode | None = None) -> list[LexborNode]:
    """The matching elements, each once, `within` included. An empty selector matches none."""
    if not selector:
        return []
    left_out = {node.mem_id for node in outside.css(selector)} if outside else set()
    found = {node.mem_id: node for node in within.css(selector)}
    return [node for key, node in found.items() if key not in left_out]


def value_of(
    within: Html, alternatives: Iterable[str], *, outside: LexborNode | None = None
) -> str:
    """The first value that one of a profile's `SELECTOR [@ATTRIBUTE [PATTERN]]` finds."""
    for selector, attribute, pattern in map(ValueSelector.parse, alternatives):
        itself = [within] if isinstance(within, LexborNode) else []
        for node in select(within, selector, outside=outside) if selector else itself:
            value = " ".join(
                (node.attributes.get(attribute) or "" if attribute else node.text()).split()
            )
            if pattern:
                found = re.search(pattern, value)
                value = found[found.lastindex or 0] if found else ""
            if value:
                return value
    return ""


def number_in(text: str) -> int | None:
    """The first number, which may have separators between its thousands."""
    found = re.search(r"[0-9]{1,3}(?:[.,'\s][0-9]{3}){1,5}(?![0-9])|[0-9]{1,18}", text)
    return int(re.sub(r"\D", "", found[0])) if found else None


def remove(within: Html, selector: str) -> None:
    for node in reversed(select(within, selector)):
        node.decompose()
