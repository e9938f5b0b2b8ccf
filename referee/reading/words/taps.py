"""What a tap-to-move mail means, whatever is typed around its word."""

import re
from dataclasses import replace

from referee.game import Direction
from referee.posts import Post
from referee.reading.content import Command, Link, PostContent, Word
from referee.reading.doubts import Certainty
from referee.reading.words.vocabulary import COMMANDS, DIRECTIONS, plain

_MARKED = re.compile(r" ?!(\w+)")


def with_tap(content: PostContent, post: Post) -> PostContent:
    """With the code's step or command. Other words count only if typed in place of its own."""
    if not (link := content.link or _link_in_subject(post, content)):
        return content
    typed = [word for word in content.words if word.certainty > Certainty.POSSIBLE]
    named = [
        DIRECTIONS[name] for name in map(plain, _MARKED.findall(content.chat)) if name in DIRECTIONS
    ]
    named += [word.direction for word in content.words]
    action = link.action
    # In the codes of release 1.0 the word alone gives the direction.
    if not action and content.link and not content.boards and named and len(typed) < 2:
        action = named[-1]
    chat = _MARKED.sub(_unless_known, content.chat).strip() if action else content.chat
    content = replace(content, link=link, chat=chat)
    match action:
        case Direction():
            words = (Word(action), *(() if action in named else typed))
            return replace(content, words=words, doubts_step=False)
        case Command():
            commands = tuple(dict.fromkeys((action, *content.commands)))
            return replace(content, commands=commands, did_you_mean=None)
    return content


def _link_in_subject(post: Post, content: PostContent) -> Link | None:
    """The subject's code. Its action is void in an answer, which only inherits the subject."""
    link = Link.find(post.subject)
    return replace(link, action=None) if link and (post.reply_to or content.boards) else link


def _unless_known(marked: re.Match[str]) -> str:
    name = plain(marked[1])
    return "" if name in DIRECTIONS or name in COMMANDS else marked[0]
