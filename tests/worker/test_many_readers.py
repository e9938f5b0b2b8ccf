"""What many readers get alike is stored once, and a long history is not read whole."""

import pytest
from sqlmodel import select

from referee.channels.base import DeferredError
from referee.store import accounts, outbox, posts
from referee.store.forgetting import forget
from referee.store.posts import StoredHistory
from referee.store.tables import OutboxRow, SharedTextRow
from tests.support.feed_harness import BOARD, recipients, text_of
from tests.support.orm import orm

READERS = ["bernd", "clara", "dirk"]


def rows(harness, table):
    with orm(harness.database) as session:
        return session.exec(select(table)).all()


@pytest.fixture
def unsent(mail):
    """The news of Anna's step waits for three readers."""
    opening = mail.post("anna", BOARD)
    for name in READERS:
        mail.post(name, "Dabei!", answering=opening)
    mail.round()
    mail.sender.errors = {mail.account(name): DeferredError("Later.") for name in READERS}
    mail.post("anna", "!rechts", answering=opening)
    mail.round()
    mail.sender.errors.clear()
    mail.wait(hours=1)
    return mail


def test_one_text_waits_for_all_readers_and_goes_with_the_last(unsent):
    assert (len(rows(unsent, SharedTextRow)), any(r.bodies for r in rows(unsent, OutboxRow))) == (
        1,
        False,
    )
    unsent.sender.errors["dirk@example.org"] = DeferredError("Later.")
    sent = unsent.round()
    unsent.sender.errors.clear()
    unsent.wait(hours=1)
    sent += unsent.round()
    assert recipients(sent) == READERS
    assert all("Anna" in text_of(reply) and reply.pictures for reply in sent)
    assert rows(unsent, SharedTextRow) == []


def test_each_readers_mail_can_be_answered_and_quoted(unsent):
    *_, last = unsent.round()
    with unsent.database.reading() as db:
        shown = StoredHistory(db, "maus", 1).post(last.id)
    assert (shown.moment.step, bool(shown.boards)) == (1, True)


@pytest.mark.parametrize("name", READERS)
def test_an_unmarked_quote_is_known_as_one_whoever_got_the_mail(unsent, name):
    news = unsent.round()[READERS.index(name)]
    heading = "Dne 1. 5. 2030 v 9:15 referee@example.org napsal(a):"
    unsent.post(name, f"Schön!\n\n{heading}\n{text_of(news)}", answering=news)
    assert (unsent.round(), unsent.verdicts()[-1]) == ([], "ignored")


def test_the_position_counts_as_shown_once_any_reader_has_it(mail):
    opening = mail.post("anna", BOARD)
    for name in READERS:
        mail.post(name, "Dabei!", answering=opening)
    mail.round()
    mail.sender.errors = {mail.account(name): DeferredError("Later.") for name in ("anna", "bernd")}
    for name in ("anna", "dirk"):
        mail.post(name, "!rechts", subject="Re: Maus")
        mail.round()
    assert mail.verdicts()[-2:] == ["moved", "moved"]


def test_a_shared_text_goes_with_the_last_reply_that_is_dropped(unsent):
    with unsent.database.writing() as db:
        for item in outbox.waiting(db):
            outbox.drop(db, item)
    assert rows(unsent, SharedTextRow) == []


def test_a_forgotten_name_is_taken_out_of_a_shared_text(unsent):
    with unsent.database.reading() as db:
        anna = accounts.find(db, "mail", "anna@example.org")
    forget(unsent.database, [anna], {"maus": "de"})
    sent = unsent.round()
    assert (recipients(sent), "Anna" in repr(sent)) == (READERS, False)


def test_only_the_newest_posts_of_all_games_are_looked_at(forum, monkeypatch):
    monkeypatch.setattr(posts, "HORIZON", 6)
    chat = [forum.post("anna", f"Beitrag {number}") for number in range(5)]
    forum.post("anna", BOARD)
    forum.round()
    with forum.database.reading() as db:
        history = StoredHistory(db, "maus", 1)
        in_game, before = history.of_game(1), history.of_game(0)
    assert (len(in_game), [post.id for post in before]) == (2, [post.id for post in chat[:0:-1]])
