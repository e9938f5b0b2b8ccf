"""A forum that is read from its pages, and answered through its forms."""

import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

import webencodings
from httpx import URL
from selectolax.lexbor import LexborNode

from referee.channels.base import ChannelError
from referee.channels.forums.forum import (
    PICTURE_FILE,
    ForumClient,
    NoUploadError,
    Submit,
    ThreadPage,
    is_repeat,
    refusal,
)
from referee.channels.forums.pages import (
    WebPage,
    entries_on,
    number_in,
    page_number,
    select,
    value_of,
    without_session,
)
from referee.channels.http import ChallengeError, HttpClient, HttpResponse
from referee.settings.profiles import is_link

# Filling in a form and sending it, as a browser without scripts does.

CAPTCHA = (
    ".g-recaptcha, .h-captcha, .cf-turnstile, [data-sitekey], [name^=humanverify], [name*='_vv['],"
    " input[name*=captcha]:not([type=hidden]), [name=imagestring], [name=confirm_code],"
    " [name=qa_answer]"
)
_BUTTONS = "input[type=submit], input[type=image], button:not([type=button], [type=reset])"
_NO_VALUE = ("submit", "image", "button", "reset", "file")
_NAMES = "input:not([type]), input[type=text], input[type=email]"
_PASSWORDS = "input[type=password]"


@dataclass(frozen=True)
class Form:
    page: WebPage
    element: LexborNode

    @property
    def has_captcha(self) -> bool:
        return bool(self.element.css_first(CAPTCHA))

    def submit(
        self,
        http: HttpClient,
        typed: Mapping[str, str],
        button: str = "",
        pictures: Mapping[str, bytes] | None = None,
    ) -> HttpResponse:
        """Sends the form with `typed` in place of its own values. Without `button`, the first."""
        buttons = select(self.element, button) or select(self.element, _BUTTONS)
        pressed = [(_name(each), each.attributes.get("value") or "") for each in buttons[:1]]
        # XenForo would prefer a draft in the twin `message_html` to the typed `message`.
        left_out = ("", *typed, *(f"{name}_html" for name in typed))
        own = [field for field in (*self._values(), *pressed) if field[0] not in left_out]
        fields = [(name, self._encoded(value)) for name, value in (*own, *typed.items())]
        attributes, source = self.element.attributes, self.page.url.copy_with(userinfo=b"")
        action = self.page.target(attributes.get("action")) or self.page.url
        headers = {"Referer": str(source), "Origin": _origin(source)}
        if pictures or (attributes.get("enctype") or "").lower() == "multipart/form-data":
            texts = [(name, (None, it)) for name, it in fields]
            files = [
                (name, (PICTURE_FILE, it, "image/png")) for name, it in (pictures or {}).items()
            ]
            return http.post(action, headers, files=[*texts, *files])
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        return http.post(action, headers, content=urlencode(fields))

    def _values(self) -> Iterator[tuple[str, str]]:
        for field in self.element.css(":is(input, select, textarea)[name]:not([disabled])"):
            attributes, name = field.attributes, _name(field)
            kind = (attributes.get("type") or "").lower()
            if field.tag == "select":
                first = [] if "multiple" in attributes else field.css("option")[:1]
                for option in field.css("option[selected]") or first:
                    yield name, option.attributes.get("value", option.text().strip()) or ""
            elif field.tag == "textarea":
                # An empty one is the twin for a script's editor, which a forum would prefer.
                if field.text():
                    yield name, field.text()
            elif kind in ("checkbox", "radio"):
                if "checked" in attributes:
                    yield name, attributes.get("value", "on") or ""
            elif kind not in _NO_VALUE:
                yield name, attributes.get("value") or ""

    def _encoded(self, value: str) -> bytes:
        accepted = (self.element.attributes.get("accept-charset") or "").replace(",", " ").split()
        lines = re.sub(r"\r?\n", "\r\n", value)
        known = map(webencodings.lookup, (*accepted, self.page.charset or ""))
        encoding = next(filter(None, known), webencodings.UTF8)
        encoded: bytes = webencodings.encode(lines, encoding, "xmlcharrefreplace")
        return encoded


