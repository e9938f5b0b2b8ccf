"""Checksums of what a post says, by which a quote of it is recognised without keeping the text."""

import re
from collections.abc import Container, Iterable, Sequence
from zlib import crc32

from referee.reading.lines import Line

KEPT_PHRASES = 64
"""So many of a post's own phrases are stored."""
_KEPT_QUOTED, _KEPT_REPEATS = 12, 400

_NOT_SAID = re.compile(r"(?:[^\w\u2190-\u21ff\u2794-\u27ff\u2b00-\u2b0d]|_)+")
"""All but letters, digits and arrows."""


def letters_of(text: str) -> str:
    return _NOT_SAID.sub("", text.casefold())


def phrase_of(text: str) -> int:
    """The line's checksum, whatever became of its spaces, punctuation and emphasis. 0 if empty."""
    return crc32(letters_of(text[:5000]).encode())


def phrases_of(texts: Iterable[str]) -> frozenset[int]:
    return frozenset(map(phrase_of, texts)) - {0}


def phrases_not_own(
    lines: Sequence[Line], rows: Container[int], own: Container[int]
) -> tuple[int, ...]:
    """The phrases in the post's quotes and signature that a repeat of it could be mistaken by.

    Those are the first few, each command once, and each that is also among the post's `own`.
    """
    texts = [line.plain for i, line in enumerate(lines) if not line.is_own and i not in rows]
    phrases = list(map(phrase_of, texts))
    first, later = phrases[:_KEPT_QUOTED], phrases[_KEPT_QUOTED:]
    commands = {phrase for phrase, text in zip(phrases, texts, strict=True) if text[:1] == "!"}
    others = sorted(phrase for phrase in commands.difference(first) if phrase not in own)
    again = [phrase for phrase in later if phrase in own]
    return tuple(filter(None, (*first, *others[:_KEPT_QUOTED], *again[:_KEPT_REPEATS])))


def quoted_phrases(lines: Sequence[Line], rows: Container[int]) -> dict[int, frozenset[int]]:
    """For each quoted line, the phrases of its quote, without those of nested ones."""
    quotes: list[list[int]] = []
    enclosing: list[tuple[int, list[int]]] = []
    for index, line in enumerate(lines):
        depth = line.depth
        while enclosing and enclosing[-1][0] > depth:
            enclosing.pop()
        if depth and not (enclosing and enclosing[-1][0] == depth):
            quotes.append([])
            enclosing.append((depth, quotes[-1]))
        if depth and not line.skipped:
            enclosing[-1][1].append(index)
    phrases: dict[int, frozenset[int]] = {}
    for quote in quotes:
        said = phrases_of(lines[index].text for index in quote if index not in rows)
        phrases |= dict.fromkeys(quote, said)
    return phrases
