"""Posting a reply in a thread, once. It counts as posted when its marker shows there."""

import html
import logging
import math
import re
import time
from collections.abc import Collection, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from referee.channels.base import (
    BusyError,
    ChannelError,
    DeferredError,
    RejectedError,
    StoppedError,
)
from referee.channels.forums.cursor import recognise_own
from referee.channels.forums.entry import Entry, marked, markers_in
from referee.channels.forums.forum import ForumClient, NoUploadError, QueuedError, Submit
from referee.errors import Finding
from referee.posts import Markup, Reply
from referee.replies.pictures import Picture
from referee.replies.png import png_of
from referee.settings.profiles import Profile

log = logging.getLogger(__name__)

_LEAST_SEARCHED = 10
_MOST_SEARCHED = 200
_NO_UPLOADS_SECONDS = 24 * 3600
_REFUSALS_OF_A_PICTURE = (NoUploadError, DeferredError, RejectedError, ChannelError)
_BBCODE_BOARD = re.compile(r"^01\. (?:\[[^\]]*\])*\|.*(?:\n\d\d\. .*)*", re.MULTILINE)


class ThreadSender:
    def __init__(self, forum: ForumClient) -> None:
        self._forum = forum
        self._no_uploads_until = -math.inf

    def send(self, reply: Reply) -> None:
        submit = self._forum.prepare_reply()
        posted = self._find(reply) or self._post(submit, reply)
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
        """Does nothing, since each request closes its own connection."""

    def _post(self, submit: Submit, reply: Reply) -> Entry | None:
        """Posts the reply, and returns the post that shows it. A refused picture is left out."""
        text, code = self._text(reply), next(reversed(reply.pictures), None)
        png = None
        if code and time.monotonic() >= self._no_uploads_until:
            text, png = _without_outside_picture(text, code), png_of(Picture.from_code(code))
        refusals = _REFUSALS_OF_A_PICTURE if png else (DeferredError,)
        try:
            submit(text, png)
        except (BusyError, StoppedError, QueuedError):
            raise
        except refusals as error:  # An answer that is not understood may yet be a success.
            if posted := self._find(reply):
                return posted
            if not png:
                raise
            log.warning("The forum took no picture, so replies have none for a day: %s", error)
            self._no_uploads_until = time.monotonic() + _NO_UPLOADS_SECONDS
            return self._post(self._forum.prepare_reply(), reply)
        return self._find(reply)

    def _text(self, reply: Reply) -> str:
        profile = self._forum.profile
        # A reply from before the markup was changed has only the old one.
        body = next((b for b in reply.bodies if b.markup is profile.markup), reply.bodies[0])
        is_html = body.markup is Markup.HTML
        text = _fragment(body.content, profile) if is_html else body.content
        if body.markup is Markup.BBCODE:
            text = _BBCODE_BOARD.sub(lambda rows: profile.board.replace("{board}", rows[0]), text)
        for old, new in profile.replace.items():
            text = text.replace(old, new)
        return marked(text, reply.id, profile.marker)

    def _find(self, reply: Reply) -> Entry | None:
        """Returns the post that shows the reply. The search ends soon after an earlier reply."""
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


def _without_outside_picture(text: str, code: str) -> str:
    """Removes the paragraph that shows the same picture from the referee's web server."""
    return "\n\n".join(each for each in text.split("\n\n") if f"/picture/{code}.png" not in each)


# A reply in HTML, as a forum's editor would send it.

_KEPT_ATTRIBUTES = ("href", "src", "alt")
_PRE = re.compile(r"<pre[^>]*>(.*?)</pre>", re.DOTALL)


def _fragment(document: str, profile: Profile) -> str:
    """The content of a mail's document, with no more than the profile allows."""
    page = LexborHTMLParser(document)
    content = page.css_first("body > div:only-child") or page.body
    assert content
    if profile.html_links is not None:
        for node in (*content.css("img"), *content.css("a"))[profile.html_links :]:
            _remove_address(node)
    tags = profile.html_tags
    text = (_reduced(content, tags) if tags else content.inner_html or "").strip()
    if profile.board == "{board}":
        return text
    return _PRE.sub(
        lambda pre: profile.board.replace("{board}", pre[1].replace("\n", "<br>")), text
    )


def _remove_address(node: LexborNode) -> None:
    """Removes a picture or a link. A link leaves the words or the picture that it is around."""
    stands_alone = node.parent and node.parent.text() == node.text() and not node.css("a img")
    if node.tag == "img" or stands_alone:
        node.decompose()
    else:
        node.unwrap()


def _reduced(parent: LexborNode, tags: Collection[str]) -> str:
    return "".join(_node(node, tags) for node in parent.iter(include_text=True))


def _node(node: LexborNode, tags: Collection[str]) -> str:
    if node.is_text_node:
        return html.escape(node.text_content or "", quote=False)
    attributes, inner = node.attributes, _reduced(node, tags)
    is_bold = node.tag == "b" or "font-weight:bold" in (attributes.get("style") or "")
    tag = "strong" if is_bold else node.tag
    if tag not in tags:
        return "\n" if tag == "br" else inner
    kept = "".join(
        f' {name}="{html.escape(value)}"'
        for name in _KEPT_ATTRIBUTES
        if (value := attributes.get(name))
    )
    return f"<{tag}{kept}>" if tag in ("img", "br") else f"<{tag}{kept}>{inner}</{tag}>"
