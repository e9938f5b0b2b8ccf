"""What WoltLab does by script: its token, the links to other pages, and the reply."""

import re
from functools import partial
from urllib.parse import unquote

from httpx import URL

from referee.channels.forums.forum import Submit, refusal
from referee.channels.forums.html_forum import HtmlForum
from referee.channels.forums.pages import WebPage, number_in, value_of
from referee.channels.http import reason_in

_QUICK_REPLY = {
    "actionName": "quickReply",
    "className": r"wbb\data\post\PostAction",
    "interfaceName": r"wcf\data\IMessageQuickReplyAction",
}
_PARAMETERS = {"objectID": "object-id", "lastPostTime": "last-post-time", "pageNo": "page-no"}


class Woltlab(HtmlForum):
    def prepare_reply(self) -> Submit:
        page = self._reply_page()
        if not (box := page.html.css_first("#messageQuickReply")):
            raise self.locked(self._error_on(page))
        fields = {
            f"parameters[{name}]": box.attributes.get(f"data-{attribute}") or ""
            for name, attribute in _PARAMETERS.items()
        }
        if not (api := page.target(_variable(page, "WSC_API_URL"))):
            raise self.needs_maintainer("The page does not say where replies go")
        token = self._token or _variable(page, "SECURITY_TOKEN")  # Up to 5.3 it is in the page.
        return partial(self._reply, api.join("index.php?ajax-proxy/"), fields | {"t": token})

    def _reply(self, url: URL, fields: dict[str, str], text: str, _: bytes | None) -> None:
        form = _QUICK_REPLY | fields | {"parameters[data][message]": text}
        answer = self.http.post(url, {"X-Requested-With": "XMLHttpRequest"}, data=form)
        if answer.status != 200:
            raise refusal(reason_in(answer), self.profile.flood_seconds)

    def _login_fields(self) -> dict[str, str]:
        return super()._login_fields() | ({"t": self._token} if self._token else {})

    @property
    def _token(self) -> str:
        return unquote(self.http.cookie("XSRF-TOKEN"))

    def _page_links(self, page: WebPage, number: int) -> dict[int, URL]:
        """Returns the other pages by number. WoltLab 6 has one element in place of their links."""
        url, count = (
            value_of(page.html, [f"woltlab-core-pagination @{name}"]) for name in ("url", "count")
        )
        if not url:
            return super()._page_links(page, number)
        template = f"{url}{'&' if '?' in url else '?'}pageNo="
        others = {to: page.target(f"{template}{to}") for to in (number - 1, number_in(count) or 1)}
        return {to: link for to, link in others.items() if link}


def _variable(page: WebPage, name: str) -> str:
    scripts = "".join(script.text() for script in page.html.css("head script"))
    return found[1] if (found := re.search(rf"\b{name} = '([^']*)'", scripts)) else ""
