"""Replying to a feed's thread by mail, to a forum or list that takes posts so."""

import re
from collections.abc import Iterator
from dataclasses import replace

from referee.channels.base import Sender
from referee.channels.forums.entry import marked
from referee.errors import Finding
from referee.posts import Body, Markup, Reply
from referee.settings.forums import ForumMail

_BODY_TAG = re.compile(r"<body[^<>]*>")
_MARKER_LINES = {
    Markup.TEXT: "{marker}\n\n{line}",
    Markup.HTML: '<p style="font-size:9px;color:#999">{marker}</p>{line}',
}


class ForumMailSender:
    """Mails a reply, not marked as automatic, or Redmine, Discourse and Sympa would drop it.

    That opens no loop: this feed reads no mail, and knows a reply that comes back by its marker.
    """

    def __init__(self, smtp: Sender, settings: ForumMail) -> None:
        self._smtp, self._settings = smtp, settings

    def send(self, reply: Reply) -> None:
        settings = self._settings
        domain = settings.address.rpartition("@")[2]
        mail = replace(
            reply,
            id=f"{reply.id}@{domain}",
            bodies=tuple(_marked(b, reply.id) for b in reply.bodies if b.markup in _MARKER_LINES),
            subject=settings.subject or reply.subject,
            references=(),  # They are the ids of a feed's entries, and name no mail.
            marked_automatic=False,
        )
        self._smtp.send(mail)

    def diagnose(self) -> Iterator[Finding]:
        return self._smtp.diagnose()

    def close(self) -> None:
        self._smtp.close()


def _marked(body: Body, reply_id: str) -> Body:
    line = marked("", reply_id, _MARKER_LINES[body.markup])
    opening = _BODY_TAG.search(body.content) if body.markup is Markup.HTML else None
    start = opening.end() if opening else 0
    return Body(body.markup, body.content[:start] + line + body.content[start:])
