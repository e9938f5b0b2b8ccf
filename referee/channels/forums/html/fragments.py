"""A reply in HTML, as a forum's editor would send it."""

import html
from collections.abc import Collection

from selectolax.lexbor import LexborHTMLParser, LexborNode

from referee.settings.profiles import Profile

_KEPT_ATTRIBUTES = ("href", "src", "alt")


def fragment(document: str, profile: Profile) -> str:
    """The content of a mail's document, with no more than the profile allows."""
    page = LexborHTMLParser(document)
    content = page.css_first("body > div:only-child") or page.body
    assert content
    if profile.html_links is not None:
        for node in (*content.css("img"), *content.css("a"))[profile.html_links :]:
            _remove_address(node)
    tags = profile.html_tags
    return (_reduced(content, tags) if tags else content.inner_html or "").strip()


def _remove_address(node: LexborNode) -> None:
    """A link within a sentence leaves its words, and one around a picture the picture."""
    stands_alone = node.parent and node.parent.text() == node.text() and not node.css("a img")
    if node.tag == "img" or stands_alone:
        node.decompose()
    else:
        node.unwrap()


def _reduced(parent: LexborNode, tags: Collection[str]) -> str:
    return "".join(_node(node, tags) for node in parent.iter(include_text=True))


def _node(node: LexborNode, tags: Collection[str]) -> str:
    if node.is_text_node:
        return html.escape(node.text_content or "", quote=False)
    attributes, inner = node.attributes, _reduced(node, tags)
    is_bold = node.tag == "b" or "font-weight:bold" in (attributes.get("style") or "")
    tag = "strong" if is_bold else node.tag
    if tag not in tags:
        return "\n" if tag == "br" else inner
    kept = "".join(
        f' {name}="{html.escape(value)}"'
        for name in _KEPT_ATTRIBUTES
        if (value := attributes.get(name))
    )
    return f"<{tag}{kept}>" if tag in ("img", "br") else f"<{tag}{kept}>{inner}</{tag}>"
