"""A picture as PNG: the web pages' sprites, with the numbers of the rows and columns."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from referee.replies.pictures import DEADLY, SAFE, SPRITES, Picture

CELL = 32
"""Pixels. 25 columns are then sharp on a phone."""
MAX_BYTES = 30_000

_COLOURS = 128
_PAPER, _INK, _PALE_INK = "#ffffff", "#2b2622", "#7d7368"
_SMALLER_AND_SLOWER = ((CELL, 2), (CELL * 3 // 4, 6), (CELL // 2, 9))
"""A cell's pixels and zlib's level. Only large boards need more than the first."""


@lru_cache(maxsize=32)  # Each member's mail carries the same picture.
def png_of(picture: Picture) -> bytes:
    for cell, effort in _SMALLER_AND_SLOWER:
        if len(png := _drawn(picture.rows, cell, effort)) < MAX_BYTES:
            break
    return png


def _drawn(rows: list[list[str]], cell: int, effort: int) -> bytes:
    width = max(map(len, rows))
    grid: list[list[str | int]] = [["", *range(1, width + 1)]]
    grid += [[number, *row, *[""] * (width - len(row))] for number, row in enumerate(rows, 1)]
    tiles = np.array([[_tile(content, cell) for content in row] for row in grid])
    image = Image.fromarray(tiles.swapaxes(1, 2).reshape(len(grid) * cell, -1))
    image.putpalette(_palette().getpalette() or ())
    image.save(file := BytesIO(), "PNG", compress_level=effort)
    return file.getvalue()


@lru_cache(maxsize=1024)  # A board has hundreds of cells, but few kinds of them.
def _tile(content: str | int, cell: int) -> NDArray[np.uint8]:
    """Draws a cell's sprites, or the number of a row or column, as indexes into the palette."""
    image = _numbered(content) if isinstance(content, int) else _layered(content)
    image = image.resize((cell, cell), Image.Resampling.BOX)
    return np.asarray(image.quantize(palette=_palette(), dither=Image.Dither.NONE))


def _layered(sprites: str) -> Image.Image:
    image = Image.new("RGBA", (CELL, CELL), _PAPER)
    for left in (SPRITES.index(sprite) * CELL for sprite in sprites):
        image.alpha_composite(_sheet(), source=(left, 0, left + CELL, CELL))
    return image.convert("RGB")


def _numbered(number: int) -> Image.Image:
    image, ink = _layered(""), _PALE_INK if number % 5 else _INK
    font = ImageFont.load_default(18 if number % 5 else 22)
    ImageDraw.Draw(image).text((CELL / 2, CELL / 2), str(number), ink, font, anchor="mm")
    return image


@cache  # Quantizing each whole picture instead takes longer than all the rest of a mail.
def _palette() -> Image.Image:
    """An image of all sprites and some numbers, whose palette every picture uses."""
    samples = [_layered(ground + sprite) for ground in (SAFE, DEADLY) for sprite in SPRITES]
    samples += map(_numbered, range(1, 11))
    strip = Image.new("RGB", (len(samples) * CELL, CELL))
    for index, sample in enumerate(samples):
        strip.paste(sample, (index * CELL, 0))
    return strip.quantize(_COLOURS, Image.Quantize.FASTOCTREE)


@cache  # Each new kind of cell would decode the file anew.
def _sheet() -> Image.Image:
    with (files("referee.templates") / "sprites.png").open("rb") as file:
        return Image.open(file).convert("RGBA")
