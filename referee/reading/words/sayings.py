"""Takes greetings, the referee's name and sign-offs off each line, which leaves what it says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from referee.reading.lines import Line
from referee.reading.words.vocabulary import Vocabulary, any_marked, any_of, either, plain

_LONGEST = 600
"""Of a longer line, only so many characters are looked at."""
_WRAPPED = range(56, 81)
"""The lengths at which mail programs break a line."""

_NO_NAME = rf"{any_marked('directions', 'help')}|{any_of('going', 'denials', 'suppositions')}"
_NAME = rf"(?!{_NO_NAME})@?[^\W\d][\w'-]*+\.?"
_PAUSE = r"(?:[ ,.:;]|!(?![^\W\d])|-(?!-?>))*+"
_TO_ALL = rf"(?:,? {any_of('everybody')})*+"
_GREETED = rf"(?: {_NAME}{_TO_ALL}){{1,2}}(?= ?[^\w ?']|$)"
_GREETING = (
    rf"(?:(?:{any_of('greetings')}{_TO_ALL}(?:{_GREETED})?"
    rf"|{any_of('half_greetings')}{_TO_ALL}(?:{_GREETED}|(?= ?[,.!:]|$))){_PAUSE})+"
)
"""`hallo ole und eva!`, `morgen zusammen,`"""
_SIGNED = rf"(?:{_PAUSE}(?:(?:{any_of('before_name')}|&) )*+{_NAME}){{0,3}}{_PAUSE}"
_SIGN_OFF = (
    rf"(?:(?:{any_of('courtesies')}{_PAUSE}(?:(?:{any_of('and')}|&) )?)?"
    rf"(?P<final>{any_of('sign_offs')})"
    rf"|{any_of('courtesies')})(?P<name>{_SIGNED})$"
)
"""`liebe gruesse von oma`, `danke!`. Only a `final` one begins a signature."""
_POSTSCRIPT = rf"{any_of('postscripts')}{_PAUSE}"
_MY_MOVE = (
    rf"{any_of('my')}(?: \w+)? {any_of('move')}(?: (?!{any_of('states')})\w+){{0,2}} ?[:=]"
    rf"|{any_of('announcements')}(?: \d+)?(?= ?[!.,-]| |$)"
)
_ANNOUNCEMENT = (
    rf"(?:(?:{any_of('fillers', 'subjects', 'before_announcement')},? ){{0,3}}?(?:{_MY_MOVE})"
    rf"|(?:{any_of('fillers', 'subjects')},? )*+{any_of('going')}"
    rf"(?: {any_of('going', 'fillers', 'subjects', 'before_direction')}| \d+)*+ ?:){_PAUSE}"
)
"""`hier kommt mein zug`, `mein heutiger zug:`, `dann ziehe ich:`"""
_LATE_ANNOUNCEMENT = rf"(?i)(?<=[.!?,] )(?:{_MY_MOVE})"
_STEP_FOLLOWS = rf"[^\w ]|(?:{any_of('before_direction')} )*+{any_marked('directions')}|$"
_SPOKEN_TO = (
    rf"{_STEP_FOLLOWS}|{any_of('speaking_to')}"
    rf"|(?:{any_of('states')}|\w+t) {any_of('subjects', 'you', 'after_verb')}"
    rf"|{any_marked('commands')}\W*$|.*\?"
)
_SUPPOSING, _MY = any_of("suppositions"), any_of("my")
_TITLE = rf"(?:{any_of('titles')} )?"
_BEFORE_REFEREE = (
    rf"(?!{any_of('before_name')})"
    rf"{any_of('greetings', 'half_greetings', 'courtesies', 'calling')},?{_TO_ALL} "
)
_COMMAND_LINE = re.compile(r"\W{0,3}!\w")
_BULLET = re.compile(r"(?:[-•(\[]|#+ ) ?(?=!\w)")
_SENTENCE = re.compile(r"(?:[^.?!]|[.!](?=\w))+[.?!]*")
_SAYS_SOMETHING = re.compile(r"[^-.,;:!?()=~+#\"' ]")


@dataclass(frozen=True)
class Saying:
    """One line that a player wrote, and what is left of it without courtesies."""

    line: Line
    vocabulary: Vocabulary
    core: str
    """In plain form. Empty if the line is mere courtesy."""
    addressed: bool = False
    """It speaks to the referee."""
    announced: bool = False
    """It, or the line above, begins with "My move:" or with the referee's name."""
    announced_in_line: bool = False
    """The line itself does."""
    continues: bool = False
    """The line above may have been wrapped in mid-sentence."""
    in_signature: bool = False
    """It stands below a sign-off and its name, and no line with a `!word` follows."""

    @property
    def sentences(self) -> list[str]:
        return [sentence.strip() for sentence in _SENTENCE.findall(self.core)]


class _Naming(NamedTuple):
    """The referee's name at the start of a line, and where else the referee is spoken to."""

    at_start: re.Pattern[str]
    elsewhere: re.Pattern[str]


