"""What CSS says about a text: whether it is red, bold, struck, hidden or preformatted."""

import colorsys
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import tinycss2
from tinycss2.color4 import parse_color

from referee.reading.markup import limits

_STYLING = ("style", "class", "id", "color", "data-color", "bgcolor")
_MAX_STYLE, _MAX_SHEET = 2_000, 50_000
_BARE_HEX = re.compile(r"[0-9a-f]{3}|[0-9a-f]{6}")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_SIMPLE_SELECTOR = re.compile(r"\w*[.#][\w-]+|\w+")
_STRUCK_CLASS = re.compile(r"strike|line-?through|mycode_s\b|bbc_s\b|bbcode-s\b")
_RED_CLASS = re.compile(r"(?<![a-z])red(?![a-z])")
_MATTERS = re.compile(
    r"color|background|display|white-space|line-through|font-weight", re.IGNORECASE
)


class Style(NamedTuple):
    """What a style sets. None means that it is inherited."""

    red: bool | None = None
    preformatted: bool | None = None
    hidden: bool = False
    struck: bool = False
    bold: bool = False


PLAIN = Style()


class Sheet:
    """The styles of one document."""

    def __init__(self, css: str) -> None:
        matters = "color" in css or "background" in css
        self._colours = _colours_in(css[:_MAX_SHEET]) if matters else {}
        self._known: dict[tuple[str | None, ...], Style] = {}

    def style_of(self, tag: str, attributes: Mapping[str, str | None]) -> Style:
        key = (tag, *map(attributes.get, _STYLING)) if attributes else (tag,)
        if not (style := self._known.get(key)):
            limits.check_styles(len(self._known))
            style = style_of(attributes.get("style") or "")
            if style.red is None:
                style = style._replace(red=self._colour(tag, attributes))
            if tag == "pre" and style.preformatted is None:
                style = style._replace(preformatted=True)
            if tag in ("s", "strike", "del") or _STRUCK_CLASS.search(attributes.get("class") or ""):
                style = style._replace(struck=True)
            if tag in ("b", "strong", "u") or style.red is False:
                style = style._replace(bold=True)
            style = self._known[key] = PLAIN if style == PLAIN else style
        return style

    def _colour(self, tag: str, attributes: Mapping[str, str | None]) -> bool | None:
        if tag == "mark" or is_red(attributes.get("bgcolor") or ""):
            return True
        if colour := attributes.get("color") or attributes.get("data-color"):
            return is_red(colour)
        classes = (attributes.get("class") or "").lower()
        selectors = [f"{prefix}.{name}" for prefix in (tag, "") for name in classes.split()]
        for selector in (f"#{attributes.get('id')}".lower(), *selectors, tag):
            if selector in self._colours:
                return self._colours[selector]
        return True if _RED_CLASS.search(classes) else None


@lru_cache(maxsize=256)  # Parsing a colour takes longer than all else in a coloured element.
def _is_red(colour: str) -> bool:
    if _BARE_HEX.fullmatch(colour):
        colour = f"#{colour}"
    try:
        parsed = parse_color("red" if colour == "rot" else colour)
        red, green, blue = (min(max(part, 0), 1) for part in parsed.to("srgb").coordinates)
    except (AttributeError, ArithmeticError, NotImplementedError, TypeError, ValueError):
        return False  # No colour, or one outside sRGB.
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    near = hue <= 20 / 360 or hue >= 335 / 360
    return bool(near and saturation >= 0.4 and value >= 0.35 and parsed.alpha >= 0.3)


def is_red(colour: str) -> bool:
    """Whether a person would call the colour red, in any spelling."""
    return _is_red(colour[:60].strip("\"' ;").lower())


def style_of(declarations: str) -> Style:
    if not _MATTERS.search(declarations):
        return PLAIN
    values = {}
    for declaration in declarations[:_MAX_STYLE].lower().split(";"):
        name, _, value = declaration.partition(":")
        values[name.strip()] = value.partition("!")[0].strip()
    red = None
    if values.get("color", "inherit") not in ("inherit", "currentcolor", "unset"):
        red = is_red(values["color"])
    if is_red(values.get("background-color") or values.get("background", "")):
        red = True
    spacing = values.get("white-space")
    preformatted = spacing.startswith(("pre", "break-spaces")) if spacing else None
    struck = "line-through" in values.get("text-decoration", values.get("text-decoration-line", ""))
    bold = values.get("font-weight") in ("bold", "bolder", "600", "700", "800", "900")
    return Style(
        red,
        preformatted,
        values.get("display") == "none",
        struck,
        bold or "background-color" in values,
    )


def _colours_in(sheet: str) -> Mapping[str, bool]:
    """Whether a style sheet makes `tag`, `.class`, `tag.class` or `#id` red or another colour."""
    colours = {}
    for rule in tinycss2.parse_stylesheet(_COMMENT.sub("", sheet), skip_whitespace=True):
        if rule.type != "qualified-rule":
            continue
        try:
            selectors, declarations = map(tinycss2.serialize, (rule.prelude, rule.content))
        except (RecursionError, TypeError):
            continue  # Nested past all reason, or broken.
        if (red := style_of(declarations).red) is None:
            continue
        for selector in selectors.lower().split(","):
            *ancestors, subject = selector.split() or [""]
            # Ancestors are not checked, so a bare tag below one would colour too much.
            if _SIMPLE_SELECTOR.fullmatch(subject) and not (ancestors and subject.isalnum()):
                colours[subject] = red
    return colours
