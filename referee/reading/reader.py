"""From a post to what it holds. A mail's text and HTML are reconciled, so that no step is lost."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate, chain, islice

from referee.game.board import START, WALKED
from referee.languages import DEFAULT_LANGUAGE
from referee.posts import Body, Markup, Post
from referee.reading.boards import RawRow, boards_in
from referee.reading.codes import Code, tapped_in, unescaped, without_codes
from referee.reading.content import PostContent, Quote, QuotedWord, Row, TypedBoard
from referee.reading.doubts import Certainty
from referee.reading.lines import LOGO, OWN_PICTURES, PICTURE, RED, Line
from referee.reading.markup.layout import lines_of, without_footer
from referee.reading.markup.limits import MAX_ATTACHED, TooLargeError
from referee.reading.quotes.phrases import phrase_of, phrases_not_own, phrases_of, quoted_phrases
from referee.reading.quotes.repeats import AnsweredMail, mark_repeats
from referee.reading.words.said import said_in, with_code_in_subject, with_subject, with_tap
from referee.reading.words.steps import MAX_WORDS, word_of_line
from referee.reading.words.vocabulary import Vocabulary, vocabulary_of

_HTML = re.compile(r"<(?:html|body|div|p|br|table|li)[\s/>]", re.IGNORECASE)
_SIGNATURE_MARK = re.compile(r"^-- ?\r?$", re.MULTILINE)
_LONGEST_COMPARED = 100_000

_GRID = re.compile(r"(?:[^_\s] ?_ ?){5}|(?:\|[_*oxSZ1-5]?){8}")
_STEP_IN_ROW = re.compile(r"\d\d?[.)] ?\|(?=.*[|_][oO0][|_])")
_OF_OUR_GAME = re.compile(r"[|_] ?[SZ] ?[|_]")
_JOINED = re.compile(r"^(!\w+) (?:\d\d?[.)] ?)?\||\| (!\w+)$")
_GRIDS_IN_GARBLED_BOARD = 12
_MOST_QUOTED_LINES = 300
_MOST_CODES = 10


@dataclass(frozen=True)
class _Envelope:
    """What is known about a body from outside it."""

    vocabulary: Vocabulary
    subject: str = ""
    writer: str = ""
    referee: str | None = None
    """The name of the referee's account."""
    answered: AnsweredMail | None = None


def read(
    post: Post,
    language: str,
    *,
    answered: AnsweredMail | None = None,
    referee: str | None = None,
    site: str | None = None,
    is_genuine: Callable[[Code], bool] = lambda _: True,
) -> PostContent:
    """Finds the post's boards, words and commands.

    `language` is the feed's, and `answered` the fingerprint of the mail that the post
    answers. `referee` names the referee's account, and `site` is the address of its web pages.
    Codes that fail `is_genuine` are left out.
    """
    post = replace(post, subject=unescaped(post.subject))
    bodies = sorted(post.bodies, key=lambda body: body.markup is Markup.TEXT)
    if site:
        bodies = [
            Body(b.markup, b.content.replace(f"{site}/picture/", OWN_PICTURES)) for b in bodies
        ]
    alternatives = _alternatives(bodies)
    if post.too_large or (post.bodies and not alternatives):
        return _with_genuine(PostContent(too_large=True, tap=tapped_in(post.subject)), is_genuine)
    vocabulary = vocabulary_of(language)
    envelope = _Envelope(vocabulary, post.subject, post.author.name, referee, answered)
    content = _reconciled(alternatives or [[]], envelope)
    if post.attachments and all(typed.quote for typed in content.boards):
        content = replace(content, boards=(*content.boards, *_attached(post, vocabulary)))
    if post.has_picture and not any(map(_is_other_image, chain(*alternatives))):
        content = replace(content, has_picture=True)
    if post.has_unread_content:
        content = replace(content, has_unread_content=True)
    content = with_subject(content, post.subject, vocabulary, answered)
    return with_tap(_with_genuine(with_code_in_subject(content, post), is_genuine), vocabulary)


def _with_genuine(content: PostContent, is_genuine: Callable[[Code], bool]) -> PostContent:
    tap = content.tap if content.tap and is_genuine(content.tap) else None
    return replace(content, tap=tap, codes=tuple(filter(is_genuine, content.codes)))


def read_pasted(text: str) -> PostContent:
    """Reads a file or a paste whose markup is not known. It has no signature."""
    # Markdown is read so leniently that it covers plain text and BBCode.
    markup = Markup.HTML if _HTML.search(text) else Markup.MARKDOWN
    envelope = _Envelope(vocabulary_of(DEFAULT_LANGUAGE))
    try:
        return _content_of(lines_of(Body(markup, _SIGNATURE_MARK.sub("", text))), envelope)
    except TooLargeError:
        return PostContent(too_large=True)


def _alternatives(bodies: Iterable[Body]) -> list[list[Line]]:
    """The bodies as lines, without a text part that only repeats the HTML line by line."""
    alternatives: list[list[Line]] = []
    for body in bodies:
        if not (alternatives and _repeats(body.content, alternatives[0])):
            alternatives += _laid_out([body])
    return alternatives


