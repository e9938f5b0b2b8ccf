"""The CPU time and size of a reply's picture: `python -m bench.picture`.

Each position along the routes of 20 new boards is drawn once. The baseline pastes the same
sprites into an RGB image, and saves it with Pillow's defaults.
"""

from functools import cache
from io import BytesIO

from PIL import Image

from bench.solver import TIMES, heading, row, spread, timed
from referee.game import Danger, Position
from referee.replies import png
from referee.replies.pictures import Picture
from referee.solving import Difficulty, new_board, solve

layered = cache(png._layered)


def ours(position: Position) -> bytes:
    return png.png_of(Picture.of(position))


def baseline(position: Position) -> bytes:
    board, size = position.board, png.CELL
    image = Image.new("RGB", ((board.width + 1) * size, (board.height + 1) * size), "white")
    for y, cells in enumerate(Picture.of(position).rows, 1):
        for x, sprites in enumerate(cells, 1):
            image.paste(layered(sprites), (x * size, y * size))
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def main() -> None:
    positions = []
    for seed in range(20):
        start = Position(new_board(str(seed), Difficulty.NORMAL, Danger.AROUND))
        end = Position(start.board, trail=solve(start).route[1:])
        positions += map(end.at_step, range(len(end.trail) + 1))
    heading(f"{len(positions)} pictures", *TIMES, "most KB")
    for draw in (ours, baseline):
        runs = [timed(draw, position) for position in positions]
        row(draw.__name__, *spread(runs), f"{max(len(run.result) for run in runs) / 1000:.1f}")


if __name__ == "__main__":
    main()
