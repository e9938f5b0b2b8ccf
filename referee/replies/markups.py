"""Blocks in one markup. The templates give the looks; escaping is done here, out of their reach."""

import html
import re
from collections.abc import Callable, Iterable, Mapping
from urllib.parse import quote

from referee.posts import Markup
from referee.replies.blocks import (
    Alternatives,
    Anchor,
    Block,
    Buttons,
    Chat,
    Figure,
    Footer,
    Image,
    Items,
    Marking,
    Paragraph,
)
from referee.replies.macros import Macros, macro_name

_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>&~|]|^[-+#]")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])")
# "(row 1, column 8)" ends in a smiley that many forums add.
_SMILEY_IN_A_PLACE = re.compile(r"(?<=[8-])(?=\))")


def _bbcode(text: str) -> str:
    # BBCode has no escape that phpBB and MyBB share.
    text = text.replace("[", "\N{FULLWIDTH LEFT SQUARE BRACKET}")
    text = text.replace("]", "\N{FULLWIDTH RIGHT SQUARE BRACKET}")
    return _SMILEY_IN_A_PLACE.sub("\N{ZERO WIDTH NON-JOINER}", text)


def _markdown(text: str) -> str:
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKDOWN_SIGN.sub(r"\\\g<0>", text))


_ESCAPE: Mapping[Markup, Callable[[str], str]] = {
    Markup.TEXT: str,
    Markup.HTML: lambda text: html.escape(text, quote=False),
    Markup.BBCODE: _bbcode,
    Markup.MARKDOWN: _markdown,
}


class Renderer:
    def __init__(self, markup: Markup, macros: Macros) -> None:
        self._markup, self._macros, self._escape = markup, macros, _ESCAPE[markup]

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n\n".join(filter(None, map(self._block, blocks)))

    def document(self, parts: Iterable[str], language: str) -> str:
        content = "\n\n".join(filter(None, parts))
        return self._macros.call("document", content, language) + "\n"

    def _block(self, block: Block) -> str:
        call = self._macros.call
        match block:
            case Paragraph(text) | Chat(text) | Footer(text):
                return call(macro_name(type(block)), self._inline(text))
            case Items(texts):
                return call("items", [self._inline(text) for text in texts])
            case Figure(kind, pieces):
                return call(kind, pieces)
            case Image(_, url, description, link):
                return call(
                    "picture",
                    self._url(url),
                    self._attribute(description),
                    link and self._url(link),
                )
            case Buttons(caption, anchors):
                return call("buttons", self._inline(caption), [*map(self._anchor, anchors)])
            case Anchor():
                return call("link", *self._anchor(block))
            case Alternatives(rich, plain):
                return self.blocks(plain if self._markup is Markup.TEXT else rich)
            case Marking():
                return ""

    def _inline(self, text: str) -> str:
        runs = [self._escape(run) for run in text.split("**")]
        runs[1::2] = [self._macros.call("bold", run) for run in runs[1::2]]
        return "".join(runs)

    def _anchor(self, anchor: Anchor) -> Anchor:
        return Anchor(self._escape(anchor.label), self._url(anchor.url))

    def _url(self, url: str) -> str:
        url = quote(url, safe=":/?#@&=%+,;")
        return html.escape(url) if self._markup is Markup.HTML else url

    def _attribute(self, text: str) -> str:
        return html.escape(text) if self._markup is Markup.HTML else self._escape(text)
