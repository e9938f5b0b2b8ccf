"""Whether a post's author gets a reply, and what the post changes in their account."""

import logging
from dataclasses import dataclass, replace
from datetime import timedelta

from propcache import cached_property

from referee.commands import Command
from referee.delivery.mailbox import button_asked_for
from referee.delivery.plan import Purpose
from referee.judging.judgement import Answer, Judgement
from referee.judging.rulings import Step, Verdict
from referee.posts import Post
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
    has_own_code: bool
    is_followed: bool
    """The post is only followed in silence, which no cap limits."""

    @property
    def is_proven(self) -> bool:
        """Whether nobody but its author can have written the post. Only live mail is doubted."""
        return not self.feed.audience.address or self.post.verified or self.has_own_code

    def withholds_reply(self, judgement: Judgement) -> bool:
        if judgement.silent:
            return False
        if button := button_asked_for(judgement):
            return button is Purpose.STOP_BUTTON and self.account.stopped
        return self._is_unasked_for() or (_counts_as_answer(judgement) and self.is_capped)

    def account_after(self, judgement: Judgement) -> Account:
        account = self.account
        has_stepped = any(isinstance(ruling, Step) for ruling in judgement.rulings)
        account = replace(
            account,
            name=self.post.author.name if self.is_proven else account.name,
            bounced=False,
            proven=account.proven or (bool(account.mailbox) and self.is_proven),
            is_player=account.is_player or self.has_own_code or has_stepped,
        )
        for wish in (Command.STOP, Command.DAILY, Command.START):
            if Answer(wish) in judgement.remarks:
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

    def _is_unasked_for(self) -> bool:
        """After `!stop`, a mail that may be forged gets no reply."""
        if self.is_proven:
            return False
        return self.account.stopped or self.feed.lookup(self.db).has_stopped_mailbox(self.account)


def _counts_as_answer(judgement: Judgement) -> bool:
    """Whether `answers_per_hour` can withhold the reply. It never does for a step that counts."""
    return judgement.public().silent or any(r.verdict is Verdict.LOST for r in judgement.rulings)
