"""Finds the step that a short post may mean although it holds no step word.

It goes by the shape of the text. What it finds is only ever asked back.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.game import Cell, Direction
from referee.game.board import GOAL
from referee.reading.words.sayings import Saying
from referee.reading.words.vocabulary import (
    ARROWS,
    POINTING_EMOJI,
    Vocabulary,
    any_of,
    squeezed,
    unstretched,
)

_MOST_LINES, _MOST_WORDS = 3, 16
_LONGEST_WARNING = 4
_VERTICAL = (Direction.UP, Direction.DOWN)

_WORD = re.compile(r"[^\W\d]+(?:'[^\W\d]+)?")
_SPELT_OUT = re.compile(r"\b[^\W\d](?:[ .-][^\W\d]\b){3,}")
_HASHTAG = re.compile(r"#\w+")
_LETTERS_AND_DIGITS = re.compile(r"(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])")
_INTERJECTION = r"\b(?!you\b)(?:[aeiouhjmy]{2,6}|erm*)\b"
_KNOWN = (
    rf"{any_of('going', 'fillers', 'subjects', 'before_direction', 'after_direction')}"
    rf"|{any_of('spoken_marks')}|{_INTERJECTION}"
)
_CLAUSE_END = rf"[,;:.!()\n={''.join(ARROWS)}]|(?:^| )-(?: |$)"
_END_BEFORE = rf"{_CLAUSE_END}|\?|(?={any_of('and')})"
_END_AFTER = rf"{_CLAUSE_END}|(?!{any_of('and')})(?={any_of('conjunctions')})"
_DOUBTING = any_of("denials", "suppositions")
_NO_MOVEMENT = any_of(
    "denials",
    "suppositions",
    "states",
    "explanations",
    "conjunctions",
    "articles",
    "question_words",
    "you",
)
_TO_ANOTHER = rf"{any_of('you')}|@"
_SUBJECT, _GOING, _MOUSE = any_of("subjects"), any_of("going"), any_of("mouse")
_ADVICE, _RESIGNED, _CONJUNCTION = any_of("advice"), any_of("resigned"), any_of("conjunctions")
_PHRASE = rf"(?!{any_of('articles')}){any_of('before_direction')} $"
_WITHOUT_SUBJECT = rf"^ ?(?!{any_of('my')})(?:{any_of('going', 'fillers', 'advice')}|$)"
_ARTICLE, _SPOKEN_MARK = any_of("articles"), any_of("spoken_marks")
_ABOUT_THE_BOARD = rf"{any_of('mouse', 'on_the_board', 'goal')}|\b[1-5xz]\b"
_UNMISTAKABLE, _PLACE = any_of("unmistakable_directions"), any_of("places")
_AMBIGUOUS, _SOFTENER = any_of("ambiguous_directions"), any_of("softeners")

_ROW, _COLUMN = (rf"{any_of(name)}[.:]? ?" for name in ("rows", "columns"))
_CELLS = (
    rf"{_ROW}(?P<row>\d\d?)[ ,/]*+{_COLUMN}(?P<column>\d\d?)\b",
    rf"{_COLUMN}(?P<column>\d\d?)[ ,/]*+{_ROW}(?P<row>\d\d?)\b",
    r"\b(?P<row>\d\d?) ?[,/|;] ?(?P<column>\d\d?)\b",
)
_STOP = rf"(?:{any_of('waypoint')} )?(?<!\S)(?P<mark>[1-5z])(?![\w,:/]| \w)|{any_of('goal')}"


class _Clause(NamedTuple):
    """A direction with the rest of its clause, and the text above and below that."""

    way: Direction
    before: str
    word: str
    after: str
    above: Sequence[str]
    below: Sequence[str]
    saying: Saying

    def has(self, pattern: str, *texts: str) -> bool:
        """Whether the pattern is in the texts."""
        return bool(self.saying.vocabulary.pattern(pattern).search(" ".join(texts)))

    def unknown(self, *texts: str) -> list[str]:
        """The words that are no particles, and do not speak of going."""
        vocabulary = self.saying.vocabulary
        words = _WORD.findall(vocabulary.pattern(_KNOWN).sub(" ", unstretched(" ".join(texts))))
        telling = (word for word in words if len(word) > 2 or self.has(_NO_MOVEMENT, word))
        return [word for word in telling if not _way(word, vocabulary)]

    @property
    def around(self) -> str:
        return f"{self.before} {self.after}"

    @property
    def is_all(self) -> bool:
        return not self.above and not self.below

    @property
    def is_ambiguous(self) -> bool:
        return self.has(_AMBIGUOUS, squeezed(self.word))


def way_in(sayings: Sequence[Saying]) -> Direction | None:
    """The one direction of a short post, if its clause says no more than going there.

    3. runter      #links      reeechts      na gut, hoch      links, da ist Platz
    """
    clause = _clause_in(sayings) if 0 < len(sayings) <= _MOST_LINES else None
    if not clause or any(test(clause) for test in (_is_talk, _is_a_noun, _goes_elsewhere)):
        return None
    is_movement = _bears_other_words if clause.unknown(clause.around) else _stands_for_itself
    return clause.way if is_movement(clause) else None


def way_pointed(sayings: Sequence[Saying]) -> Direction | None:
    """The one direction of a post that holds nothing but emoji."""
    text = sayings[0].line.text if len(sayings) == 1 and not sayings[0].core else ""
    ways = {way for emoji, way in POINTING_EMOJI.items() if emoji in text}
    return ways.pop() if len(ways) == 1 and not _WORD.search(text) else None


def _clause_in(sayings: Sequence[Saying]) -> _Clause | None:
    vocabulary, text = sayings[0].vocabulary, "\n".join(each.core for each in sayings)
    if text.count(" ") >= _MOST_WORDS or "http" in text or "www." in text:
        return None
    text = _SPELT_OUT.sub(lambda letters: letters[0][::2], _LETTERS_AND_DIGITS.sub(" ", text))
    text = _HASHTAG.sub(lambda tag: tag[0] if _way(tag[0][1:], vocabulary) else "", text)
    found = [(word, way) for word in _WORD.finditer(text) if (way := _way(word[0], vocabulary))]
    if len({way for _, way in found}) != 1 or "?" in text[found[0][0].end() :]:
        return None
    word, way = found[0]
    *above, before = vocabulary.pattern(_END_BEFORE).split(text[: word.start()])
    after, *below = vocabulary.pattern(_END_AFTER).split(text[word.end() :])
    above, below = [*filter(_WORD.search, above)], [*filter(_WORD.search, below)]
    return _Clause(way, before, word[0], after, above, below, sayings[0])


def _way(word: str, vocabulary: Vocabulary) -> Direction | None:
    """The word's direction, even if it is stretched or glued to the word before: `nachlinks`."""
    return vocabulary.squeezed_directions.get(squeezed(word))


