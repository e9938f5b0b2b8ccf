"""Sums up what a player says: in their own lines, in a mail's subject, and by a button."""

import re
from collections.abc import Sequence
from dataclasses import replace

from referee.commands import Command, Trait
from referee.game import Direction
from referee.names import chosen_name
from referee.posts import Post
from referee.reading.codes import tapped_in, without_codes
from referee.reading.content import MAX_CHAT, PostContent, Word
from referee.reading.doubts import Certainty, Doubt
from referee.reading.lines import Line
from referee.reading.quotes.phrases import phrase_of
from referee.reading.quotes.repeats import AnsweredMail
from referee.reading.subjects import has_prefix, without_prefixes
from referee.reading.words import short_posts, steps, talk
from referee.reading.words.commands import commands_in, nearest
from referee.reading.words.sayings import Saying, sayings_in
from referee.reading.words.steps import word_at_end
from referee.reading.words.vocabulary import Vocabulary, any_marked, any_of, plain

_MOST_LINES = 200
"""Of a longer text, so many lines are read at its start and as many at its end."""

_BOARD, _PRESENTING = any_of("boards"), any_of("presenting")
_THUMB_UP = re.compile(r"\N{THUMBS UP SIGN}|:(?:\+1|thumbs?up):")
_TAKES_TEXT = any_marked(*(command for command in Command if command.has(Trait.TAKES_TEXT)))
_WITH_TEXT = rf"(?i)(?P<commands>(?:!\w+[ ,]+){{0,3}}?! ?(?P<last>{_TAKES_TEXT}))[:,]?(?P<text>.*)"
_BEGINS_MARKED = re.compile(r"""["']?! ?[^\W\d]""")
_MARKED = re.compile(r"""[*_`"„“”]*! ?(\w+)[*_`"“”]*[,.;:]?""")

_MARKED_WORD = re.compile(r" ?!(\w+)")
_ACTIONS: dict[str | None, Direction | Command] = {
    action.name.lower(): action for kind in (Direction, Command) for action in kind
}


def said_in(
    lines: Sequence[Line],
    vocabulary: Vocabulary,
    *,
    subject: str = "",
    writer: str = "",
    referee: str | None = None,
) -> PostContent:
    """The words, commands, questions and chat in a player's own lines, none of which is empty."""
    if len(lines) > 2 * _MOST_LINES:
        lines = [*lines[:_MOST_LINES], *lines[-_MOST_LINES:]]
    lines, texts = _without_texts(lines, vocabulary)
    sayings = _unless_framed(list(sayings_in(lines, vocabulary, writer, referee)))
    spoken = [saying for saying in sayings if saying.core]
    has_prose = any(not saying.line.in_code for saying in spoken)
    called = [
        commands_in(each, is_all=len(spoken) == 1, is_example=_is_example(each, has_prose))
        for each in spoken
    ]
    pairs = list(zip(spoken, called, strict=True))
    rest = [replace(saying, core=call.rest) for saying, call in pairs if call.rest]
    words, alone = steps.steps_in(rest, beside_commands=any(c.commands for c in called))
    if pointed := short_posts.way_pointed(sayings):
        words = (Word(pointed, Doubt.MENTIONED),)
    used = {id(saying.line) for saying, call in pairs if not call.rest}
    if any(word.certainty > Certainty.POSSIBLE for word in words):
        used |= {id(saying.line) for saying in alone}
    other = [each for each in rest if id(each.line) not in used and not each.in_signature]
    text = " ".join(each.core for each in other)
    options = [option for call in called for option in call.options]
    unclear = next((call.unclear for call in called if call.unclear), None)
    suggestion = nearest(unclear, vocabulary) if unclear else None
    asks_how = talk.asks_how(other)
    chat = "\n".join(filter(None, (_chat_in(s) for s in sayings if id(s.line) not in used)))
    given = [texts[id(s.line)] for s, call in pairs if call.commands and id(s.line) in texts]
    has_thumb = not spoken and any(_THUMB_UP.search(line.text) for line in lines)
    return PostContent(
        words=words,
        named_cell=short_posts.cell_in(other),
        named_stop=short_posts.stop_in(other),
        doubts_step=steps.doubts_a_step(other),
        commands=tuple(dict.fromkeys(command for call in called for command in call.commands)),
        difficulty=next(filter(None, map(vocabulary.difficulties.get, options)), None),
        size=next(filter(None, map(vocabulary.sizes.get, options)), None),
        steps=next((call.steps for call in called if call.steps is not None), None),
        did_you_mean=suggestion,
        suggested=vocabulary.meaning(suggestion) if suggestion else None,
        has_marked_word=any(_BEGINS_MARKED.match(each.core) for each in spoken),
        agrees=has_thumb or talk.agrees(text, vocabulary, has_step=bool(words)),
        said=" ".join(text for command, text in given if command is Command.SAY and text)[
            :MAX_CHAT
        ],
        name=next((chosen_name(text) for command, text in given if command is Command.NAME), ""),
        addresses_referee=any(each.addressed and not each.in_signature for each in sayings),
        asks_how=asks_how,
        asks=asks_how or talk.asks(other),
        wants_no_mail=talk.wants_no_mail(text, vocabulary),
        names_game=talk.names_game(f"{plain(subject[:300])} {text}", vocabulary, asks=asks_how),
        presents_board=any(map(_presents_board, sayings)),
        chat=chat[:MAX_CHAT],
        has_chat=bool(other),
    )


