"""The same news reaches many readers, and a long history is not read whole."""

import pytest

from referee.channels.base import DeferredError
from referee.store import accounts, posts
from referee.store.forgetting import forget
from referee.store.posts import StoredHistory
from tests.support.feed_harness import BOARD, recipients, text_of

READERS = ["bernd", "clara", "dirk"]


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


def test_each_readers_mail_can_be_answered_and_quoted(unsent):
    *_, last = unsent.round()
    with unsent.database.session() as db:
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


def test_a_forgotten_name_is_taken_out_of_waiting_mail(unsent):
    with unsent.database.session() as db:
        anna = accounts.find(db, "mail", "anna@example.org")
    forget(unsent.database, [anna], {"maus": "de"})
    sent = unsent.round()
    assert (recipients(sent), "Anna" in repr(sent)) == (READERS, False)


def test_only_the_newest_posts_of_all_games_are_looked_at(forum, monkeypatch):
    monkeypatch.setattr(posts, "HORIZON", 6)
    chat = [forum.post("anna", f"Beitrag {number}") for number in range(5)]
    forum.post("anna", BOARD)
    forum.round()
    with forum.database.session() as db:
        history = StoredHistory(db, "maus", 1)
        in_game, before = history.of_game(1), history.of_game(0)
    assert (len(in_game), [post.id for post in before]) == (2, [post.id for post in chat[:0:-1]])
