"""Who hears what about a post, and when."""

from dataclasses import dataclass
from functools import cached_property

from sqlmodel import Session

from referee.judging.judgement import Judgement
from referee.posts import Body, Markup, Post
from referee.reading.subjects import bare_subject
from referee.replies.context import Context, Passage
from referee.store import direct
from referee.store.tables import NewsRow, Purpose, ThreadRow
from referee.worker.desk import Desk
from referee.worker.letters import Letter
from referee.worker.members import references_to


@dataclass(frozen=True)
class Announcement:
    """A judgement on its way to the players. Each method returns the reply as plain text."""

    session: Session
    desk: Desk
    thread: ThreadRow
    judgement: Judgement
    author_name: str | None

    def answer(self, post: Post) -> str:
        if not self.desk.mailbox:
            return self.to_everybody()
        public, private = self.judgement.public(), self.judgement.private()
        if mailing_list := self.thread.mailing_list:
            parts = {mailing_list: public, post.author.account: private}
            return "\n".join(
                self._mail(self._passage(part), recipient, post)
                for recipient, part in parts.items()
                if not part.silent
            )
        whole = self._passage(self.judgement)
        if not public.silent:
            self._keep_as_news(whole if private.silent else self._passage(public))
        return self._mail(whole, post.author.account, post)

    def to_everybody(self) -> str:
        """It goes out at the end of the poll, in one reply with all other news."""
        passage = self._passage(self.judgement)
        if self.desk.replying:
            self._keep_as_news(passage)
        return self._reply(passage, (Markup.TEXT,))[0].content

    def _mail(self, passage: Passage, recipient: str, post: Post) -> str:
        bodies = self._reply(passage, self.desk.markups)
        letter = Letter(self.desk, self.thread, Purpose.REPLY, bodies, bare_subject(post.subject))
        letter.queue(self.session, recipient, references_to(post))
        return next(body.content for body in bodies if body.markup is Markup.TEXT)

    def _keep_as_news(self, passage: Passage) -> None:
        thread = self.thread
        direct.insert(
            self.session, NewsRow, thread_id=thread.id, version=thread.version, passage={**passage}
        )
        thread.has_news = True

    def _passage(self, part: Judgement) -> Passage:
        markups = tuple({Markup.TEXT, *self.desk.markups})
        return self.desk.writer.passage(part, self.author_name, self._context, markups)

    def _reply(self, passage: Passage, markups: tuple[Markup, ...]) -> tuple[Body, ...]:
        return self.desk.writer.reply([passage], self.thread.state, self._context, markups)

    @cached_property
    def _context(self) -> Context:
        return self.desk.context(self.session, self.thread, self.judgement)
