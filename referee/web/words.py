"""What the pages say: the macros of `templates/LANGUAGE/web/`, and those of the replies."""

import re
from contextlib import suppress
from functools import cache

from referee.errors import UsageError
from referee.game import Cell, Direction, Position
from referee.game.board import CAT, FREE, STOPS
from referee.languages import DEFAULT_LANGUAGE, LANGUAGES
from referee.names import page_name
from referee.replies import Writer
from referee.replies.blocks import unwrapped
from referee.replies.checks import check_language
from referee.replies.macros import Macros

_ACCEPTED = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.\d*)?))?\s*", re.IGNORECASE)
_IN_SCRIPT = (
    "editor_checking",
    "editor_offline",
    "editor_retrying",
    "editor_waiting",
    "editor_unknown_round",
    "editor_replaced",
    "editor_broken_link",
    "editor_marked",
    "editor_changed",
    "picture_deadly",
)


class Words(Macros):
    def __init__(self, language: str) -> None:
        super().__init__(f"{language}/", f"{language}/web/")
        self.language, self.writer = language, Writer(language)

    def __call__(self, macro: str, /, **facts: object) -> str:
        """The macro's words as plain text."""
        return unwrapped(self.fill(macro, **facts))

    def player(self, name: str | None) -> str:
        return page_name(name or "") or self("anonymous")

    def surroundings(self, position: Position) -> str:
        """Where the mouse is, and what is on each side of it."""
        sides = {way.name.lower(): position.mouse.towards(way) for way in Direction}
        facts = (
            f"{self.line(f'way_{way}')}: {self._cell(position, cell)}"
            for way, cell in sides.items()
            if cell in position.board
        )
        return self("picture_mouse_at", cell=position.mouse, sides="; ".join(facts))

    def _cell(self, position: Position, cell: Cell) -> str:
        if cell in position.visited:
            return self.line("picture_walked")
        if cell in position.deadly:
            return self.line("picture_deadly")
        return self.line("mark_label", mark=position.board[cell])

    def other_languages(self) -> list["Words"]:
        return [words_in(language) for language in _offered() if language != self.language]

    def for_editor_script(self) -> dict[str, object]:
        return {
            **{macro: self(macro) for macro in _IN_SCRIPT},
            "place": self("place", cell={"row": "{row}", "column": "{column}"}),
            "marks": {mark: self("mark_label", mark=mark) for mark in STOPS + CAT + FREE + "?"},
        }


def words_in(language: str) -> Words:
    return Words(language if language in _offered() else DEFAULT_LANGUAGE)


@cache  # A check that fails is not remembered by `check_language`.
def _offered() -> tuple[str, ...]:
    """The complete languages. An unfinished one that no feed uses must not break the pages."""
    complete = []
    for language in LANGUAGES:
        with suppress(UsageError):
            check_language(language)
            complete.append(language)
    return tuple(complete)


def preferred_language(header: str) -> str | None:
    """The language of ours that an Accept-Language header ranks highest."""
    ranges = filter(None, map(_ACCEPTED.fullmatch, header[:200].split(",")))
    weights = [(float(found[2] or 1), found[1].lower()) for found in ranges]
    ours = [(weight, language) for weight, language in weights if weight and language in _offered()]
    return max(ours, key=lambda entry: entry[0])[1] if ours else None