def _repeats(text: str, lines: Sequence[Line]) -> bool:
    if len(text) > _LONGEST_COMPARED or (">" in text and not any(line.depth for line in lines)):
        return False
    unmarked = (line.lstrip("> ").rstrip() for line in text.split("\n"))
    return [*filter(None, unmarked)] == [line.text.replace(RED, "") for line in lines]


def _laid_out(bodies: Iterable[Body]) -> Iterator[list[Line]]:
    for body in bodies:
        with suppress(TooLargeError):
            yield lines_of(body)


def _attached(post: Post, vocabulary: Vocabulary) -> Iterator[TypedBoard]:
    sizes = accumulate(len(body.content) for body in post.attachments)
    small = (
        body for body, size in zip(post.attachments, sizes, strict=True) if size <= MAX_ATTACHED
    )
    for lines in _laid_out(small):
        yield from _content_of(lines, _Envelope(vocabulary)).boards


def _is_other_image(line: Line) -> bool:
    """A logo or a quoted picture, which explains why the mail has an image attached."""
    return LOGO in line.text or (PICTURE in line.text and not line.is_own)


def _reconciled(alternatives: Sequence[Sequence[Line]], envelope: _Envelope) -> PostContent:
    """Merges a mail's alternatives. The first one that shows quotes says what is quoted."""
    guide = max(alternatives, key=lambda lines: any(line.depth for line in lines))
    others = [_guided(lines, guide) for lines in alternatives if _differs(lines, guide)]
    contents = [_content_of(lines, envelope) for lines in (guide, *others)]
    return reduce(_combined, sorted(contents, key=_completeness, reverse=True))


def _differs(lines: Sequence[Line], guide: Sequence[Line]) -> bool:
    """Whether the text part differs from the HTML. Most don't, and need not be read."""
    return lines is not guide and _essence(lines) != [t.replace(RED, "") for t in _essence(guide)]


def _essence(lines: Sequence[Line]) -> list[str]:
    return [line.text for line in lines if "|" in line.text or line.is_own]


def _guided(lines: Sequence[Line], guide: Sequence[Line]) -> list[Line]:
    """Skips the lines that the guide knows as quoted, a signature or part of a sentence."""
    own = {line.plain for line in guide if line.is_own}
    skipped = {line.plain for line in guide if line.skipped}
    known = {word for line in guide if "|" not in line.text for word in line.plain.split()}

    def is_explained(text: str) -> bool:
        is_scrap = len(text) <= 3 and text.isascii()  # Perhaps of a wrapped row.
        is_known = text in skipped or (known.issuperset(text.split()) and not is_scrap)
        return is_known and text not in own

    return [
        replace(line, skipped=True) if line.is_own and is_explained(line.plain) else line
        for line in lines
    ]


def _completeness(content: PostContent) -> tuple[int, bool]:
    whole = sum(any(START in row.marks for row in typed.rows) for typed in content.boards)
    return whole, bool(content.boards)


def _combined(best: PostContent, other: PostContent) -> PostContent:
    directions = {word.direction for word in best.words}
    added = (w for w in other.words if w.direction not in directions)
    words = (*best.words, *added)
    firm = tuple(word for word in words if word.certainty > Certainty.POSSIBLE)
    return replace(
        best,
        boards=_merged(best.boards, other.boards),
        words=firm or words[:1],
        doubts_step=best.doubts_step or other.doubts_step,
        commands=tuple(dict.fromkeys(best.commands + other.commands)),
        difficulty=best.difficulty or other.difficulty,
        size=best.size or other.size,
        tap=best.tap or other.tap,
        codes=best.codes or other.codes,
        said=best.said or other.said,
        name=best.name or other.name,
        has_marked_word=best.has_marked_word or other.has_marked_word,
        phrases=best.phrases | other.phrases,
        has_garbled_board=best.has_garbled_board or (other.has_garbled_board and not best.boards),
    )


def _merged(best: Sequence[TypedBoard], other: Sequence[TypedBoard]) -> tuple[TypedBoard, ...]:
    """The best alternative's boards, with each `o` and all red that their twins have."""
    if len(best) == len(other):
        return tuple(map(_merged_board, best, other))
    twins = dict(zip(_places(other), other, strict=True))
    pairs = zip(_places(best), best, strict=True)
    return tuple(_merged_board(typed, twins.get(place, typed)) for place, typed in pairs)


def _places(boards: Sequence[TypedBoard]) -> Iterator[tuple[int, int]]:
    """Each board's quote depth, and how many follow it at that depth."""
    depths = [typed.quote.depth if typed.quote else 0 for typed in boards]
    left = Counter(depths)
    for depth in depths:
        left[depth] -= 1
        yield depth, left[depth]


def _merged_board(typed: TypedBoard, twin: TypedBoard) -> TypedBoard:
    if typed.rows == twin.rows or len(typed.rows) != len(twin.rows):
        return typed
    pairs = list(zip(typed.rows, twin.rows, strict=True))
    if 2 * sum(_agree(*pair) for pair in pairs) <= len(pairs):
        return typed
    return TypedBoard(tuple(_merged_row(*pair) for pair in pairs), typed.quote)


