"""All that it takes to rule and write for one feed, short of a connection."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Protocol, Self

from sqlmodel import Session

from referee.channels.base import Channel
from referee.judging.judgement import Answer, Judgement
from referee.posts import Markup
from referee.reading.content import Command
from referee.replies import Writer
from referee.replies.context import Context, TapToMove
from referee.settings.common import FeedSettings
from referee.settings.loading import Maintainer, Settings
from referee.settings.mail import MailFeed
from referee.store import accounts
from referee.store.database import Database
from referee.store.scores import scores
from referee.store.tables import ThreadRow


class Stop(Protocol):
    """Asked before each post and each reply. An `Event` will do."""

    def is_set(self) -> bool: ...


def utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Desk:
    database: Database
    feed: FeedSettings
    writer: Writer
    markups: tuple[Markup, ...] = (Markup.TEXT,)
    replying: bool = False
    """The feed has a way to send replies."""
    echoes: bool = False
    """A reply counts as delivered once it has come back among the posts."""
    site: str | None = None
    maintainer: Maintainer | None = None
    now: Callable[[], datetime] = utc_now

    @classmethod
    def of(
        cls,
        settings: Settings,
        feed: FeedSettings,
        database: Database,
        channel: Channel,
        now: Callable[[], datetime] = utc_now,
    ) -> Self:
        return cls(
            database,
            feed,
            Writer(feed.language, feed.templates),
            channel.markups,
            replying=channel.sender is not None,
            echoes=channel.echoes,
            site=settings.web.site if settings.web else None,
            maintainer=settings.maintainer,
            now=now,
        )

    @property
    def by_mail(self) -> bool:
        """Many threads in one feed, and a post quotes the one that it answers."""
        return self.feed.realm == "mail"

    @property
    def mailbox(self) -> MailFeed | None:
        """None for a forum, and for saved mail that is only replayed."""
        return self.feed if isinstance(self.feed, MailFeed) else None

    def subject(self, thread: ThreadRow, own: str = "") -> str:
        return f"Re: {own or thread.subject or self.writer.default_subject()}"

    def context(
        self, session: Session, thread: ThreadRow, judgement: Judgement | None = None
    ) -> Context:
        rulings, remarks = (judgement.rulings, judgement.remarks) if judgement else ((), ())
        states = [thread.state, *(ruling.thread for ruling in rulings)]
        games = [state.game for state in states if state.game]
        players = {player for game in games for player in (game.author, *game.movers) if player}
        players |= {offer.author for state in states for offer in state.offers}
        mailbox = self.mailbox
        links = TapToMove(mailbox.address, self.subject(thread), thread.token) if mailbox else None
        return Context(
            names=accounts.names(session, players),
            rules=self.feed.rules,
            tap_to_move=links,
            page=self.site and f"{self.site}/t/{thread.token}",
            scores=scores(session, [thread.id]) if Answer(Command.SCORES) in remarks else (),
        )
