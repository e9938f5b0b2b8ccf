"""The answers to what an audience asks: see `delivery.plan.Lookup`."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from propcache import cached_property
from sqlalchemy import Connection

from referee.delivery.plan import News, Purpose
from referee.delivery.signing import Signer
from referee.game import Player
from referee.posts import Author
from referee.store import accounts, keys, news, outbox, threads, usage
from referee.threads.thread import Account, Member, Thread


@dataclass(frozen=True)
class StoredLookup:
    db: Connection
    feed: str
    realm: str
    now: datetime
    _members: dict[tuple[int, Player], Member | None] = field(default_factory=dict)

    @cached_property
    def signer(self) -> Signer:
        return keys.signer(self.db)

    def only_thread(self) -> Thread | None:
        return threads.only(self.db, self.feed)

    def thread_of_post(self, *post_ids: str) -> Thread | None:
        return threads.of_post(self.db, self.feed, post_ids)

    def thread_of_token(self, token: str) -> Thread | None:
        thread = threads.by_token(self.db, token)
        return thread if thread and thread.feed == self.feed else None

    def thread_of_answer_to(self, key: str) -> Thread | None:
        return threads.of_answer_to(self.db, self.feed, key)

    def recent_threads(self, players: Collection[Player], on_list: str | None) -> list[Thread]:
        return threads.recent(self.db, self.feed, players, on_list)

    def latest_threads(self) -> list[Thread]:
        return threads.latest(self.db, self.feed, None)

    def account(self, author: Author) -> Account:
        known = accounts.of_author(self.db, self.realm, author)
        return known or keys.with_opt_outs(self.db, accounts.new(self.db, self.realm, author))

    def member(self, thread: Thread, account: Account) -> Member | None:
        if (key := (thread.id, account.id)) not in self._members:
            self._members[key] = next(iter(threads.members(self.db, *key)), None)
        return self._members[key]

    def members(self, thread: Thread) -> list[Member]:
        return threads.members(self.db, thread.id)

    def news(self, thread: Thread, *, after: int = 0, steps: int | None = None) -> list[News]:
        return news.of_thread(self.db, thread.id, after, steps)

    def with_unsent_news(self, thread: Thread) -> set[str | None]:
        return outbox.with_unsent_news(self.db, thread.id)

    def threads_opened(self, account: Account, since: datetime) -> int:
        return usage.threads_opened(self.db, account, since)

    def invitations_made(self, account: Account, since: datetime) -> int:
        return usage.invitations_made(self.db, account, since)

    def invitations_got(self, account: Account, since: datetime) -> int:
        return usage.invitations_got(self.db, account, since)

    def nth_last_mail(self, account: Account, n: int) -> datetime | None:
        return usage.nth_last_mail(self.db, account, n)

    def has_got(self, account: Account, purpose: Purpose, since: datetime) -> bool:
        return usage.has_got(self.db, account, purpose, since)

    def has_stopped_mailbox(self, account: Account) -> bool:
        if account.proven or not account.mailbox or account.mailbox == account.handle:
            return False
        return self.account(Author(account.mailbox, "")).stopped
