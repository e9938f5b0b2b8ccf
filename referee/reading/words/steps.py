"""Finds the steps in what a player says, and how sure each one is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.game import Direction
from referee.reading.content import Word
from referee.reading.doubts import Certainty, Doubt, gravest
from referee.reading.words.sayings import Saying
from referee.reading.words.short_posts import says_only_going, way_in
from referee.reading.words.vocabulary import (
    ARROWS,
    TYPED_ARROWS,
    Vocabulary,
    any_marked,
    any_of,
    plain,
)

MAX_WORDS = 6
"""More are not listed: two are too many already."""
_LONGEST_WORD = 24

_ARROW = "|".join(map(re.escape, [*ARROWS, *TYPED_ARROWS]))
_BEFORE, _AFTER = (
    rf"(?(marked){any_marked(name)}|{any_of(name)})"
    for name in ("before_direction", "after_direction")
)
_TOKEN = (
    rf"""(?P<quoted>["'])?(?P<marked>(?:^|(?<=["']))! ?|(?<![\w!])!)?"""
    rf"(?:(?:{_BEFORE} ){{0,4}}(?P<word>{any_marked('directions')})"
    rf"|(?P<arrow>{_ARROW}))"
    rf"""(?:,? {_AFTER})?[.!]*+["']?"""
)
"""A direction with what belongs to it: `"!eins nach rechts, bitte!"`."""
_BETWEEN = rf"(?:[-.,;!/+&() ]|{any_of('and_then')})*+"
_AMBIGUOUS = rf"{any_of('ambiguous_directions')}\W*"
_UNKNOWN_COMMAND = re.compile("!(?!!)")
_LABEL = re.compile(r"\w+: ")
_PLACE = any_of("places")
_DENIAL = any_of("denials")
_DOUBTING = rf"{any_of('denials', 'suppositions')}|\?"
_QUESTION = re.compile(r"\?(?!\w+=)")  # Not the query of a web address.
_EXPLAINING = rf"{any_of('explanations')}|https?:|www\."
_POINTER = any_of("pointers")
_ABOUT_THE_STEP = (
    rf"{_POINTER}(?:,? \S+)?,? ?(?:{_DOUBTING})"
    rf"|(?:{_DOUBTING})(?:,? \S+)?,? {_POINTER}"
    rf"|{any_marked('directions')}|:$"
)
"""`nicht so`, `bloss nicht:`; but not `das wetter ist nicht schoen`."""
_CLAUSE_END = rf"[,;(]|[.!] | - |{any_of('conjunctions')}"


class _Token(NamedTuple):
    """A direction as it stands in a line."""

    direction: Direction
    marked: bool
    """With a `!` before it."""
    quoted: bool
    is_arrow: bool
    is_word: bool
    """A typed arrow, such as `->`, is neither."""
    start: int
    end: int
    is_labelled: bool
    """It ends a line that begins with a name and a colon, as where two share an account."""


class Steps(NamedTuple):
    words: tuple[Word, ...]
    alone: list[Saying]
    """The lines that hold nothing but words."""


def steps_in(sayings: Sequence[Saying], *, beside_commands: bool) -> Steps:
    """Finds the steps in `sayings`, which are all lines that say something other than commands.

    A word is certain only as the post's only text.
    """
    lines = [(saying, _tokens(saying.core, saying.vocabulary)) for saying in sayings]
    alone = [saying for saying, tokens in lines if _is_only(tokens, saying)]
    steps = set(map(id, alone))
    talk = [each for each in sayings if id(each) not in steps and not each.in_signature]
    in_talk = Counter(t.direction for each, ts in lines if id(each) not in steps for t in ts)
    found: list[tuple[_Token, Doubt | None]] = []
    leads, beside = True, Doubt.BARE_WORD if talk or beside_commands else None
    for (saying, tokens), below in zip(lines, [*sayings[1:], None], strict=False):
        if id(saying) in steps:
            is_label = bool(below and below.core.startswith(("http", "www.")))
            is_refrain = not leads and in_talk[tokens[0].direction] > 1  # `hoch soll sie leben`
            tokens = [token for token in tokens if token.marked or not (is_label or is_refrain)]
            doubts = [(token, _alone(token, saying, talk, leads=leads)) for token in tokens]
        else:
            doubts = list(_among_text(tokens, saying, is_all=len(sayings) == 1))
            leads = False
        found += [(token, gravest(doubt, saying.line.doubt, beside)) for token, doubt in doubts]
    return Steps(_counted(found) if found else _possible(talk), alone)


def _possible(talk: Sequence[Saying]) -> tuple[Word, ...]:
    """The way that a short post speaks of, or a few words after "My move:" in any post."""
    talk = [each for each in talk if not _UNKNOWN_COMMAND.match(each.core)]
    way = way_in(talk) or way_in(
        [each for each in talk if each.announced and each.core.count(" ") < 6]
    )
    return (Word(way, Doubt.MENTIONED),) if way else ()


def _tokens(text: str, vocabulary: Vocabulary) -> list[_Token]:
    """Finds the directions in a line. A word without a `!` must be of the feed's language."""
    bare = vocabulary.bare_directions | ARROWS | TYPED_ARROWS
    tokens = []
    for match in vocabulary.pattern(_TOKEN).finditer(text):
        name, marked = match["word"] or match["arrow"], bool(match["marked"])
        if direction := bare.get(name) or (vocabulary.directions[name] if marked else None):
            quoted, (start, end) = bool(match["quoted"]), match.span()
            is_labelled = end == len(text) and bool(_LABEL.fullmatch(text, 0, start))
            tokens.append(
                _Token(
                    direction,
                    marked,
                    quoted,
                    name in ARROWS,
                    bool(match["word"]),
                    start,
                    end,
                    is_labelled,
                )
            )
    return tokens


def _around(tokens: Sequence[_Token], text: str) -> str:
    """The text without the tokens."""
    starts, ends = [0, *(t.end for t in tokens)], [*(t.start for t in tokens), len(text)]
    return " ".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def _is_only(tokens: Sequence[_Token], saying: Saying) -> bool:
    """Whether the line holds nothing but steps. A row of arrows is decoration."""
    if not tokens or saying.in_signature:
        return False
    if not tokens[0].marked and (
        len(tokens) > 2 or saying.continues or _is_a_corner(tokens, saying)
    ):
        return False
    is_framed = tokens[0].start <= 1 and not any(map(str.isalpha, saying.core[tokens[-1].end :]))
    return is_framed and bool(
        saying.vocabulary.pattern(_BETWEEN).fullmatch(_around(tokens, saying.core))
    )


def _is_a_corner(tokens: Sequence[_Token], saying: Saying) -> bool:
    """Whether two directions name a place together: `rechts unten`."""
    words = saying.core.split()
    is_pair = len(tokens) == len(words) == 2 and tokens[0].direction is not tokens[1].direction
    return (
        is_pair
        and words[0].isalpha()
        and bool(saying.vocabulary.pattern(_PLACE).search(saying.core))
    )


def _alone(token: _Token, saying: Saying, talk: Sequence[Saying], *, leads: bool) -> Doubt | None:
    """The doubt about a step on a line of its own. It `leads` if no talk stands above it."""
    if saying.line.in_code and not saying.announced and not all(t.line.in_code for t in talk):
        return Doubt.MENTIONED
    if token.marked and token.quoted:
        is_cited = saying.continues or (not saying.announced and _explains(talk))
        return Doubt.MENTIONED if is_cited else Doubt.BARE_WORD
    if token.marked:
        return Doubt.BARE_WORD if saying.announced_in_line or saying.continues else None
    if token.is_arrow and not saying.announced:
        return Doubt.MENTIONED if talk else None
    is_clear = leads and not saying.vocabulary.pattern(_AMBIGUOUS).fullmatch(saying.core)
    return Doubt.BARE_WORD if is_clear or saying.announced else Doubt.MENTIONED


def _explains(talk: Sequence[Saying]) -> bool:
    """Whether the text is about words and commands, as the referee's help is."""
    return any(
        each.vocabulary.pattern(_EXPLAINING).search(each.core) or '"!' in each.core for each in talk
    )


def _among_text(
    tokens: Sequence[_Token], saying: Saying, *, is_all: bool
) -> Iterator[tuple[_Token, Doubt]]:
    """The steps in a line of other text. `is_all` if the post says nothing else."""
    arrows, cited = sum(t.is_arrow for t in tokens), sum(t.quoted for t in tokens)
    if not tokens or saying.in_signature or arrows > 1 or arrows + cited > 2:
        return  # Decoration, or a list of the words.
    first, text, vocabulary = tokens[0], saying.core, saying.vocabulary
    clause_end = vocabulary.pattern(_CLAUSE_END)
    is_chosen = (
        first.marked and first.quoted and says_only_going(_around([first], text), vocabulary)
    )
    is_whole_clause = clause_end.match(text[first.end :].lstrip())
    if first.marked and first.start == 0:
        clause = clause_end.split(text[first.end - 1 :])[0]
        has_rival = any(t.marked and t.start < first.end + len(clause) for t in tokens[1:])
        is_cited = (
            saying.continues
            or saying.line.in_code
            or has_rival
            or vocabulary.pattern(_DENIAL).search(clause)
        )
        if not (
            first.quoted and (vocabulary.pattern(_EXPLAINING).search(clause) or text.count("!") > 1)
        ):
            is_doubtful = is_cited or (first.quoted and not is_all)
            yield first, Doubt.MENTIONED if is_doubtful else Doubt.BARE_WORD
    elif is_chosen or (first.start == 0 and saying.announced and is_whole_clause):
        yield first, Doubt.BARE_WORD
    else:
        ends = (0, len(text)) if is_all else (len(text),)  # Elsewhere an arrow is a bullet.
        stressed = [t for t in tokens if t.marked or (t.is_arrow and {t.start, t.end} & {*ends})]
        yield from (
            (t, Doubt.MENTIONED) for t in stressed if not _is_an_example(t, text, vocabulary)
        )


def _is_an_example(token: _Token, text: str, vocabulary: Vocabulary) -> bool:
    """Whether the token's clause advises, asks or explains."""
    before = vocabulary.pattern(_CLAUSE_END).split(text[: token.start])[-1]
    after = vocabulary.pattern(_CLAUSE_END).split(text[token.end - 1 :])[0]
    return any(
        vocabulary.pattern(each).search(f"{before} {after}") for each in (_DOUBTING, _EXPLAINING)
    )


def _counted(found: Sequence[tuple[_Token, Doubt | None]]) -> tuple[Word, ...]:
    """The steps that the post makes. A word said again in another form is the same step."""
    words = [(token, Word(token.direction, doubt)) for token, doubt in found]
    firm = [(token, word) for token, word in words if word.certainty > Certainty.POSSIBLE]
    if not firm:
        # Of several ways, a post that does not begin with a command only talks.
        is_clear = len({word.direction for _, word in words}) == 1
        chosen = (
            word
            for t, word in words
            if is_clear or (t.marked and not t.quoted and (t.is_labelled or not t.start))
        )
        return tuple(chosen)[:1]
    forms: dict[Direction, tuple[bool, bool]] = {}
    for token, _ in firm:
        form = (token.marked, token.is_word)
        forms[token.direction] = max(form, forms.get(token.direction, form))
    kept = (word for t, word in firm if forms[t.direction] == (t.marked, t.is_word))
    return tuple(kept)[:MAX_WORDS]


def doubts_a_step(sayings: Sequence[Saying]) -> bool:
    """Whether the text holds a question, or denies something and may mean the post's step by it."""
    denials = (
        _denies(sentence, each.vocabulary) for each in sayings for sentence in each.sentences
    )
    return any(_QUESTION.search(each.core) for each in sayings) or any(denials)


def _denies(sentence: str, vocabulary: Vocabulary) -> bool:
    """Whether the sentence denies the step. A short one needs no word that points to the step."""
    is_short = sentence.count(" ") < 3
    return bool(
        vocabulary.pattern(_DOUBTING).search(sentence)
        and (is_short or vocabulary.pattern(_ABOUT_THE_STEP).search(sentence))
    )


def word_at_end(text: str, vocabulary: Vocabulary) -> Direction | None:
    """The `!word` that ends a mail's subject."""
    text = plain(text[-200:])
    last = (token for token in _tokens(text, vocabulary) if token.marked and token.end == len(text))
    return next((token.direction for token in last), None)


def word_of_line(text: str, vocabulary: Vocabulary, *, may_be_bare: bool) -> Direction | None:
    """The direction of a line that is one word and no more."""
    if len(text) > _LONGEST_WORD:
        return None
    text = plain(text)
    whole = [t for t in _tokens(text, vocabulary) if (t.start, t.end) == (0, len(text))]
    return next((t.direction for t in whole if not t.quoted and (t.marked or may_be_bare)), None)
