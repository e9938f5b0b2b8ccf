"""Posting a reply in a thread, once."""

from collections.abc import Iterator

from referee.channels.base import ChannelError, RejectedError
from referee.channels.forums.entry import Entry, marker, marker_in
from referee.channels.forums.forum import Forum
from referee.errors import Finding
from referee.posts import Markup, Reply

_LEAST_SEARCHED = 10
_MOST_SEARCHED = 200


class ThreadSender:
    def __init__(self, forum: Forum, markup: Markup) -> None:
        self._forum, self._markup = forum, markup

    def send(self, reply: Reply) -> None:
        forum = self._forum
        fields = forum.prepare()
        if not (posted := self._find(reply)):
            text = next(body.content for body in reply.bodies if body.markup is self._markup)
            forum.submit(fields, forum.marker_line.format(marker(reply.id)) + text)
            posted = self._find(reply)
        if not posted or posted.held:
            raise RejectedError(
                f"The forum took the reply, but does not show it under {forum.account.user!r}: it "
                "waits for a moderator's approval. Approve it, and let the account post freely."
            )

    def diagnose(self) -> Iterator[Finding]:
        subject = f"Replying as {self._forum.account.user}"
        try:
            self._forum.prepare()
        except ChannelError as error:
            remedy = "Log in with a browser, and see that this account may reply in the thread."
            yield Finding(subject, str(error), remedy)
        else:
            yield Finding(subject)

    def close(self) -> None:
        self._forum.http.close()

    def _find(self, reply: Reply) -> Entry | None:
        """Replies go out in order, so the search ends soon after an earlier one of ours."""
        searched, past_our_last = 0, False
        for page in self._forum.pages_backwards():
            for entry in page.entries:
                if entry.is_by(self._forum.account.user):
                    if reply.id in map(marker_in, entry.parts):
                        return entry
                    past_our_last = True
            searched += len(page.entries)
            if searched >= (_LEAST_SEARCHED if past_our_last else _MOST_SEARCHED):
                break
        return None
