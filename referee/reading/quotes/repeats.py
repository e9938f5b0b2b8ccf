"""Finds the quote in a mail by what it repeats of the answered one, whatever introduces it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol
from zlib import crc32

from referee.reading.doubts import Doubt
from referee.reading.lines import Line
from referee.reading.quotes.phrases import KEPT_PHRASES, letters_of, phrase_of

_MOST_LINES = 400
"""A quote begins within so many unmarked lines."""
_MOST_WORDS = 150
"""In one line of the answered mail."""
_TELLING = 24
"""Nobody writes so many of another's letters by chance."""
_LONGEST_HEADING = 8
_SHORT_MAIL = 4
"""Two players may well begin their mails with so many equal lines."""

_STAMP = re.compile(r"\d:\d\d\b.*\d|\d.*\d:\d\d\b|\b(?:19|20)\d\d\b|\w@\w")
_FRAME = re.compile(r"[-_=]{3}.*\w.*[-_=]{3}$|[-_=]{8,}$")
_FIELD = re.compile(r"\*?[^\W\d]\w{0,14}(?:[ -]\w{1,8})?\*? ?:")
_WROTE = re.compile(r"\b(?:wrote|schrieb|geschrieben|Zitat|Quote)\b(?:.{0,60}:|.{0,60}\d.*|)$")


class AnsweredMail(Protocol):
    """What is known of the answered mail."""

    @property
    def phrases(self) -> Sequence[int]: ...

    @property
    def quoted(self) -> Sequence[int] | None: ...

    @property
    def rows(self) -> Sequence[int]: ...


class _Repeat(NamedTuple):
    """Lines that are one line of the answered mail, or several, or its board."""

    lines: range
    phrases: frozenset[int] = frozenset()
    letters: int = 0
    is_changed: bool = False
    """It is a board that may have been typed into."""


def mark_repeats(
    lines: Sequence[Line], boards: Mapping[range, Sequence[str]], answered: AnsweredMail
) -> None:
    """Makes a quote of what surely repeats the mail, and casts doubt on what may.

    `boards` holds the marks of each unquoted board, by its lines.
    """
    is_marked = _has_marked_quote(lines, answered)
    if is_marked and answered.phrases:
        return
    in_boards = {index for span in boards for index in span}
    repeats = _repeated_text(lines, in_boards, {*answered.phrases, *(answered.quoted or ())})
    repeats += _repeated_boards(boards, set(answered.rows))
    repeats.sort(key=lambda repeat: repeat.lines.start)
    for number, repeat in enumerate(repeats):
        start = _start_of_heading(lines, repeat.lines.start)
        if start < repeat.lines.start or (not is_marked and _is_telling(repeats[number:])):
            holds_all = answered.quoted == () and len(answered.phrases) < KEPT_PHRASES
            quote = range(start, repeats[-1].lines.stop if holds_all else len(lines))
            is_pasted = repeat.lines.start == 0  # Then its boards are posted on purpose.
            _quote(lines[index] for index in quote if not is_pasted or index not in in_boards)
            for line in lines[start : repeat.lines.start]:
                line.skipped = True
            return
    if not is_marked:
        _cast_doubt(lines, [each for each in repeats if not each.is_changed], answered)


def _repeated_text(lines: Sequence[Line], in_boards: set[int], known: set[int]) -> list[_Repeat]:
    """The runs of lines that are made of known phrases, however those were wrapped or joined."""
    own = [i for i, line in enumerate(lines) if not line.depth and i not in in_boards][:_MOST_LINES]
    words = [
        (index, letters.encode())
        for index in own
        for word in lines[index].plain[:2000].split()[:_MOST_WORDS]
        if (letters := letters_of(word))
    ]
    line_starts = [n for n, word in enumerate(words) if not n or word[0] != words[n - 1][0]]
    repeats, end = [], 0
    for start in line_starts:
        if start < end:
            continue
        end, phrases = start, set()
        while found := _phrase_at(words, end, known):
            end, phrase = found
            phrases.add(phrase)
            if end == len(words) or words[end][0] != words[end - 1][0]:
                span = range(words[start][0], words[end - 1][0] + 1)
                size = sum(len(letters) for _, letters in words[start:end])
                repeats.append(_Repeat(span, frozenset(phrases), size))
                break
        else:
            end = start
    return repeats