def _without_texts(
    lines: Sequence[Line], vocabulary: Vocabulary
) -> tuple[list[Line], dict[int, tuple[Command | None, str]]]:
    """Cuts what follows `!say` or `!name` off its line, since it holds no step.

    Returns the lines, and each command with its text by the `id` of its line.
    """
    kept, texts = [], {}
    for line in lines:
        if found := vocabulary.pattern(_WITH_TEXT).match(line.text[:MAX_CHAT]):
            kept.append(replace(line, text=found["commands"]))
            command = vocabulary.commands.get(plain(found["last"]))
            texts[id(kept[-1])] = command, Line(found["text"]).plain
        else:
            kept.append(line)
    return kept, texts


def _unless_framed(sayings: list[Saying]) -> list[Saying]:
    """Lessens the doubt on a repeat that follows "My move:" or precedes the writer's sign-off."""
    last = sayings[-1] if sayings else None
    is_signed = bool(last and not last.core and not last.line.doubt)
    return [
        replace(each, line=replace(each.line, doubt=Doubt.BARE_WORD))
        if each.line.doubt and (is_signed or (each.announced and not each.announced_in_line))
        else each
        for each in sayings
    ]


def _is_example(saying: Saying, has_prose: bool) -> bool:
    line = saying.line
    return saying.continues or line.doubt is Doubt.QUOTED_WORD or (line.in_code and has_prose)


def _presents_board(saying: Saying) -> bool:
    vocabulary = saying.vocabulary
    if not (board := vocabulary.pattern(_BOARD).search(saying.core)):
        return saying.announced and not saying.addressed
    return (
        bool(vocabulary.pattern(_PRESENTING).search(saying.core))
        or saying.core.rstrip(":") == board[0]
    )


def _chat_in(saying: Saying) -> str:
    """The line as it was typed, without a `!word` that begins it. A mere "My move:" is no chat."""
    if saying.in_signature or (saying.announced and not saying.core):
        return ""
    text = saying.line.text[:MAX_CHAT]
    marked = _MARKED.match(text)
    is_known = marked and plain(marked[1]) in saying.vocabulary.spellings
    return text[marked.end() :].strip() if marked and is_known else text


def with_subject(
    content: PostContent, subject: str, vocabulary: Vocabulary, answered: AnsweredMail | None
) -> PostContent:
    """Adds the word or command in the subject of a mail that says nothing else.

    An answer inherits its subject: there a command is void, and an old word only possible.
    """
    is_empty = not (content.has_chat or content.words or content.commands)
    if "!" not in subject:
        way = is_empty and steps.word_of_line(subject, vocabulary, may_be_bare=True)
        return replace(content, subject_word=Word(way, Doubt.MENTIONED)) if way else content
    subject = without_codes(subject)
    text = without_prefixes(subject)
    is_answer = has_prefix(subject)
    if direction := word_at_end(text, vocabulary):
        phrase = phrase_of(f"subject {direction.name}")
        is_old = phrase in ((answered and answered.quoted) or ()) or (is_answer and text[0] == "!")
        word = Word(direction, Doubt.MENTIONED if is_old else Doubt.BARE_WORD)
        noted = (*content.quoted_phrases, phrase)
        return replace(content, subject_word=word if is_empty else None, quoted_phrases=noted)
    if is_answer or not is_empty or not text:
        return content
    said = said_in([Line(text)], vocabulary)
    return replace(
        content,
        commands=said.commands,
        difficulty=said.difficulty,
        size=said.size,
        said=said.said,
        name=said.name,
        has_marked_word=said.has_marked_word,
    )


def with_code_in_subject(content: PostContent, post: Post) -> PostContent:
    """Adds the subject's code. It is no tap in an answer, which only inherits the subject."""
    if content.tap or not (code := tapped_in(post.subject)):
        return content
    if code.action and not post.reply_to and not content.boards and not has_prefix(post.subject):
        return replace(content, tap=code)
    return replace(content, codes=(*content.codes, replace(code, action=None)))


def with_tap(content: PostContent, vocabulary: Vocabulary) -> PostContent:
    """Adds the button's step or command. Other words count only if typed in place of its own."""
    if not content.tap:
        return content
    typed = [word for word in content.words if word.certainty > Certainty.POSSIBLE]
    marked = map(plain, _MARKED_WORD.findall(content.chat))
    named = [vocabulary.directions[name] for name in marked if name in vocabulary.directions]
    named += [word.direction for word in content.words]
    action = _ACTIONS.get(content.tap.action)
    # In the codes of release 1.0 the word alone gives the direction.
    if not action and not content.boards and named and len(typed) < 2:
        action = named[-1]
    if action:
        content = replace(content, chat=_without_known_words(content.chat, vocabulary))
    match action:
        case Direction():
            words = (Word(action), *(() if action in named else typed))
            return replace(content, words=words, doubts_step=False, has_marked_word=True)
        case Command():
            commands = tuple(dict.fromkeys((action, *content.commands)))
            return replace(content, commands=commands, did_you_mean=None, has_marked_word=True)
    return content


def _without_known_words(chat: str, vocabulary: Vocabulary) -> str:
    known = vocabulary.spellings
    return _MARKED_WORD.sub(lambda word: "" if plain(word[1]) in known else word[0], chat).strip()
