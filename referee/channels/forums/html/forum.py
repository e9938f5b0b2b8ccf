"""A forum that is read from its pages, and answered through its forms."""

import re
import time
from functools import partial

from httpx import URL

from referee.channels.base import ChannelError
from referee.channels.forums.forum import Forum, Page, Submit
from referee.channels.forums.html.forms import CAPTCHA, Form, login_form, reply_form
from referee.channels.forums.html.posts import entries_on, page_number
from referee.channels.forums.html.web_page import WebPage
from referee.channels.forums.refusals import is_repeat, refusal
from referee.channels.forums.selectors import number_in, select, value_of, without_session
from referee.channels.http.client import ChallengeError
from referee.settings.profiles import is_link

_MOST_LINKS_FOLLOWED = 100
_CHALLENGE = f"{CAPTCHA}, #challenge-form, #anubis_challenge, script[src*='challenge-platform/h']"
_WAY_TO_LOG_IN = "input[type=password], a[href*=login i]"
_PAGE_NUMBER = re.compile(r"[0-9][0-9.,'\s]*")
_FAR_AHEAD = 10**9


class HtmlForum(Forum):
    _last_seen: tuple[URL, int] | None = None
    """The address and number of the last page, from which the next poll sets out."""

    def last_page(self) -> Page:
        web_page, page = self._setting_out()
        for _ in range(_MOST_LINKS_FOLLOWED):
            links = self._page_links(web_page, page.number)
            if max(links, default=0) <= page.number:
                self._last_seen = web_page.url, page.number
                return page
            earlier, (web_page, page) = page, self._read(links[max(links)])
            if page.number <= earlier.number:
                break
        raise ChannelError(f"The links of the {self.profile.name} thread lead to no last page.")

    def prepare_reply(self) -> Submit:
        page = self._reply_page()
        if not (found := reply_form(page, self.profile.reply_field)):
            raise self.locked(self._error_on(page))
        if found[0].has_captcha:
            raise ChallengeError(page.url)
        return partial(self._submit, *found, time.monotonic())

    def _setting_out(self) -> tuple[WebPage, Page]:
        if self.profile.last_page:
            return self._read(self.address.url(self.profile.last_page))
        if self._last_seen:
            url, number = self._last_seen
            web_page = self._get(url)
            page = self._as_page(web_page)
            if page.entries and page.number == number:  # Else deletions have ended it.
                return web_page, page
        return self._read(self.http.home)

    def _read(self, url: URL) -> tuple[WebPage, Page]:
        """A page of the thread, which must have posts."""
        web_page = self._get(url)
        page = self._as_page(web_page)
        if not page.entries and web_page.has(_WAY_TO_LOG_IN) and self._could_log_in(web_page):
            web_page = self._log_in(web_page, then=url)
            page = self._as_page(web_page)
        if page.entries:
            return web_page, page
        if web_page.has(_CHALLENGE):
            raise ChallengeError(web_page.url)
        raise self.unreadable(self._error_on(web_page))

    def _as_page(self, web_page: WebPage) -> Page:
        number = page_number(web_page, self.profile)
        before = self._page_links(web_page, number).get(number - 1)

        def previous() -> Page:
            if not before:
                raise self.needs_maintainer(f"Page {number} has no link to the page before it")
            return self._read(before)[1]

        entries = entries_on(web_page, self.profile, self.address)
        return Page(entries, number, previous if number > 1 else None)

    def _page_links(self, page: WebPage, number: int) -> dict[int, URL]:
        """The thread's other pages by their numbers. Links hold whatever the forum rewrites."""
        relations = {"prev": number - 1, "next": number + 1, "last": _FAR_AHEAD}
        links: dict[int, URL] = {}
        for link in select(page.html, self.profile.page_links):
            text, attributes = link.text().strip(), link.attributes
            by_text = number_in(text) if _PAGE_NUMBER.fullmatch(text) else None
            url = page.target(without_session(attributes.get("href") or ""))
            if url and (to := by_text or relations.get(attributes.get("rel") or "")):
                links.setdefault(to, url.copy_with(fragment=None))
        return links

    def _reply_page(self) -> WebPage:
        """The page with the reply form, as a member sees it."""
        thread = self._last_seen[0] if self._last_seen else self.http.home
        address = self.profile.reply_page
        url = self.address.url(address) if address and not is_link(address) else thread
        page = self._get(url)
        if self._could_log_in(page):
            page = self._log_in(page, then=url)
        return self._follow(page, address) if is_link(address) else page

    def _could_log_in(self, page: WebPage) -> bool:
        return bool(self.user and self.profile.logged_in and not page.has(self.profile.logged_in))

    def _log_in(self, at: WebPage, *, then: URL) -> WebPage:
        """Logs in from a page, and returns another as the member sees it."""
        page = self._follow(at, self.profile.login_page)
        if not (found := login_form(page)):
            if page.has(_CHALLENGE):
                raise ChallengeError(page.url)
            raise self.needs_maintainer("No login form is found", self._error_on(page))
        form, user, password = found
        if form.has_captcha:
            raise ChallengeError(page.url)
        typed = {user: self.account.login, password: self.account.secret.get_secret_value()}
        time.sleep(self.profile.form_seconds)
        answer = form.submit(self.http, self._login_fields() | typed)
        if not (page := self._get(then)).has(self.profile.logged_in):
            raise self.login_refused(self._error_on(WebPage.of(answer)))
        return page

    def _login_fields(self) -> dict[str, str]:
        return self.profile.login_fields

    def _submit(self, form: Form, field: str, opened: float, text: str) -> None:
        profile = self.profile
        time.sleep(max(opened + profile.form_seconds - time.monotonic(), 0))
        answer = form.submit(self.http, profile.reply_fields | {field: text}, profile.reply_button)
        page = WebPage.of(answer)
        if answer.status in (302, 303) or page.has("meta[http-equiv=refresh i]"):
            return
        said = self._error_on(page)
        is_refused = said or answer.status != 200 or page.has(profile.reply_field)
        if is_refused and not is_repeat(said):
            raise refusal(said, profile.flood_seconds)

    def _follow(self, page: WebPage, address: str) -> WebPage:
        """The page at one of the profile's addresses. If there is none, the same page."""
        if is_link(address):
            url = page.target(value_of(page.html, [address]))
        else:
            url = self.address.url(address) if address else None
        return self._get(url) if url else page

    def _get(self, url: URL) -> WebPage:
        return WebPage.of(self.http.get(url))

    def _error_on(self, page: WebPage) -> str:
        return value_of(page.html, self.profile.error)
