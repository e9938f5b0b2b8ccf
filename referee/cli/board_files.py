"""Reading a board from a file that somebody saved."""

import sys
from pathlib import Path

from referee.errors import UsageError
from referee.reading import read_pasted
from referee.reading.content import TypedBoard
from referee.reading.encoding import decode

_MAX_MEGABYTES = 10


def last_board(file: str) -> TypedBoard | None:
    """`-` is standard input."""
    limit = _MAX_MEGABYTES * 1_000_000
    try:
        if file == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(limit + 1)
    except IsADirectoryError:
        raise UsageError(f"{file} is a folder: name the files in it.") from None
    except OSError as error:
        raise UsageError(f"Cannot read {file}: {error.strerror}.") from None
    if len(data) > limit:
        raise UsageError(f"{file} is over the limit of {_MAX_MEGABYTES} MB.")
    content = read_pasted(decode(data))
    if content.too_large:
        raise UsageError(f"{file} has too many lines, cells or tags: save the board by itself.")
    return content.boards[-1] if content.boards else None
