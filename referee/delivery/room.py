"""The audience of a forum thread, a mailing list, a feed or a replay. All read the same message."""

from dataclasses import replace

from referee.delivery import caps, members
from referee.delivery.audience import Audience
from referee.delivery.context import Event, Message
from referee.judging.adoption.players_view import refuses_a_step
from referee.judging.judgement import Followed, Judgement
from referee.judging.rulings import Started
from referee.posts import Post
from referee.reading.subjects import bare_subject
from referee.replies.template_facts import Reader
from referee.store import outbox, threads
from referee.store.tables import Account, News, OutboxItem, Purpose


class Room(Audience):
    """A forum gets all rulings of a poll in one post. A list gets a reply to each post."""

    def tell(self, event: Event) -> list[Message]:
        thread, post, author = self.thread, event.post, event.author
        references = post.references_of_reply if post else ()
        if self.feed.is_mail and post and author and not event.is_turned_away:
            member = members.join(thread, event, post, author)
            if member and members.may_invite(event):  # Only a replay has guests in a room.
                members.invite(self.db, self.feed, thread, post, author)
            references = member.references if member else references
        if not self.feed.settings.markups or not event.needs_reply or self.has_seen(event):
            return []
        if thread.mailing_list and post and author:
            return self._reply_on_the_list(event, post, author, references)
        judgement = event.judgement
        if Followed() in judgement.remarks:
            judgement = self._in_place_of_refusals(judgement)
        self.store(event.as_news(thread, judgement))
        return []

    def tell_news(self) -> list[Message]:
        """All news in one message. While the last one is unsent, it waits or takes its place."""
        thread = self.thread
        if self.feed.settings.replies_come_back:
            news = self._news_to_post()
        elif thread.mailing_list in outbox.with_unsent_news(self.db, thread):
            return []
        else:
            news = self._take_news()
        reader = Reader(is_list=True) if thread.mailing_list else None
        message = Message(Purpose.NEWS, thread.mailing_list, thread.references, news, reader)
        return [message] if news and self.feed.settings.markups else []

    def owes_reply(self) -> bool:
        """Whether the thread has yet to get something that the referee has ruled."""
        return self.thread.has_news or bool(outbox.with_unsent_news(self.db, self.thread))

    def has_seen(self, event: Event) -> bool:
        """A list has seen only what came through it. A forum's due reply names every step."""
        if self.thread.mailing_list:
            return bool(event.post and event.post.mailing_list) and super().has_seen(event)
        return super().has_seen(event) and not self.owes_reply()

    def _reply_on_the_list(
        self, event: Event, post: Post, author: Account, references: tuple[str, ...]
    ) -> list[Message]:
        """What concerns everybody goes to the list, and the rest to the author."""
        thread, messages = self.thread, []
        public, private = event.judgement.public(), event.judgement.private()
        if author.handle == thread.mailing_list:  # The list hides who wrote.
            public, private = event.judgement, Judgement(thread.state)
        reply = Message(Purpose.REPLY, None, references, subject=bare_subject(post.subject))
        if not public.silent:
            news = (*self._take_news(), event.as_news(thread, public))
            is_first = _starts_first_game(public)
            reader = Reader(is_list=True, is_new=is_first, needs_rules=is_first)
            messages.append(replace(reply, recipient=thread.mailing_list, news=news, reader=reader))
        if not private.silent and not event.muted:
            news = (event.as_news(thread, private),)
            reply = replace(reply, recipient=author.handle, news=news, reader=Reader(author.id))
            messages += caps.within_caps(self.db, self.feed, author, reply)
        return messages

    def _news_to_post(self) -> tuple[News, ...]:
        """The news for a forum's next reply, which replaces an unsent one.

        So no reply shows a board that is out of date. The poll before has told what was posted.
        """
        unsent = outbox.unsent_news(self.db, self.thread)
        news = threads.news(self.db, self.thread)
        worded_at = next(filter(None, (each.worded_at for each in news)), None)
        outdated: list[News | OutboxItem]
        if not unsent:  # What was worded has been posted.
            outdated = [each for each in news if each.worded_at]
            due = [each for each in news if not each.worded_at]
        elif worded_at and unsent[0].written >= worded_at:
            outdated, due = [*unsent], [*news]
        else:
            return ()  # Its news is gone: it was set aside, or an earlier release wrote it.
        for row in outdated:
            self.db.delete(row)
        for each in due:
            each.worded_at = self.feed.now()
        self.thread.has_news = False
        return tuple(each for each in due if not each.is_only_chat)

    def _in_place_of_refusals(self, followed: Judgement) -> Judgement:
        """Drops the unsent refusals of steps. Returns the judgement, which says "followed" once."""
        is_unsent = bool(outbox.unsent_news(self.db, self.thread))
        remarks = followed.remarks
        for each in threads.news(self.db, self.thread):
            if each.worded_at and not is_unsent:
                continue
            if refuses_a_step(each.judgement):
                each.rulings, each.remarks = (), ()
            elif Followed() in each.remarks:
                remarks = tuple(remark for remark in remarks if remark != Followed())
        return replace(followed, remarks=remarks)

    def _take_news(self) -> tuple[News, ...]:
        """Takes the stored news out. Chat from before the thread moved to a list is left out."""
        if not self.thread.has_news:
            return ()
        news = threads.news(self.db, self.thread)
        for each in news:
            self.db.delete(each)
        self.thread.has_news = False
        return tuple(each for each in news if not (each.is_only_chat or each.worded_at))


def _starts_first_game(judgement: Judgement) -> bool:
    starts = (ruling.thread for ruling in judgement.rulings if isinstance(ruling, Started))
    return any(state.game and state.game.number == 1 for state in starts)
