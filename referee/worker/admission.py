"""Who is heard, and how much work and room a post gets. It is decided before the work is done."""

from referee.commands import Command, Trait
from referee.matching.context import PlayerPost
from referee.matching.fingerprints import nearest_first
from referee.matching.which_game import is_fresh, shows_running_game
from referee.posts import Origin, Post
from referee.reading.content import PostContent
from referee.threads.thread import Account, Thread
from referee.worker.context import FeedContext

_LONGEST_UNHEARD, _LONGEST_KEPT = 200_000, 1_000_000
"""In characters."""


def objection(feed: FeedContext, post: Post, author: Account) -> str | None:
    """Why the post is not heard, by its headers alone."""
    if post.origin is not Origin.PERSON:
        return f"it is a {post.origin}'s"
    if not feed.settings.may_play(author):
        return "its author is blocked, or not among the players"
    return feed.audience.objection(post)


def is_worth_a_fingerprint(unheard: Post) -> bool:
    return unheard.origin is not Origin.ROBOT and _length(unheard) <= _LONGEST_UNHEARD


def is_worth_keeping(post: Post) -> bool:
    return _length(post) <= _LONGEST_KEPT


def needs_solver(post: PlayerPost, thread: Thread | None) -> bool:
    """Whether it asks for a check, a take-back or a new game in a known thread."""
    content = post.content
    if Command.CHECK in content.commands:
        return True
    if not thread or post.moderator:
        return False
    if any(command.has(Trait.SOLVES) for command in content.commands):
        return True
    if not content.boards or not thread.state.takes_new_board:
        return False
    typed = nearest_first(content.boards)[0]
    return is_fresh(typed) or not shows_running_game(PostContent((typed,)), thread.state)


def only_stop(content: PostContent) -> PostContent:
    """What is left of a post that would need the solver past `answers_per_hour`."""
    return PostContent(commands=tuple(each for each in content.commands if each is Command.STOP))


def _length(post: Post) -> int:
    return sum(len(body.content) for body in (*post.bodies, *post.attachments))
