"""Recognises a board that an earlier post showed, without keeping that post's text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from zlib import crc32

from referee.game import Cell, form
from referee.game.board import MAX_ROWS, WALKED
from referee.matching.overlay import Overlay, overlay_of
from referee.matching.readings import Reading, readings_of
from referee.reading.content import PostContent, TypedBoard
from referee.reading.quotes.phrases import KEPT_PHRASES
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState

_MENDED_BOARDS = 4
"""Only so many boards of a post are laid over the game: a quote chain can hold hundreds."""

_COMPARED_BOARDS, _KEPT_BOARDS = 12, 64
"""Only the nearest so many boards of a post are compared with the record, or fingerprinted."""


def fingerprint_of(content: PostContent, thread_after: ThreadState) -> PostFingerprint:
    """What later rulings need to know of a post."""
    fingerprint = plain_fingerprint(content, thread_after)
    if not (game := thread_after.game):
        return fingerprint
    checksums = set(fingerprint.boards)
    red: set[Cell] = set()
    bold: set[Cell] = set()
    for typed in nearest_first(content.boards, _MENDED_BOARDS):
        if (overlay := overlay_of(typed, game.position)) and overlay.is_readable:
            readings = readings_of(overlay)
            bold.update(readings[0].bold.intersection(game.position.stops_ahead))
            red.update(_step_like_red(readings[0]))
            checksums.update(_mended_checksums(readings) if overlay.faulty_rows else ())
    return replace(
        fingerprint,
        boards=tuple(sorted(checksums)),
        red=tuple(sorted(red)),
        bold=tuple(sorted(bold)),
    )


def plain_fingerprint(content: PostContent, thread_after: ThreadState) -> PostFingerprint:
    """The fingerprint without colours and mended slips, which is enough for our own replies."""
    boards = nearest_first(content.boards, _KEPT_BOARDS)
    checksums = {_checksum(row.marks for row in typed.rows) for typed in boards}
    rows = {row.marks for typed in boards for row in typed.rows[: 2 * MAX_ROWS]}
    return PostFingerprint(
        thread_after.moment,
        boards=tuple(sorted(checksums)),
        rows=tuple(sorted(crc32(marks.encode()) for marks in rows)),
        phrases=tuple(sorted(content.phrases)[:KEPT_PHRASES]),
        quoted=content.quoted_phrases,
    )


def fingerprint_of_reply(content: PostContent, thread: ThreadState) -> PostFingerprint:
    """Like `fingerprint_of`, for a saved reply, whose board may show an earlier position."""
    fingerprint, game = fingerprint_of(content, thread), thread.running_game
    own = [typed for typed in content.boards if not typed.quote]
    overlay = overlay_of(own[-1], game.position) if game and own else None
    if not game or not overlay or overlay.faulty_rows:
        return fingerprint
    reading = readings_of(overlay)[0]
    if reading.new:
        return fingerprint
    return replace(fingerprint, moment=game.back_to(reading.steps_shown()[-1]).moment)


def nearest_first(boards: tuple[TypedBoard, ...], most: int = _COMPARED_BOARDS) -> list[TypedBoard]:
    """At most so many boards: the least deeply quoted first, and among those the last."""
    last_first = reversed(boards)
    return sorted(last_first, key=lambda typed: typed.quote.depth if typed.quote else 0)[:most]


def repeats(typed: TypedBoard, fingerprint: PostFingerprint) -> bool:
    """Whether the post showed this very board."""
    return _checksum(row.marks for row in typed.rows) in fingerprint.boards


class QuoteFingerprint:
    """Recognises a quoted board, which may have been trimmed or mangled on its way."""

    def __init__(
        self, typed: TypedBoard, overlay: Overlay | None = None, readings: Sequence[Reading] = ()
    ) -> None:
        """Takes the overlay and its readings too, if the board is a copy of a game's."""
        self._boards = {_checksum(row.marks for row in typed.rows)}
        if overlay:
            self._boards.update(_mended_checksums(readings) if overlay.faulty_rows else ())
            trimmed = len(typed.rows) < overlay.position.board.height
            rows = [row.marks for row in typed.rows if trimmed and WALKED in row.marks]
        else:
            rows = [row.marks for row in typed.rows] if form.faults(typed.board) else []
        self._rows = {_checksum([marks]) for marks in rows}

    def is_in(self, fingerprint: PostFingerprint) -> bool:
        if not self._boards.isdisjoint(fingerprint.boards):
            return True
        return bool(self._rows) and self._rows.issubset(fingerprint.rows)


def _mended_checksums(readings: Sequence[Reading]) -> Iterator[int]:
    """For each reading of a faulty copy, the checksum of the true board with its `o`s."""
    for reading in readings:
        mended = reading.position.board.with_marks(dict.fromkeys(reading.typed, WALKED))
        yield _checksum(mended.rows)


def _checksum(rows: Iterable[str]) -> int:
    return crc32("\n".join(rows).encode())


def _step_like_red(reading: Reading) -> Iterator[Cell]:
    """The red cells that could pass for a step: on marks ahead, and beside the mouse."""
    position = reading.position
    for cell in reading.red - position.visited:
        if cell in position.board.marks:
            yield cell
    for cell in reading.red & position.visited:
        if position.mouse.distance(cell) == 1 and len(position.trail) in reading.steps_shown():
            yield cell
