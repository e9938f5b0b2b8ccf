"""MyBB 1.8, with the default theme or one derived from it."""

import re

from httpx import URL
from selectolax.lexbor import LexborHTMLParser, LexborNode

from referee.channels.forums.entry import NOBODY, Entry
from referee.channels.forums.forms import FormForum
from referee.channels.forums.forum import Page
from referee.channels.forums.selectors import attribute_of, remove, text_of
from referee.channels.http.connection import HttpResponse

_FLOOD_SECONDS = 60
_LOGIN_LINK = 'a[href*="action=login"]'


class Mybb(FormForum):
    name = "MyBB"
    address = re.compile(
        r"/(?:showthread\.php\?(?:.*&)?tid=|thread-(?=[\w-]+\.html))(?P<topic>\d+)"
    )
    example = "https://example.org/showthread.php?tid=7"
    marker_line = "[size=xx-small][color=#999999]{}[/color][/size]\n"

    def page(self, where: int | None) -> Page:
        url = self.url("showthread.php", tid=self.topic.number, mode="linear", page=where or "last")
        html = self.http.get(url).html()
        if not _posts(html) and not self._logged_in(html) and html.css_first(_LOGIN_LINK):
            self._log_in()
            html = self.http.get(url).html()
        if not (posts := _posts(html)):
            raise self.unreadable(self._complaint(html))
        number = int(re.sub(r"\D", "", text_of(html, "span.pagination_current")) or 1)
        entries = [self._entry(post) for post in posts if _is_there(post)]
        return Page(entries, number, number - 1 or None)

    def submit(self, fields: dict[str, str], text: str) -> None:
        own = {"postoptions[disablesmilies]": "1", "submit": "1", "message": text}
        response = self.http.post(self._reply_url, data=fields | own)
        said = self._refusal_in(response)
        # A reply that MyBB has already, but does not show, is one that waits for approval.
        if said is not None and "already posted" not in said:
            raise self.refusal(said, _FLOOD_SECONDS)

    @property
    def _reply_url(self) -> URL:
        return self.url("newreply.php", tid=self.topic.number)

    def _log_in(self) -> None:
        fields = self._login_form(self.url("member.php", action="login"))
        password = self.account.secret.get_secret_value()
        own = {"username": self.account.user, "password": password, "remember": "yes"}
        response = self.http.post(self.url("member.php"), data=fields | own)
        if (said := self._refusal_in(response)) is not None:
            raise self.login_refused(said)

    def _refusal_in(self, response: HttpResponse) -> str | None:
        """Success leads on to another page, by a redirect or by a page that says so."""
        html = response.html()
        leads_on = response.status in (302, 303) or html.css_first("meta[http-equiv=refresh]")
        return None if leads_on else self._complaint(html)

    def _logged_in(self, html: LexborHTMLParser) -> bool:
        return bool(html.css_first('a[href*="action=logout"]'))

    def _complaint(self, html: LexborHTMLParser) -> str:
        return text_of(html, "div.error ul") or text_of(html, "#content td.trow1")

    def _entry(self, post: LexborNode) -> Entry:
        number = (post.id or "").removeprefix("post_")
        # The date in a quote's heading is relative, and would look like an edit.
        remove(post, ".post_body cite > span")
        profile = attribute_of(post, ".author_information .largetext a", "href")
        return Entry(
            id=number,
            author=text_of(post, ".author_information .largetext") or NOBODY,
            parts=_between_rules(post.css(".post_body")[0]),
            title=attribute_of(post, ".post_head .float_right a", "title"),
            url=f"{self.url('showthread.php', tid=self.topic.number, pid=number)}#pid{number}",
            verified=bool(profile),
            has_picture=bool(post.css_first("fieldset img.attachment")),
            held=post.css_matches(".unapproved_post"),
        )


def _posts(html: LexborHTMLParser) -> list[LexborNode]:
    return [post for post in html.css(".post") if re.fullmatch(r"post_\d+", post.id or "")]


def _is_there(post: LexborNode) -> bool:
    return bool(post.css_first(".post_body")) and not post.css_matches(".deleted_post")


def _between_rules(body: LexborNode) -> tuple[str, ...]:
    parts: list[list[str]] = [[]]
    for node in body.iter(include_text=True):
        if node.tag == "hr":
            parts.append([])
        elif not node.is_comment_node:
            parts[-1].append(node.html or "")
    return tuple("".join(part).strip().removesuffix("<br>") for part in parts)
