"""HTML to lines, as a browser would lay it out."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from referee.reading.lines import DIVIDER, UNNAMED, Line, QuoteSource, in_bold, in_red
from referee.reading.markup import limits, styles
from referee.reading.markup.characters import is_one_cell
from referee.reading.markup.elements import (
    Attributes,
    Role,
    number,
    opening_text,
    role_of,
    source_of,
    text_for_image,
)

_TAG = re.compile(r"<[A-Za-z][\w:]{0,20}+[\s/>]")
_PARAGRAPHS = frozenset({"p", "pre", "ol", "ul", "table", "hr"})
_BLOCKS = _PARAGRAPHS | {
    *("div", "blockquote", "li", "tr", "dl", "dt", "dd", "cite", "center", "address", "aside"),
    *("article", "section", "header", "footer", "figure", "details", "summary", "fieldset"),
    *("h1", "h2", "h3", "h4", "h5", "h6"),
}
_UNSEEN = frozenset({"-comment", "style", "script", "title", "template", "svg", "button"})
_WRITING = frozenset({"img", "em", "td", "th", "ol", "ul", "li"})
"""These stand for characters of their own."""
_LONGEST_STRUCK_WORD = 40
_MOST_RED = 500_000


class _Inherited(NamedTuple):
    """What an element hands down to its content."""

    depth: int = 0
    source: QuoteSource = UNNAMED
    skipped: bool = False
    red: bool = False
    preformatted: bool = False
    in_grid: bool = False
    in_code: bool = False
    bold: bool = False


def lines_of_html(html: str, *, preformatted: bool = False) -> list[Line]:
    limits.check_nesting(html)
    tree = LexborHTMLParser(html)
    sheet = "".join(style.text() for style in tree.tags("style"))
    page = _Layout(sheet)
    if tree.body:
        # Feeds pass plain text off as HTML.
        page.lay_out(tree.body, _Inherited(preformatted=preformatted or not _TAG.search(html)))
    return page.lines


class _Layout:
    def __init__(self, sheet: str) -> None:
        self.lines: list[Line] = []
        self._sheet = styles.Sheet(sheet)
        self._words: list[str] = []
        self._gap = self._red_characters = 0
        self._has_spoiler = False
        self._item_numbers: list[int | None] = []

    def lay_out(self, body: LexborNode, context: _Inherited) -> None:
        """Walks with a stack of its own, since quotes nest deeper than Python recurses."""
        ancestors: list[tuple[LexborNode, str, _Inherited]] = []
        node = body.first_child
        while node is not None or ancestors:
            if node is None:
                node, tag, outer = ancestors.pop()
                self._close(tag, context, outer)
                context = outer
            elif (tag := node.tag or "") == "-text":
                self._write(node.text_content or "", context)
            elif tag == "br":
                self._end_line(context, even_if_empty=True)
            elif tag not in _UNSEEN and (inner := self._open(node, tag, context)):
                ancestors.append((node, tag, context))
                node, context = node.first_child, inner
                continue
            node = node.next
        self._end_line(context)

    def _open(self, node: LexborNode, tag: str, outer: _Inherited) -> _Inherited | None:
        """The context of the element's content, or None if that is not to be read."""
        attributes = node.attributes
        style, role = self._sheet.style_of(tag, attributes), role_of(node, tag, attributes)
        # What a spoiler's button would show is read.
        self._has_spoiler |= role is Role.SPOILER
        if (style.hidden and not self._has_spoiler) or role is Role.BOILERPLATE:
            return None
        if style.struck:
            if not is_one_cell(text := opening_text(node)):
                if "\n" in text or tag in _BLOCKS or len(text) > _LONGEST_STRUCK_WORD:
                    self._end_line(outer)
                return None
            style = style._replace(red=True)
        if self._words and (role or tag in _BLOCKS):
            self._end_line(outer)
        inner = outer if style is styles.PLAIN else _styled(outer, style)
        if tag in ("pre", "samp") or role is Role.CODE:
            inner = inner._replace(in_code=True)
        if role:
            inner = self._take_role(role, node, inner)
        if tag in _WRITING:
            self._begin(tag, attributes, inner)
        return inner

    def _take_role(self, role: Role, node: LexborNode, context: _Inherited) -> _Inherited:
        match role:
            case Role.QUOTE:
                depth = context.depth + 1
                return context._replace(depth=depth, source=source_of(node), skipped=False)
            case Role.SIGNATURE:
                return context._replace(skipped=True)
            case Role.GRID_ROW:
                return context._replace(in_grid=True, preformatted=False)
            case Role.DIVIDER:
                self.lines.append(Line(DIVIDER, context.depth))
        return context

    def _begin(self, tag: str, attributes: Attributes, context: _Inherited) -> None:
        numbers = self._item_numbers
        if tag == "img":
            self._write(text_for_image(attributes), context)
        elif tag == "em":
            self._words.append("*")  # Where Markdown ate an underscore, this fills the cell.
        elif tag in ("td", "th"):
            self._words.append("|" if context.in_grid else " ")
        elif tag in ("ol", "ul"):
            numbers.append(number(attributes, "start", 1) if tag == "ol" else None)
        elif numbers and numbers[-1] is not None:
            self._words.append(f"{numbers[-1]}. ")
            numbers[-1] += 1

    def _close(self, tag: str, inner: _Inherited, outer: _Inherited) -> None:
        if inner.in_grid and not outer.in_grid:
            self._words.append("|")
            self._end_line(outer)
        elif (
            tag in _BLOCKS
            or inner.depth != outer.depth
            or inner.skipped != outer.skipped
            or inner.in_code != outer.in_code
        ):
            self._end_line(inner)
            self._gap += tag in _PARAGRAPHS and not inner.in_grid
            if tag in ("ol", "ul"):
                self._item_numbers.pop()
        elif tag == "em":
            self._words.append("*")

    def _write(self, text: str, context: _Inherited) -> None:
        if context.red:
            self._red_characters += len(text)
            text = in_red(text) if self._red_characters <= _MOST_RED else text
        elif context.bold and self._words:
            text = in_bold(text, self._words[-1])
        if "\n" not in text:
            self._words.append(text)
        elif context.preformatted:
            *whole, rest = text.split("\n")
            for line in whole:
                self._words.append(line)
                self._end_line(context, even_if_empty=True)
            self._words.append(rest)
        elif self._words or text != "\n":  # Else it only stands between two blocks.
            self._words.append(text.replace("\n", " "))

    def _end_line(self, context: _Inherited, *, even_if_empty: bool = False) -> None:
        if context.in_grid or not (self._words or even_if_empty):
            return
        text = "".join(self._words)
        self._words.clear()
        if text.strip(" \t"):
            depth, source, skipped = context.depth, context.source, context.skipped
            self.lines.append(Line(text, depth, source, skipped, self._gap, context.in_code))
            self._gap = 0
        else:
            self._gap += even_if_empty


def _styled(context: _Inherited, style: styles.Style) -> _Inherited:
    if style.red is not None and style.red != context.red:
        context = context._replace(red=style.red)
    if style.bold and not context.bold:
        context = context._replace(bold=True)
    if style.preformatted is not None and not context.in_grid:
        context = context._replace(preformatted=style.preformatted)
    return context
