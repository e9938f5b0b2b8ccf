"""How a mail shows that its sender gets ours: it names a reply that went to that mailbox.

An answer names the reply in its headers. A tap-to-move mail has none, and the thread's token is
known to all members, so each reply's tap codes get the beginning of its id behind the token.
"""

import re

from referee.posts import Post
from referee.reading.content import Link

_TOKEN_LENGTH = 20
MARK_LENGTH = 10
_MARK = re.compile(rf"[0-9a-f]{{{MARK_LENGTH}}}")


def marked(text: str, token: str, reply_id: str) -> str:
    """The text with the reply's mark behind the token, except in the address of the game's page."""
    first, *pieces = text.split(token)
    for piece in pieces:
        first += token + ("" if first.endswith("/") else reply_id[:MARK_LENGTH]) + piece
    return first


def token_in(code: str) -> str:
    return code[:_TOKEN_LENGTH]


def marks_in(post: Post, link: Link | None = None) -> set[str]:
    """The marks of all replies that the post may name."""
    named = (*post.references, post.reply_to or "", link.thread[_TOKEN_LENGTH:] if link else "")
    return {each[:MARK_LENGTH] for each in named if _MARK.match(each)}