def _agree(row: Row, twin: Row) -> bool:
    return row.marks == twin.marks or (
        len(row.marks) == len(twin.marks)
        and all(a == b or WALKED in (a, b) for a, b in zip(row.marks, twin.marks, strict=True))
    )


def _merged_row(row: Row, twin: Row) -> Row:
    if (row.marks == twin.marks and not twin.red and not twin.bold) or not _agree(row, twin):
        return row
    marks = (b if b == WALKED else a for a, b in zip(row.marks, twin.marks, strict=True))
    return replace(row, marks="".join(marks), red=row.red | twin.red, bold=row.bold | twin.bold)


def _content_of(lines: Sequence[Line], envelope: _Envelope) -> PostContent:
    """Finds the boards, words and codes in the lines of one body."""
    boards = boards_in(lines)
    if envelope.answered:
        unmarked = [board for board in boards if not lines[board.anchor].depth]
        marks = {board.span: [row.marks for row in board.rows] for board in unmarked}
        mark_repeats(lines, marks, envelope.answered)
    rows = {index for board in boards for raw in board.raw_rows for index in raw.lines}
    unquoted = [(i, line) for i, line in enumerate(lines) if not line.depth and i not in rows]
    own = {index: line.plain for index, line in unquoted if not line.skipped}
    texts = {
        index: left for index, text in own.items() if (left := _without_codes_and_footer(text))
    }
    own_rows = [raw for board in boards if not lines[board.anchor].depth for raw in board.raw_rows]
    texts = dict(sorted([*texts.items(), *_joined_to(own_rows, lines)]))
    said = said_in(
        [replace(lines[index], text=text) for index, text in texts.items()],
        envelope.vocabulary,
        subject=envelope.subject,
        writer=envelope.writer,
        referee=envelope.referee,
    )
    phrases, own_phrases = quoted_phrases(lines, rows), phrases_of(own.values())
    codes = Code.all_in(" ".join(line.plain for line in lines if "[#" in line.text))
    return replace(
        said,
        boards=tuple(TypedBoard(b.rows, _quote_at(b.anchor, lines, phrases)) for b in boards),
        quoted_words=tuple(
            islice(_quoted_words(lines, rows, phrases, envelope.vocabulary), MAX_WORDS)
        ),
        tap=tapped_in(" ".join(line.plain for _, line in unquoted)),
        codes=tuple(islice((code for code in codes if not code.action), _MOST_CODES)),
        phrases=own_phrases,
        quoted_phrases=phrases_not_own(lines, rows, own_phrases),
        has_chat=said.has_chat or any(raw.has_chat for raw in own_rows),
        has_picture=any(PICTURE in text for text in own.values()),
        has_garbled_board=_is_garbled_board(list(own.values())),
    )


def _without_codes_and_footer(text: str) -> str:
    return without_footer(without_codes(text.replace(PICTURE, "")).strip())


def _joined_to(rows: Sequence[RawRow], lines: Sequence[Line]) -> Iterator[tuple[int, str]]:
    """A command or word that stood alone until its line was joined to the board."""
    for index in {index for row in rows if row.has_chat for index in row.lines}:
        if joined := _JOINED.search(lines[index].plain):
            yield index, joined[1] or joined[2]


def _quote_at(
    index: int, lines: Sequence[Line], phrases: dict[int, frozenset[int]]
) -> Quote | None:
    line = lines[index]
    return Quote(line.depth, *line.source, phrases.get(index, frozenset())) if line.depth else None


def _quoted_words(
    lines: Sequence[Line],
    rows: Container[int],
    phrases: dict[int, frozenset[int]],
    vocabulary: Vocabulary,
) -> Iterator[QuotedWord]:
    """Yields the words that have a line of their own in the outermost quotes.

    A bare word must stand apart, or it may be the wrapped end of a sentence.
    """
    outermost = (i for i, line in enumerate(lines) if line.depth == 1 and i not in rows)
    for index in islice(outermost, _MOST_QUOTED_LINES):
        line = lines[index]
        is_apart = bool(line.gap) or index - 1 in rows
        direction = word_of_line(line.plain, vocabulary, may_be_bare=is_apart)
        if direction and not line.skipped and (quote := _quote_at(index, lines, phrases)):
            yield QuotedWord(direction, phrase_of(line.plain), quote)


def _is_garbled_board(texts: Sequence[str]) -> bool:
    """Whether there is much of a grid, or a lone row with a trail."""
    grids = [text for text in texts if _GRID.search(text)]
    if any(_STEP_IN_ROW.match(text) for text in grids):
        return True
    with_one_cat = sum(text.lower().count("x") == 1 for text in grids)
    if 2 * with_one_cat <= len(grids) and not any(map(_OF_OUR_GAME.search, grids)):
        return False
    return sum(len(_GRID.findall(text)) for text in grids) >= _GRIDS_IN_GARBLED_BOARD