def _is_talk(clause: _Clause) -> bool:
    """Whether the clause describes, denies or advises, or its neighbour does: `Tipp: rechts`."""
    if clause.has(_NO_MOVEMENT, *clause.unknown(clause.around)):
        return True
    for each in (*clause.above[-1:], *clause.below[:1]):
        is_reason = clause.saying.vocabulary.pattern(_CONJUNCTION).match(each)
        if len(each.split()) <= _LONGEST_WARNING and not is_reason and clause.has(_DOUBTING, each):
            return True
    if clause.has(_SUBJECT, clause.around):
        return False
    is_advice = clause.has(_ADVICE, clause.before + clause.word + clause.after)
    is_to_another = clause.has(_TO_ANOTHER, *clause.above, clause.around, *clause.below)
    is_advice = is_advice and not clause.has(_RESIGNED, clause.before)
    return is_to_another or (is_advice and clause.has(_WITHOUT_SUBJECT, clause.before))


def _is_a_noun(clause: _Clause) -> bool:
    """Whether it is `ein Hoch`, `gute Links` or `Mitte-Links`."""
    last = _WORD.findall(clause.before)[-1:]
    is_capital = f" {clause.word.capitalize()}" in clause.saying.line.text
    is_described = clause.unknown(*last) or clause.has(_ARTICLE, *last)
    return bool((is_capital and is_described) or (last and clause.before.endswith("-")))


