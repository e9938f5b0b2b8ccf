"""phpBB 3.3, with prosilver or a style derived from it."""

import re
import time
from contextlib import suppress
from datetime import datetime

from httpx import URL
from selectolax.lexbor import LexborHTMLParser, LexborNode

from referee.channels.forums.entry import NOBODY, Entry
from referee.channels.forums.forms import FormForum
from referee.channels.forums.forum import Page
from referee.channels.forums.selectors import attribute_of, remove, text_of, without_session

TYPING_SECONDS = 1.1
"""phpBB refuses a form that comes back within the second in which it was sent."""
_PAST_THE_END = 10**9
_FLOOD_SECONDS = 15


class Phpbb(FormForum):
    name = "phpBB"
    address = re.compile(
        r"(?:/(?:viewtopic|feed)\.php\?(?:.*&)?t=|(?:/app\.php)?/feed/topic/)(?P<topic>\d+)"
    )
    example = "https://example.org/viewtopic.php?t=7"
    marker_line = "[size=70][color=#999999]{}[/color][/size]\n"

    def page(self, where: int | None) -> Page:
        start = _PAST_THE_END if where is None else where
        url = self.url("viewtopic.php", t=self.topic.number, start=start, sk="t", sd="a", st=0)
        html = self._read(url)
        posts = [post for post in html.css("div.post") if re.fullmatch(r"p\d+", post.id or "")]
        entries = [self._entry(post) for post in posts if post.css_first(".content")]
        if not entries:
            raise self.unreadable(self._complaint(html))
        visible = [entry for entry in entries if entry]
        number = int(re.sub(r"\D", "", text_of(html, ".pagination .active")) or 1)
        before = re.search(r"[?&]start=(\d+)", attribute_of(html, ".pagination [rel=prev]", "href"))
        if number > 2 and not before:
            raise self.unreadable("")
        return Page(visible, number, None if number == 1 else int(before[1]) if before else 0)

    def submit(self, fields: dict[str, str], text: str) -> None:
        time.sleep(TYPING_SECONDS)
        # Without `topic_cur_post_id`, a post that came in between does not bring the form back.
        own = {"topic_cur_post_id": "0", "disable_smilies": "1", "post": "1", "message": text}
        response = self.http.post(self._reply_url, data=fields | own)
        html = response.html()
        held = html.css_first("#message") and html.css_first("meta[http-equiv=refresh]")
        if response.status not in (302, 303) and not held:
            raise self.refusal(self._complaint(html), _FLOOD_SECONDS)

    @property
    def _reply_url(self) -> URL:
        return self.url("posting.php", mode="reply", t=self.topic.number)

    def _read(self, url: URL) -> LexborHTMLParser:
        html = self.http.get(url).html()
        if html.css_first("div.post") or self._logged_in(html) or not html.css_first("form#login"):
            return html
        self._log_in()
        return self.http.get(url).html()

    def _log_in(self) -> None:
        url = self.url("ucp.php", mode="login")
        password = self.account.secret.get_secret_value()
        fields = self._login_form(url)
        time.sleep(TYPING_SECONDS)
        own = {"username": self.account.user, "password": password, "autologin": "1", "login": "1"}
        response = self.http.post(url, data=fields | own)
        if response.status not in (302, 303):
            raise self.login_refused(self._complaint(response.html()))

    def _logged_in(self, html: LexborHTMLParser) -> bool:
        return bool(html.css_first('#username_logged_in, a[href*="mode=logout"]'))

    def _complaint(self, html: LexborHTMLParser) -> str:
        return text_of(html, "#message p, form .error")

    def _entry(self, post: LexborNode) -> Entry | None:
        if post.css_first(".post-notice.deleted, .post_deleted_msg"):
            return None
        number = (post.id or "")[1:]
        # The date in a quote's heading may be relative, and would look like an edit.
        remove(post, ".content cite .responsive-hide")
        return Entry(
            id=number,
            author=text_of(post, ".author .username, .author .username-coloured") or NOBODY,
            parts=(without_session(post.css(".content")[0].inner_html or ""),),
            title=text_of(post, "h3"),
            url=f"{self.url('viewtopic.php', p=number)}#p{number}",
            date=_date(post),
            verified=bool(post.css_first(".profile-posts, .profile-joined")),
            has_picture=bool(post.css_first(".attachbox img.postimage")),
            held=bool(post.css_first(".post-notice.unapproved")),
        )


def _date(post: LexborNode) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(
            attribute_of(post, ".author time", "datetime"), "%Y-%m-%dT%H:%M:%S%z"
        )
    return None