def sayings_in(
    lines: Sequence[Line], vocabulary: Vocabulary, writer: str, referee: str | None
) -> Iterator[Saying]:
    """Yields each line's saying. `writer` names the author, and `referee` our own account."""
    names = set(re.findall(r"\w\w+", plain(writer)))
    above: Saying | None = None
    has_spoken = is_signed = lacks_name = False
    lines, naming = list(_parted(lines, vocabulary)), _naming(referee, vocabulary)
    last_command = max(
        (n for n, line in enumerate(lines) if _COMMAND_LINE.match(line.text)), default=0
    )
    for number, line in enumerate(lines):
        text = plain(line.text[:_LONGEST])
        if bullet := _BULLET.match(text):
            text = text[bullet.end() :].rstrip(")]")
        if postscript := vocabulary.pattern(_POSTSCRIPT).match(text):
            text, is_signed = text[postscript.end() :], False
        saying = _opened(line, text, naming, vocabulary)
        core, sign_off = saying.core, vocabulary.pattern(_SIGN_OFF).search(saying.core)
        is_name = _is_name(core, names, vocabulary) or (
            lacks_name and bool(vocabulary.pattern(_SIGNED).fullmatch(core))
        )
        if sign_off:
            core = core[: sign_off.start()].rstrip(" ,;-")
        saying = replace(
            saying,
            core=core if _SAYS_SOMETHING.search(core) and not is_name else "",
            announced=saying.announced or bool(above and above.announced and not above.core),
            continues=bool(above and above.core and _is_wrapped(above.line, line)),
            in_signature=is_signed and not is_name,
        )
        yield saying
        above, has_spoken = saying, has_spoken or bool(saying.core)
        lacks_name = bool(sign_off and has_spoken and not sign_off["name"].strip(" ,.!"))
        is_final = sign_off and sign_off["final"] and (not core[-1:].isalpha() or core[0] == "!")
        is_signed |= bool(has_spoken and is_final and number >= last_command)


def _parted(lines: Sequence[Line], vocabulary: Vocabulary) -> Iterator[Line]:
    """The lines, with a break before a "My move:" that follows another sentence."""
    for line in lines:
        late = vocabulary.pattern(_LATE_ANNOUNCEMENT).search(line.text[:_LONGEST])
        if late and ":" in late[0]:
            yield replace(line, text=line.text[: late.start()].rstrip())
            yield replace(line, text=line.text[late.start() :], gap=1)
        else:
            yield line


def _opened(line: Line, text: str, naming: _Naming, vocabulary: Vocabulary) -> Saying:
    """The line without the greeting, the referee's name and the announcement that begin it."""
    at_start, elsewhere = naming
    addressed = bool(elsewhere.search(text))
    if greeting := vocabulary.pattern(_GREETING).match(text):
        text = text[greeting.end() :]
    name = at_start.match(text)
    if name and (name["sure"] or vocabulary.pattern(_SPOKEN_TO).match(text, name.end())):
        text, addressed = text[name.end() :], True
    announcement = vocabulary.pattern(_ANNOUNCEMENT).match(text)
    if (
        announcement
        and vocabulary.pattern(_SUPPOSING).search(announcement[0])
        and not vocabulary.pattern(_MY).search(announcement[0])
    ):
        announcement = None  # "So geht das:" introduces an example.
    if announcement and (
        ":" in announcement[0] or vocabulary.pattern(_STEP_FOLLOWS).match(text, announcement.end())
    ):
        return Saying(
            line,
            vocabulary,
            text[announcement.end() :],
            addressed,
            announced=True,
            announced_in_line=True,
        )
    return Saying(
        line,
        vocabulary,
        text,
        addressed,
        announced=addressed and bool(name or greeting),
        announced_in_line=addressed and bool(name),
    )


def _naming(account: str | None, vocabulary: Vocabulary) -> _Naming:
    words = (*vocabulary.commands, *vocabulary.directions)
    own = [account] if account and plain(account) not in words else []
    name = rf"(?:{any_of('referee')}(?:-?bot)?|{either(own)})"
    mention = rf'@[ "]?{name}"?'
    at_start = rf"{_TITLE}(?:(?P<sure>{mention}|{name}(?= ?[,:!]))|{name}(?![-\w])){_PAUSE}"
    called = rf"(?:{_BEFORE_REFEREE}|(?<![\w.])@ ?){name}(?!-)"
    apart = rf"[,.?!] {_TITLE}{name} ?(?:[,:?!]|\.?$)|\b(?!{any_of('articles')})\w+ {name} ?\?"
    apart += rf"|^(?:(?!{any_of('articles')})\w+ ){{1,2}}{name},"
    return _Naming(vocabulary.pattern(at_start), vocabulary.pattern(f"{called}|{apart}"))


def _is_name(text: str, names: set[str], vocabulary: Vocabulary) -> bool:
    """Whether the line is only the writer's name, perhaps with initials."""
    words = [word for word in re.findall(r"[^-.,() ]+", text) if word[1:] or not word.isalpha()]
    return (
        bool(words) and names.issuperset(words) and vocabulary.directions.keys().isdisjoint(words)
    )


def _is_wrapped(above: Line, line: Line) -> bool:
    unfinished = above.text[-1].isalpha() or above.text[-1] == ","
    return unfinished and not line.gap and len(above.text) in _WRAPPED
