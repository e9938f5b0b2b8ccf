"""Undoes what editors do to single characters, and reads tags that were left standing as text."""

import html
import re

from referee.reading.lines import RED, SMILEY, in_bold, in_red, picture_for
from referee.reading.markup.styles import is_red, style_of

_SUSPECT = re.compile(r"[^ -%'-9;=-Z\]-}]")
"""All but plain ASCII, in which no entity, tag, escape or emoji's name can begin."""
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,16});")
_INVISIBLE = re.compile(
    "\x1b\\[[\\d;]{0,30}m"  # A terminal's colour.
    "|[\0-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u2069\u20e3\ufe00-\ufe0f\ufeff]"
)
# Normalising with NFKC would do this too, but in quadratic time on a heap of accents.
_PLAIN = str.maketrans(
    dict.fromkeys("\xa6\u01c0\u2223\u2502\u2503\u2551\u23d0\u2758", "|")
    | dict.fromkeys(["\xa0", "\u202f", "\u205f", "\u3000", *map(chr, range(0x2000, 0x200B))], " ")
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # Full-width forms.
    | {"\N{HORIZONTAL ELLIPSIS}": "...", "\N{MASCULINE ORDINAL INDICATOR}": "o"}
)
_ESCAPE = re.compile(r"\\([_|*.)!\[\]#>-])|\\$")
_PLACEHOLDER = re.compile(r"\[(?:image|cid|bild|inline image)\b[^\[\]]{0,200}\]", re.IGNORECASE)
_SHORTCODE = re.compile(r":([a-z][a-z_2]{0,19}):")
_APP_EMOJI = re.compile(r"\[emoji(\d{1,4})\]")
"""Tapatalk's codes, which a forum without its plug-in shows as they are."""
_FRAMED = re.compile(r"^ *>++ ?(!?[^\W\d]++) ?<++ *$")
"""`>>> RECHTS <<<` is no quote."""
_EMOJI = {
    "x": "x",
    "o": "o",
    "open_mouth": "\N{FACE WITH OPEN MOUTH}",
    "mad": "\N{POUTING FACE}",
    "angry": "\N{ANGRY FACE}",
    "mouse": "\N{MOUSE FACE}",
    "cat": "\N{CAT FACE}",
    "arrow_right": "→",
    "arrow_left": "←",
    "arrow_up": "↑",
    "arrow_down": "↓",
    "right_arrow": "→",
    "left_arrow": "←",
    "up_arrow": "↑",
    "down_arrow": "↓",
    "point_right": "👉",
    "point_left": "👈",
    "point_up": "☝",
    "point_up_2": "👆",
    "point_down": "👇",
    "arrow_up_small": "🔼",
    "arrow_down_small": "🔽",
    "arrow_forward": "▶",
    "arrow_backward": "◀",
}
_TAG = re.compile(
    r"\[(/?)(colou?r|farbe|red|rot|highlight|[biu]|size|font|center|left|tt|pre|code|icode"
    r"|align|noparse|quote|url|mention|user|member)(?:[=: ]([^\[\]]{0,100}))?\]"
    r"|<(/?)(span|font|mark|del|[biu]|strong|em|pre|code)(?: ([^<>]{0,200}))?>",
    re.IGNORECASE,
)
_STRUCK = re.compile(r"~~([^~\s][^~]{0,300}+)~~|\[s\](.{0,300}?)\[/s\]", re.IGNORECASE)
_BOLD_TAGS = re.compile(r"[bu]|strong|size|colou?r|farbe|span|font")
_COLOUR_TAGS = re.compile(r"colou?r|farbe|red|rot|highlight|span|font|mark|del")
_ATTRIBUTE = re.compile(r"""(color|style)=["']?([^"']*)""", re.IGNORECASE)


def tidy(text: str) -> str:
    """Restores one line's characters, reads the tags left in it, and strips it."""
    if not _SUSPECT.search(text):
        return text.strip()
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = text.translate(_PLAIN)
    if "\\" in text:
        text = _ESCAPE.sub(r"\1", text)
    text = _SHORTCODE.sub(lambda code: _EMOJI.get(code[1], code[0]), text)
    text = _APP_EMOJI.sub(lambda code: "\N{THUMBS UP SIGN}" if code[1] == "106" else SMILEY, text)
    text = _FRAMED.sub(r"\1", text)
    if "~~" in text or "[/" in text:
        text = _STRUCK.sub(_unless_one_cell, text)
    if "[" in text or "<" in text:
        text = _without_tags(_PLACEHOLDER.sub(lambda image: picture_for(image[0]), text))
    return text.lstrip(RED).strip()


def is_one_cell(text: str) -> bool:
    """Whether struck text is one mark of a board. That is a way to step on it, and no deletion."""
    mark = text.strip("| \xa0")
    return len(mark) == 1 and mark in "oOxXZ012345_S"


def _unless_one_cell(struck: re.Match[str]) -> str:
    text = struck[1] or struck[2] or ""
    return in_red(text) if is_one_cell(text) else ""


def _without_tags(text: str) -> str:
    """Turns colour and bold tags into marks. A colour that is not closed ends with its cell."""
    tags = list(_TAG.finditer(text))
    if not tags:
        return text
    parts = [text[: tags[0].start()]]
    colours: list[bool] = []
    for tag, following in zip(tags, [*tags[1:], None], strict=True):
        closes, name, argument = tag.group(1, 2, 3) if tag[2] else tag.group(4, 5, 6)
        if _COLOUR_TAGS.fullmatch(name := name.lower()):
            if not closes:
                red = _colour(name, argument or "")
                colours.append(any(colours[-1:]) if red is None else red)
            elif colours:
                colours.pop()
        content = text[tag.end() : following.start() if following else None]
        if colours and colours[-1]:
            cell, bar, rest = (content, "", "") if following else content.partition("|")
            content = in_red(cell) + bar + rest
        elif not closes and _BOLD_TAGS.fullmatch(name):
            content = in_bold(content, parts[-1])
        parts += [content] if content else []
    return "".join(parts)


def _colour(tag: str, argument: str) -> bool | None:
    """Whether the tag makes its content red; None if it says nothing of colour."""
    if tag not in ("span", "font"):
        return is_red(argument) if argument else tag in ("red", "rot", "highlight", "mark", "del")
    if not (attribute := _ATTRIBUTE.search(argument)):
        return None
    return is_red(attribute[2]) if attribute[1].lower() == "color" else style_of(attribute[2]).red
