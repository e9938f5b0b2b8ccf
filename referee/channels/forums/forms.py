"""Forums without an API, in which the referee logs in and replies through HTML forms."""

from abc import abstractmethod

from httpx import URL
from selectolax.lexbor import LexborHTMLParser

from referee.channels.forums.forum import Forum
from referee.channels.forums.selectors import form_with


class FormForum(Forum):
    @property
    @abstractmethod
    def _reply_url(self) -> URL: ...

    @abstractmethod
    def _log_in(self) -> None: ...

    @abstractmethod
    def _logged_in(self, html: LexborHTMLParser) -> bool: ...

    @abstractmethod
    def _complaint(self, html: LexborHTMLParser) -> str:
        """What the page says is wrong, if anything."""

    def prepare(self) -> dict[str, str]:
        html = self.http.get(self._reply_url).html()
        if not self._logged_in(html):
            self._log_in()
            html = self.http.get(self._reply_url).html()
        if (fields := form_with(html, "message")) is None:
            raise self.locked(self._complaint(html))
        return fields

    def _login_form(self, url: URL) -> dict[str, str]:
        html = self.http.get(url).html()
        if (fields := form_with(html, "password")) is None:
            raise self.needs_maintainer("No login form is found", self._complaint(html))
        return fields
