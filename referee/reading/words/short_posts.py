"""Finds the step that a short post may mean although it holds no step word.

It goes by the shape of the text. What it finds is only ever asked back.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.game import Cell, Direction
from referee.game.board import GOAL
from referee.reading.words.sayings import Saying
from referee.reading.words.vocabulary import ARROWS, Vocabulary, any_of, squeezed, unstretched

_MOST_LINES, _MOST_WORDS = 3, 16
_LONGEST_WARNING = 4
_VERTICAL = (Direction.UP, Direction.DOWN)

_WORD = re.compile(r"[^\W\d]+(?:'[^\W\d]+)?")
_SPELT_OUT = re.compile(r"\b[^\W\d](?:[ .-][^\W\d]\b){3,}")
_LETTERS_AND_DIGITS = re.compile(r"(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])")
_INTERJECTION = r"\b(?!you\b)(?:[aeiouhjmy]{2,6}|erm*)\b"
_KNOWN = (
    rf"{any_of('going', 'fillers', 'subjects', 'before_direction', 'after_direction')}"
    rf"|{any_of('spoken_marks')}|{_INTERJECTION}"
)
_CLAUSE_END = rf"[,;:.!()\n={''.join(ARROWS)}]|(?:^| )-(?: |$)"
_END_BEFORE = rf"{_CLAUSE_END}|(?={any_of('and')})"
_END_AFTER = rf"{_CLAUSE_END}|(?!{any_of('and')})(?={any_of('conjunctions')})"
_DOUBTING = any_of("denials", "suppositions")
_NO_MOVEMENT = (
    rf"{_DOUBTING}|{any_of('states', 'explanations', 'conjunctions', 'articles', 'question_words')}"
)
_TO_ANOTHER = rf"{any_of('you')}|@|https?:|www\.|\?"
_SUBJECT, _GOING, _MOUSE = any_of("subjects"), any_of("going"), any_of("mouse")
_GOING_THERE = rf"{_GOING} $"
_ADVICE, _CONJUNCTION = any_of("advice"), any_of("conjunctions")
_PHRASE = rf"(?!{any_of('articles')}){any_of('before_direction')} $"
_NO_NAME = rf"^ ?(?:{any_of('going', 'fillers', 'advice')}|$)"
_ARTICLE, _SPOKEN_MARK = any_of("articles"), any_of("spoken_marks")
_UNMISTAKABLE = any_of("unmistakable_directions")
_ABOUT_THE_BOARD = rf"{any_of('mouse', 'on_the_board', 'goal')}|\b[1-5xz]\b"
_AMBIGUOUS, _PLACE = any_of("ambiguous_directions"), any_of("places")

_ROW, _COLUMN = (rf"{any_of(name)}[.:]? ?" for name in ("rows", "columns"))
_CELLS = (
    rf"{_ROW}(?P<row>\d\d?)[ ,/]*+{_COLUMN}(?P<column>\d\d?)\b",
    rf"{_COLUMN}(?P<column>\d\d?)[ ,/]*+{_ROW}(?P<row>\d\d?)\b",
    r"\b(?P<row>\d\d?) ?[,/|;] ?(?P<column>\d\d?)\b",
)
_STOP = rf"(?:{any_of('waypoint')} )?(?<!\S)(?P<mark>[1-5z])(?![\w,:/]| \w)|{any_of('goal')}"


def way_in(sayings: Sequence[Saying]) -> Direction | None:
    """The one direction of a short post, if its clause says no more than going there.

    3. runter      #links      reeechts      na gut, hoch      links, da ist Platz
    """
    if not 0 < len(sayings) <= _MOST_LINES:
        return None
    vocabulary, text = sayings[0].vocabulary, "\n".join(each.core for each in sayings)
    if text.count(" ") >= _MOST_WORDS or vocabulary.pattern(_TO_ANOTHER).search(text):
        return None
    text = _SPELT_OUT.sub(lambda letters: letters[0][::2], text)
    found = [(word, way) for word in _WORD.finditer(text) if (way := _way(word[0], vocabulary))]
    if len({way for _, way in found}) != 1:
        return None
    word, way = found[0]
    *above, before = vocabulary.pattern(_END_BEFORE).split(text[: word.start()])
    after, *below = vocabulary.pattern(_END_AFTER).split(text[word.end() :])
    above, below = [*filter(_WORD.search, above)], [*filter(_WORD.search, below)]
    if any(_is_a_warning(clause, vocabulary) for clause in (*above[-1:], *below[:1])):
        return None
    clause = _Clause(before, word[0], after, " ".join(above), " ".join(below), sayings[0])
    return (
        way if _is_movement(clause) and not (way in _VERTICAL and _goes_elsewhere(clause)) else None
    )


class _Clause(NamedTuple):
    """The direction with the rest of its clause, and the text above and below that."""

    before: str
    word: str
    after: str
    above: str
    below: str
    saying: Saying

    def has(self, pattern: str, text: str | None = None) -> bool:
        """Whether the pattern is in the text, by default the clause without its direction."""
        around = f"{self.before} {self.after}" if text is None else text
        return bool(self.saying.vocabulary.pattern(pattern).search(around))

    def unknown(self, text: str) -> list[str]:
        """The words that are no particles, and do not speak of going."""
        vocabulary = self.saying.vocabulary
        words = _WORD.findall(vocabulary.pattern(_KNOWN).sub(" ", unstretched(text)))
        return [word for word in words if word[1:] and not _way(word, vocabulary)]


def _way(word: str, vocabulary: Vocabulary) -> Direction | None:
    """The word's direction, even if it is stretched or glued to the word before: `nachlinks`."""
    return vocabulary.squeezed_directions.get(squeezed(word))