def _phrase_at(
    words: Sequence[tuple[int, bytes]], start: int, known: set[int]
) -> tuple[int, int] | None:
    """Where the longest known phrase that begins here ends, and its checksum."""
    longest, checksum = None, 0
    for end, (_, letters) in enumerate(words[start : start + _MOST_WORDS], start + 1):
        if (checksum := crc32(letters, checksum)) in known:
            longest = end, checksum
    return longest


def _repeated_boards(boards: Mapping[range, Sequence[str]], known: set[int]) -> list[_Repeat]:
    repeats = []
    for span, rows in boards.items():
        same = sum(crc32(marks.encode()) in known for marks in rows)
        if 2 * same > len(rows):
            repeats.append(_Repeat(span, is_changed=same < len(rows)))
    return repeats


def _has_marked_quote(lines: Sequence[Line], answered: AnsweredMail) -> bool:
    """Whether the answered mail stands in a marked quote, so that no other line repeats it."""
    quoted = [line for line in lines if line.depth and "|" not in line.text]
    if not answered.phrases:
        return any(line.depth for line in lines)
    had = Counter(answered.quoted)
    if (
        not (Counter(phrase_of(line.plain) for line in quoted) - had)
        .keys()
        .isdisjoint(answered.phrases)
    ):
        return True
    # The quote was wrapped anew, or it stands below a heading of its own and was trimmed.
    first = next((i for i, line in enumerate(lines) if line.depth and not line.skipped), 0)
    above = [Line(line.text) for line in lines[max(first - _LONGEST_HEADING, 0) : first]]
    is_old = _repeated_text(above, set(), had.keys() - {*answered.phrases})
    is_introduced = bool(first and lines[first - 1].depth and not is_old)
    telling = {*answered.phrases} if is_introduced else {*answered.phrases} - had.keys()
    outermost = [Line(line.text) for line in quoted if line.depth == 1 and not line.skipped]
    return bool(_repeated_text(outermost, set(), telling))


def _start_of_heading(lines: Sequence[Line], end: int) -> int:
    """Where the lines above this one begin that name a time or a sender, in any language."""
    start = end
    for index in reversed(range(max(end - _LONGEST_HEADING, 0), end)):
        line, text = lines[index], lines[index].plain[:300]
        if line.depth and not line.skipped:
            return end if lines[index + 1].depth else start  # That was a quoted signature.
        if line.depth or _names_a_source(text):
            start = index
        elif text.startswith("!") or not (
            _FIELD.match(text) or (index == end - 1 and text.endswith(":"))
        ):
            break
        if start == index and line.gap and not line.depth:
            break
    return start


def _names_a_source(text: str) -> bool:
    is_labelled = text.endswith((":", ">", "\N{FULLWIDTH COLON}")) or _FIELD.match(text)
    return bool(_FRAME.match(text) or _WROTE.search(text) or (is_labelled and _STAMP.search(text)))


def _is_telling(repeats: Sequence[_Repeat]) -> bool:
    """Whether the lines that repeat the mail from here on, without a break, are no accident."""
    letters, end = 0, repeats[0].lines.start
    for repeat in repeats[:_TELLING]:
        if repeat.lines.start > end or (not repeat.phrases and not letters):
            break
        letters, end = letters + repeat.letters, repeat.lines.stop
    return letters >= _TELLING and (repeats[0].lines.start > 0 or end > _SHORT_MAIL)


def _cast_doubt(lines: Sequence[Line], repeats: Sequence[_Repeat], answered: AnsweredMail) -> None:
    """Marks short repeats. With nothing above them, they are what the writer has to say."""
    phrases = {phrase for repeat in repeats for phrase in repeat.phrases}
    is_whole = phrases.issuperset(answered.phrases)
    top, said = 0, set[int]()
    for repeat in repeats:
        if repeat.lines.start == top and said.isdisjoint(repeat.phrases):
            top, said = repeat.lines.stop, said | repeat.phrases
        elif repeat.phrases:
            for index in repeat.lines:
                lines[index].doubt = Doubt.QUOTED_WORD if is_whole else Doubt.BARE_WORD
        elif is_whole and not lines[repeat.lines.start - 1].plain.endswith(":"):
            _quote(lines[index] for index in repeat.lines)


def _quote(lines: Iterable[Line]) -> None:
    for line in lines:
        line.depth += 1