def reply_form(page: WebPage, selector: str) -> tuple[Form, str] | None:
    """The form around the field that the selector finds, and the field's name.

    Invision reads the twin that ends in `_noscript` from a browser without scripts.
    """
    for field in sorted(select(page.html, selector), key=lambda f: "_noscript" not in _name(f)):
        if form := _form_of(page, field):
            return form, _name(field)
    return None


def login_form(page: WebPage) -> tuple[Form, str, str] | None:
    """The form with one password, and the names of the user's field before it and of its own.

    Of several the last is taken, since a small one in the page's head may lack the tokens.
    """
    for element in reversed(page.html.css("form")):
        fields = element.css(f":is({_NAMES}, {_PASSWORDS})[name]")
        passwords = [n for n, field in enumerate(fields) if field.css_matches(_PASSWORDS)]
        if len(passwords) == 1 and (place := passwords[0]):
            return Form(page, element), _name(fields[place - 1]), _name(fields[place])
    return None


def _form_of(page: WebPage, field: LexborNode) -> Form | None:
    node = field.parent
    while node and node.tag != "form":
        node = node.parent
    return Form(page, node) if node else None


def _name(field: LexborNode) -> str:
    return field.attributes.get("name") or ""


def _origin(url: URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


# Walking through the thread's pages, logging in and replying.

_MOST_LINKS_FOLLOWED = 100
_CHALLENGE = f"{CAPTCHA}, #challenge-form, #anubis_challenge, script[src*='challenge-platform/h']"
_WAY_TO_LOG_IN = "input[type=password], a[href*=login i]"
_PAGE_NUMBER = re.compile(r"[0-9][0-9.,'\s]*")
_FAR_AHEAD = 10**9


class HtmlForum(ForumClient):
    _last_seen: tuple[URL, int] | None = None
    """The address and number of the last page, from which the next poll sets out."""

    def last_page(self) -> ThreadPage:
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

    def _setting_out(self) -> tuple[WebPage, ThreadPage]:
        if self.profile.last_page:
            return self._read(self.address.url(self.profile.last_page))
        if self._last_seen:
            url, number = self._last_seen
            web_page = self._get(url)
            page = self._as_page(web_page)
            if page.entries and page.number == number:  # Else deletions have ended it.
                return web_page, page
        return self._read(self.http.home)

    def _read(self, url: URL) -> tuple[WebPage, ThreadPage]:
        """A page of the thread, which must have posts."""
        web_page = self._get(url)
        page = self._as_page(web_page)
        if not page.entries and web_page.has(_WAY_TO_LOG_IN) and self._could_log_in(web_page):
            web_page = self._log_in(web_page, then=url)
            page = self._as_page(web_page)
        if page.entries:
            self.check_same_thread(web_page.url)
            return web_page, page
        if web_page.has(_CHALLENGE):
            raise ChallengeError(web_page.url)
        raise self.unreadable(self._error_on(web_page))

    def _as_page(self, web_page: WebPage) -> ThreadPage:
        number = page_number(web_page, self.profile)
        before = self._page_links(web_page, number).get(number - 1)

        def previous() -> ThreadPage:
            if not before:
                raise self.needs_maintainer(f"Page {number} has no link to the page before it")
            return self._read(before)[1]

        entries = entries_on(web_page, self.profile, self.address)
        return ThreadPage(entries, number, previous if number > 1 else None)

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

    def _submit(self, form: Form, field: str, opened: float, text: str, png: bytes | None) -> None:
        profile = self.profile
        uploads = select(form.element, profile.attach_field)[:1]
        if png and not uploads:
            raise NoUploadError("The reply form has no field for a file.")
        time.sleep(max(opened + profile.form_seconds - time.monotonic(), 0))
        typed, pictures = {field: text}, {_name(uploads[0]): png} if png else None
        answer = form.submit(
            self.http, profile.reply_fields | typed, profile.reply_button, pictures
        )
        page = WebPage.of(answer)
        if answer.status in (301, 302, 303) or page.has("meta[http-equiv=refresh i]"):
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