def _goes_elsewhere(clause: _Clause) -> bool:
    """People also go up and down at home: `ich geh runter, Kaffee kochen`."""
    is_person = clause.has(_SUBJECT, clause.before) and not clause.has(_MOUSE, clause.around)
    has_purpose = len(clause.unknown(*clause.below[:1])) > 1  # One word is a signature.
    is_in_the_game = clause.has(_ABOUT_THE_BOARD, *clause.below) or clause.has(
        _PHRASE, clause.before
    )
    return clause.way in _VERTICAL and is_person and has_purpose and not is_in_the_game


def _stands_for_itself(clause: _Clause) -> bool:
    """Whether a direction among mere particles is a movement, unlike `I left` or `ok, right`."""
    before, is_about_board = clause.before, clause.has(_ABOUT_THE_BOARD, *clause.below)
    if clause.has(_GOING, clause.around) or clause.has(f"{_PHRASE}|{_SPOKEN_MARK}", before):
        return True
    if clause.is_ambiguous:
        is_decorated = bool(before[-1:].strip())
        is_bare = not _WORD.search(clause.around)
        return (is_decorated or is_bare) and (clause.is_all or is_about_board)
    is_a_place = clause.has(_PLACE, clause.word) and clause.below and not is_about_board
    return not clause.has(_SUBJECT, before) and not is_a_place


def _bears_other_words(clause: _Clause) -> bool:
    """Whether the direction is a movement whatever its unknown neighbours mean."""
    before, after, typed = clause.before, clause.after, clause.saying.line.text
    ends_clause = not clause.unknown(after) or clause.has(_ABOUT_THE_BOARD, after)
    if ends_clause and (typed[0] == "*" or clause.has(_MOUSE, *clause.above, before)):
        return True  # Role play, or a story.
    if ends_clause and clause.has(_PHRASE, before):  # But not `viel Luft nach oben`.
        has_verb = clause.has(f"{_GOING}|{_SUBJECT}", before.rstrip().rpartition(" ")[0], after)
        return clause.way not in _VERTICAL or has_verb or typed.islower()
    if clause.is_ambiguous or clause.has(_PLACE, clause.word):
        return False
    is_stretched = clause.word not in clause.saying.vocabulary.bare_directions
    return is_stretched or _is_a_short_phrase(clause, len(clause.unknown(clause.around)))


def _is_a_short_phrase(clause: _Clause, unknown: int) -> bool:
    """`go left little guy`, `runter sagt Oma`, `ich wag mich mal hoch`, `links natürlich`."""
    before, after, is_first = clause.before, clause.after, not _WORD.search(clause.before)
    if unknown > 2:
        return False
    if clause.has(_GOING, before) and not clause.unknown(before):
        return clause.way not in _VERTICAL
    if clause.has(_ARTICLE, clause.around):
        return False
    if clause.has(_SUBJECT, before):
        goes = clause.has(_GOING, before) and clause.has(_UNMISTAKABLE, clause.word)
        return (goes or clause.has(_SOFTENER, before)) and not clause.unknown(after)
    words = len(_WORD.findall(clause.around))
    if clause.has(_UNMISTAKABLE, clause.word):
        return (clause.is_all and (unknown == 1 or words == 2)) or (is_first and words == 1)
    return is_first and clause.is_all and (words == 1 or clause.has(_GOING, *after.split()[:1]))


def says_only_going(text: str, vocabulary: Vocabulary) -> bool:
    return not vocabulary.pattern(_KNOWN).sub(" ", text).strip("-.,:;!() ")


def cell_in(sayings: Sequence[Saying]) -> Cell | None:
    """The cell that the post names, if it says no more than that its writer goes there."""
    found = next(filter(None, (_only(each, sayings) for each in _CELLS)), None)
    return Cell(int(found["row"]), int(found["column"])) if found else None


def stop_in(sayings: Sequence[Saying]) -> str:
    """Like `cell_in`, for the mark of a waypoint or the goal."""
    found = _only(_STOP, sayings)
    return (found["mark"] or GOAL).upper() if found else ""


def _only(pattern: str, sayings: Sequence[Saying]) -> re.Match[str] | None:
    if len(sayings) != 1:
        return None
    text, vocabulary = _LETTERS_AND_DIGITS.sub(" ", sayings[0].core), sayings[0].vocabulary
    if not (found := vocabulary.pattern(pattern).search(text)):
        return None
    rest = f"{text[: found.start()]} {text[found.end() :]}"
    return found if says_only_going(rest, vocabulary) else None
