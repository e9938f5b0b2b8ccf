from base64 import b64encode
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import MetaData, select

from referee.channels.base import DeferredError, RejectedError
from referee.posts import Author, Body, Markup, RawPost
from referee.replies.mentions import Mentions
from referee.store.games import numbered, scores
from tests.support.feed_harness import BOARD, recipients, text_of

ADDRESS = "zwiebel@example.org"
TRACES = ("zwiebel", "quappe", "geheimnis", "wandertag")


def traces_in(harness):
    """In every byte of SQLite's files, or in every row of PostgreSQL."""
    if harness.database.is_sqlite:
        file = harness.database.file
        data = b"".join(map(Path.read_bytes, file.parent.glob(f"{file.name}*"))).decode("latin-1")
    else:
        with harness.database.engine.connect() as connection:
            (described := MetaData()).reflect(connection)
            rows = [connection.execute(select(table)).all() for table in described.sorted_tables]
            data = repr([tuple(row) for some in rows for row in some])
    return [trace for trace in TRACES if trace in data.lower()]


def test_no_byte_of_a_mail_player_is_left_and_the_game_goes_on(mail, mail_admin):
    author = Author(ADDRESS, "Dr. Quappe & Co")
    about = {"subject": "Unser Wandertag"}
    opening = f"Mein Geheimnis\n{BOARD}"
    first = mail.post("x", opening, id=f"17.{ADDRESS}", author=author, cc=["gast"], **about)
    second = mail.post("anna", "!runter\n\n> Mein Geheim\n> nis", answering=first, **about)
    mail.post("dirk", "Elsewhere\n!neu", cc=["zwiebel"], subject="Other")
    mail.post("erna", "Unrelated\n!neu", subject="Third")
    quoting = b"Content-Transfer-Encoding: base64\n\n" + b64encode(f"{ADDRESS} wrote".encode())
    for raw in (f"From: {ADDRESS}\n\nGeheimnis".encode(), quoting, b"From: somebody else"):
        mail.inbox.events.append(RawPost(raw, mail.now))
    mail.sender.errors = {
        ADDRESS: RejectedError(f"550 <{ADDRESS}> is unknown"),
        "anna@example.org": DeferredError("451"),
        "gast@example.org": DeferredError("451"),
    }
    mail.alerts.errors[None] = DeferredError("451")
    third = mail.post("x", "!runter", author=author, answering=second, **about)
    mail.round()
    mail_admin("pause", 1)
    mail_admin("resume", 1)
    with mail.database.session() as session:
        played, table = numbered(session, 1, 1, 9), scores(session, [1])
    assert traces_in(mail) == list(TRACES)

    said = mail_admin("forget", ADDRESS.upper(), "--yes").out
    assert "2 posts of theirs, 2 of others, and 2 set aside" in said
    assert traces_in(mail) == []
    assert "Unrelated" in mail_admin("explain", "p4").out
    assert len(mail_admin("aside", "list", "--json").lines) == 1
    with mail.database.session() as session:
        assert numbered(session, 1, 1, 9) == played
        assert sorted(s[1:] for s in scores(session, [1])) == sorted(s[1:] for s in table)

    before = mail.verdicts()
    mail.sender.errors.clear()
    mail.post("anna", "!rechts", reply_to=third.id)  # Its references would bring the old id anew.
    mail.wait(days=1)
    sent = mail.round()  # The inbox yields all old mail again.
    assert mail.verdicts() == [*before, "moved"]
    assert set(recipients(sent)) == {"anna", "gast"}
    assert any(text_of(reply).startswith("Anonym lädt dich") for reply in sent)
    assert traces_in(mail) == []


def test_a_forum_player_is_erased_and_their_edits_are_not_taken_in(forum, forum_admin):
    forum.post("anna", BOARD)
    chat = forum.post("zwiebel", "Geheimnis", url="http://127.0.0.1/wandertag")
    forum.post("quappe", "!runter", answering=chat)
    (reply,) = forum.round()
    forum.echo(reply)
    forum.round()
    forum_admin("join", "zwiebel", "quappe")
    forum_admin("forget", "Zwiebel", stdin="y\n")
    forum.deliver(replace(chat, bodies=(Body(Markup.TEXT, "!rechts"),)))
    forum.round()
    assert traces_in(forum) == []
    assert "by a forgotten player" in forum_admin("explain", chat.id).out


def test_nothing_is_erased_without_a_yes(forum, forum_admin):
    forum.post("zwiebel", BOARD)
    forum.round()
    forum_admin("forget", "zwiebel", stdin="\n", status=1)
    assert "--yes" in forum_admin.refusal("forget", "zwiebel")
    assert "Nobody called 'zwibel'" in forum_admin.refusal("forget", "zwibel", "--yes")
    assert traces_in(forum) == ["zwiebel"]


def test_an_address_that_only_others_wrote_down_is_erased_too(mail, mail_admin):
    mail.post("anna", f"Ask {ADDRESS}")
    mail.round()
    mail_admin("forget", ADDRESS, "--yes")
    assert traces_in(mail) == []


@pytest.mark.parametrize(
    ("name", "reply", "cleaned"),
    [
        ("Ann", "Ann, Anna and Joann", "?, Anna and Joann"),
        ("x", "x moved\n01. |S|x|_|", "? moved\n01. |S|x|_|"),
        ("b", "<b>b</b> [b]b[/b]", "<b>?</b> [b]?[/b]"),
        ("a_b & c", "**a\\_b \\& c** a_b &amp; c", "**?** ?"),
        ("a.b", "a\u200c.\u200cb moved", "? moved"),
    ],
)
def test_a_name_is_replaced_in_every_markup_without_harm_to_the_rest(name, reply, cleaned):
    assert Mentions([name]).replaced_in_reply(reply, "?") == cleaned


def test_a_block_that_outlasts_forgetting_can_be_lifted(mail, mail_admin):
    mail.post("troll", BOARD)
    mail.round()
    mail_admin("block", "troll@example.org")
    mail_admin("forget", "troll@example.org", "--yes")
    mail_admin("unblock", "troll@example.org")
    mail.post("troll+neu", BOARD)
    mail.round()
    assert mail.verdicts()[-1] == "started"
