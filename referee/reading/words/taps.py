"""What a tap-to-move mail means, whatever is typed around its word."""

import re
from dataclasses import replace

from referee.commands import Command
from referee.game import Direction
from referee.posts import Post
from referee.reading.codes import tapped_in
from referee.reading.content import PostContent, Word
from referee.reading.doubts import Certainty
from referee.reading.subjects import has_prefix
from referee.reading.words.vocabulary import Vocabulary, plain

_MARKED_WORD = re.compile(r" ?!(\w+)")
_ACTIONS: dict[str | None, Direction | Command] = {
    action.name.lower(): action for kind in (Direction, Command) for action in kind
}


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
            return replace(content, words=words, doubts_step=False)
        case Command():
            commands = tuple(dict.fromkeys((action, *content.commands)))
            return replace(content, commands=commands, did_you_mean=None)
    return content


def _without_known_words(chat: str, vocabulary: Vocabulary) -> str:
    known = vocabulary.spellings
    return _MARKED_WORD.sub(lambda word: "" if plain(word[1]) in known else word[0], chat).strip()
