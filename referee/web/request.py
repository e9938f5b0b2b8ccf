"""What all requests share, and one request's language, thread and page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from threading import Semaphore
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, HTTPException, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from referee.delivery.context import utc_now
from referee.languages import DEFAULT_LANGUAGE, LANGUAGES
from referee.settings.loading import AnyFeed, Settings
from referee.store import threads
from referee.store.database import Database, Session
from referee.store.games import Standing
from referee.store.tables import Thread
from referee.web.solver import RateLimit, Solver
from referee.web.venues import Venue
from referee.web.words import Words, preferred_language, words_in

_READERS = 2
READING = ["GET", "HEAD"]

TEMPLATES = Environment(
    loader=PackageLoader("referee.templates", "web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals["zip"] = zip


class Site:
    def __init__(
        self, settings: Settings, database: Database, now: Callable[[], datetime] = utc_now
    ) -> None:
        self.feeds = {feed.name: feed for feed in settings.feeds}
        self.url = settings.web.site if settings.web else None
        self.now, self.started = now, now()
        self.solver, self.rate_limit = Solver(), RateLimit()
        self.standings: tuple[int, list[Standing]] = 0, []
        """Of all public threads, after the `games.version` at which they were counted."""
        self._database = database
        self._readers = Semaphore(_READERS)

    @property
    def public_feeds(self) -> list[AnyFeed]:
        """First those in which a stranger can open a round."""
        public = (feed for feed in self.feeds.values() if feed.public)
        return sorted(public, key=lambda feed: not Venue.of(feed).address)

    @property
    def usual_feed(self) -> AnyFeed | None:
        """The feed that a page is about if its address names none."""
        return next(iter(self.public_feeds or self.feeds.values()), None)

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """A connection, for few requests at a time, so that the worker is not starved."""
        with self._readers, self._database.session() as db:
            yield db

    def close(self) -> None:
        self.solver.close()


class PageRequest:
    def __init__(self, request: Request) -> None:
        self.http = request
        self.site: Site = request.app.state.site
        asked = request.query_params.get("lang")
        self.chosen_language = asked if asked in LANGUAGES else None

    def words(self, fallback: str | None = None) -> Words:
        """The phrases in the visitor's chosen language, else the browser's, else the feed's."""
        accepted = preferred_language(self.http.headers.get("accept-language", ""))
        usual = next((feed.language for feed in self.site.feeds.values()), DEFAULT_LANGUAGE)
        return words_in(self.chosen_language or accepted or fallback or usual)

    def thread(self, db: Session, token: str) -> Thread:
        """Finds the thread, or answers 404. A feed that is no longer configured has no pages."""
        thread = threads.by_token(db, token) if token.isalnum() else None
        if not thread or thread.feed not in self.site.feeds:
            raise HTTPException(404)
        self.http.state.thread_path = f"t/{token}"  # An error page leads back there.
        return thread

    @property
    def root(self) -> str:
        """The way from this page to the first one."""
        return "../" * (self.http.scope["raw_path"].count(b"/") - 1) or "./"

    def link(self, path: str = "", **query: object) -> str:
        """A relative link that keeps the language that the visitor chose."""
        query = {"lang": self.chosen_language} | query
        given = urlencode({key: value for key, value in query.items() if value is not None})
        return f"{self.root}{path}?{given}".removesuffix("?")

    def here_in(self, language: str) -> str:
        return "?" + urlencode({**self.http.query_params, "lang": language})

    def page(self, template: str, words: Words, **facts: object) -> HTMLResponse:
        html = TEMPLATES.get_template(template).render(facts, request=self, say=words)
        return HTMLResponse(html, headers={"Vary": "Accept-Language"})


ThisRequest = Annotated[PageRequest, Depends()]
