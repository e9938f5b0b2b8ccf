"""Posting a reply in a thread, once. It counts as posted when its marker shows there."""

from collections.abc import Iterator

from referee.channels.base import ChannelError, DeferredError, RejectedError
from referee.channels.forums.entry import Entry
from referee.channels.forums.forum import Forum
from referee.channels.forums.html.fragments import fragment
from referee.channels.forums.markers import marked, markers_in
from referee.channels.forums.own_posts import recognise_own
from referee.errors import Finding
from referee.posts import Markup, Reply

_LEAST_SEARCHED = 10
_MOST_SEARCHED = 200


class ThreadSender:
    def __init__(self, forum: Forum) -> None:
        self._forum = forum

    def send(self, reply: Reply) -> None:
        submit = self._forum.prepare_reply()
        if not (posted := self._find(reply)):
            try:
                submit(self._text(reply))
            except DeferredError:  # An answer that is not understood may yet be a success.
                if not self._find(reply):
                    raise
            posted = self._find(reply)
        if not posted or posted.held:
            raise RejectedError(
                f"The forum took the reply, but does not show it under {self._forum.user!r}. If it "
                "waits for a moderator's approval, approve it and let the account post freely. "
                "If it is shown under another name, set `user` to that."
            )

    def diagnose(self) -> Iterator[Finding]:
        subject = f"Permission to reply as {self._forum.user}"
        try:
            self._forum.check_permission()
        except ChannelError as error:
            remedy = "Log in with a browser, and see that this account may reply in the thread."
            yield Finding(subject, str(error), remedy)
        else:
            yield Finding(subject)

    def close(self) -> None:
        self._forum.http.close()

    def _text(self, reply: Reply) -> str:
        profile = self._forum.profile
        # A reply from before the markup was changed has only the old one.
        body = next((b for b in reply.bodies if b.markup is profile.markup), reply.bodies[0])
        is_html = body.markup is Markup.HTML
        text = fragment(body.content, profile) if is_html else body.content
        return marked(text, reply.id, profile.marker)

    def _find(self, reply: Reply) -> Entry | None:
        """Replies go out in order, so the search ends soon after an earlier one of ours."""
        user = self._forum.user
        searched: list[Entry] = []
        for page in self._forum.pages_backwards():
            searched = [*page.entries, *searched]
            ours = [entry for entry in recognise_own(searched, user)[0] if entry.is_ours(user)]
            for entry in ours:
                if reply.id in markers_in(entry.content):
                    return entry
            if len(searched) >= (_LEAST_SEARCHED if ours else _MOST_SEARCHED):
                break
        return None