def _is_a_warning(clause: str, vocabulary: Vocabulary) -> bool:
    """Whether a neighbouring clause makes a tip or a joke of the direction: `Tipp: rechts`."""
    is_short = len(clause.split()) <= _LONGEST_WARNING
    is_reason = vocabulary.pattern(_CONJUNCTION).match(clause)
    return is_short and not is_reason and bool(vocabulary.pattern(_DOUBTING).search(clause))


def _goes_elsewhere(clause: _Clause) -> bool:
    """People also go up and down at home: `ich geh runter, Kaffee kochen`."""
    is_person = clause.has(_SUBJECT, clause.before) and not clause.has(_MOUSE)
    has_purpose = len(clause.unknown(clause.below)) > 1  # One word is a signature.
    return is_person and has_purpose and not clause.has(_ABOUT_THE_BOARD, clause.below)


def _is_movement(clause: _Clause) -> bool:
    """Whether the clause tells of going that way, and neither advises nor describes."""
    before, word, after = clause.before, clause.word, clause.after
    unknown = clause.unknown(f"{before} {after}")
    is_advice = clause.has(_ADVICE, before + word + after) and not clause.has(_SUBJECT)
    if clause.has(_NO_MOVEMENT, " ".join(unknown)) or (is_advice and clause.has(_NO_NAME, before)):
        return False
    if _is_a_noun(clause):
        return False
    if unknown:
        return _bears_other_words(clause, len(unknown))
    if clause.has(_GOING) or clause.has(_PHRASE, before) or clause.has(_SPOKEN_MARK, before):
        return True
    if clause.has(_AMBIGUOUS, squeezed(word)):
        is_all = not clause.above and not clause.below
        is_stressed = word != unstretched(word) and not before.strip()
        return (
            is_all and not is_stressed and (bool(before[-1:].strip()) or not clause.has(r"[a-z]"))
        )
    is_a_place = (
        clause.has(_PLACE, word) and clause.below and not clause.has(_ABOUT_THE_BOARD, clause.below)
    )
    return not clause.has(_SUBJECT, before) and not is_a_place


def _is_a_noun(clause: _Clause) -> bool:
    """Whether the word has a capital letter behind another word: `ein Hoch`, `gute Links`."""
    last = _WORD.findall(clause.before)[-1:]
    is_capital = f" {clause.word.capitalize()}" in clause.saying.line.text
    return (
        is_capital and bool(last) and bool(clause.unknown(last[0]) or clause.has(_ARTICLE, last[0]))
    )


def _bears_other_words(clause: _Clause, count: int) -> bool:
    """Whether the direction is a movement whatever its so many unknown neighbours mean."""
    before, word, typed = clause.before, clause.word, clause.saying.line.text
    ends_clause = not clause.unknown(clause.after) or clause.has(_ABOUT_THE_BOARD, clause.after)
    if before.endswith("-"):
        return False
    if ends_clause and (
        typed[0] == "*" or clause.has(_MOUSE, f"{clause.above} {before}")
    ):  # Role play, or a story.
        return True
    if ends_clause and clause.has(_PHRASE, before):  # But not `viel Luft nach oben`.
        is_vertical = _way(word, clause.saying.vocabulary) in _VERTICAL
        has_verb = clause.has(_GOING, f"{before.rstrip().rpartition(' ')[0]} {clause.after}")
        return not is_vertical or has_verb or clause.has(_SUBJECT) or typed.islower()
    if clause.has(_AMBIGUOUS, squeezed(word)):
        return False
    if word not in clause.saying.vocabulary.bare_directions:  # It is stretched.
        return True
    if clause.has(_GOING_THERE, before) and not clause.unknown(before) and count < 3:
        return _way(word, clause.saying.vocabulary) not in _VERTICAL  # `go left little guy`
    is_sentence = clause.has(_ARTICLE) or clause.has(_SUBJECT, before)
    if count > 1 or clause.above or clause.below or clause.has(_PLACE, word):
        return False
    if clause.has(_UNMISTAKABLE, word):
        return not is_sentence or (clause.has(_GOING) and ends_clause)
    return not _WORD.search(before) and len(_WORD.findall(clause.after)) == 1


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
