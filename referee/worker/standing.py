"""Whether a post's author gets a reply, and what the post changes in their account."""

import logging
from dataclasses import dataclass, replace
from datetime import timedelta

from propcache import cached_property

from referee.delivery.proof import marks_in
from referee.judging.judgement import Answer, Judgement
from referee.judging.rulings import Verdict
from referee.posts import Post
from referee.reading.content import Command, Link
from referee.store import usage
from referee.store.database import Connection
from referee.threads.thread import Account
from referee.worker.context import FeedContext

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class AuthorStanding:
    feed: FeedContext
    db: Connection
    post: Post
    account: Account
    link: Link | None
    is_followed: bool
    """The post is only followed in silence, which no cap limits."""

    def withholds_reply(self, judgement: Judgement) -> bool:
        if judgement.silent:
            return False
        return self._is_unasked_for or (_counts_as_answer(judgement) and self.is_capped)

    def account_after(self, judgement: Judgement) -> Account:
        proven = self.account.proven or self._is_proof
        account = replace(self.account, name=self.post.author.name, bounced=False, proven=proven)
        for wish in (Command.STOP, Command.DAILY, Command.START):
            if Answer(wish) in judgement.remarks and not self._is_unasked_for:
                return replace(account, stopped=wish is Command.STOP, daily=wish is Command.DAILY)
        return account

    @cached_property
    def is_capped(self) -> bool:
        """Whether `answers_per_hour` is reached. This stops a responder that sets no header."""
        most, feed = self.feed.audience.answers_per_hour, self.feed.name
        since = self.post.arrived - timedelta(hours=1)
        if not most or self.is_followed or usage.answers(self.db, feed, self.account, since) < most:
            return False
        log.warning("%s: no reply to post %r: answers_per_hour reached", feed, self.post.id)
        return True

    @cached_property
    def _is_proof(self) -> bool:
        """Whether this very mail shows that its author gets ours, and so is not forged."""
        post = self.post
        if not self.account.mailbox:
            return False
        return post.verified or usage.was_sent(
            self.db, post.author.account, marks_in(post, self.link)
        )

    @property
    def _is_unasked_for(self) -> bool:
        """After `!stop`, a mail that may be forged neither gets a reply nor starts the news."""
        return bool(self.account.stopped and self.account.mailbox and not self._is_proof)


def _counts_as_answer(judgement: Judgement) -> bool:
    """Whether `answers_per_hour` can withhold the reply. It never does for a step that counts."""
    return judgement.public().silent or any(r.verdict is Verdict.LOST for r in judgement.rulings)
