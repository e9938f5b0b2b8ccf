"""Checksums of what a post says, by which a quote of it is recognised without keeping the text."""

import re
from collections.abc import Container, Iterable, Sequence
from zlib import crc32

from referee.reading.lines import Line

_NOT_SAID = re.compile(r"[\W_]+")


def phrases_of(texts: Iterable[str]) -> frozenset[int]:
    """One for each line, whatever became of its spaces, punctuation and emphasis."""
    letters = (_NOT_SAID.sub("", text.casefold()) for text in texts)
    return frozenset(crc32(phrase.encode()) for phrase in letters if phrase)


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
