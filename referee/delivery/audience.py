"""What both audiences do: by mail each member gets their own message, in a room all read one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from referee.delivery.context import Event, FeedContext, Message
from referee.store.database import Session
from referee.store.tables import News, Thread


@dataclass(frozen=True)
class Audience(ABC):
    """Those who follow a thread. It changes the thread's members and news in the session."""

    db: Session
    feed: FeedContext
    thread: Thread

    @abstractmethod
    def tell(self, event: Event) -> list[Message]:
        """Returns the messages that follow at once, and stores the rest as news."""

    @abstractmethod
    def tell_news(self) -> list[Message]:
        """Returns the messages that the stored news makes at the end of a poll."""

    def has_seen(self, event: Event) -> bool:
        """Whether the post is a clean, correct board, in a feed that then sends no reply."""
        is_quiet_feed = self.feed.settings.markups and self.feed.settings.replies == "when_needed"
        judgement = event.judgement
        return bool(is_quiet_feed and judgement.is_plain_step and judgement.thread.on_show)

    def store(self, news: News) -> None:
        news.thread = self.thread
        self.db.add(news)
        self.thread.has_news, self.thread.news_waits_until = True, None
