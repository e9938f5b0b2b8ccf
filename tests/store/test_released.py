"""`released/` holds what each released format stored. Never edit a file of a past release.

`0001.sql` is a short mail game. In `0001-full.sql`, which that release's worker wrote too, every
column and every JSON key has a value other than its default somewhere, and news and replies wait.
`0002.sql` is a family's game after three steps, with mail waiting; `0002-mails.json` has the ids
and buttons of two mails that a player of it holds.
"""

import json
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from pydantic import ValidationError

from referee.game import Outcome
from tests.store.schema import COLUMNS, CURSORS, schema
from tests.support.feed_harness import (
    FORUM_FEED,
    MAIL_FEED,
    FeedHarness,
    mails_to,
    recipients,
    text_of,
)

RELEASED = Path(__file__).with_name("released")
SCHEMAS = sorted(RELEASED.glob("*.schema"))


@pytest.fixture
def open_dump(tmp_path):
    harnesses = []

    def open_one(dump, feed=MAIL_FEED, changes="", **keys):
        with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
            connection.executescript((RELEASED / dump).read_text(encoding="utf-8") + changes)
        harnesses.append(FeedHarness(f"sqlite:///{tmp_path}/old.db", feed, **keys))
        harnesses[-1].wait(days=2, hours=1)
        return harnesses[-1]

    yield open_one
    for harness in harnesses:
        harness.close()


def stored(harness, query):
    with closing(sqlite3.connect(harness.database.file)) as connection:
        return [value for (value,) in connection.execute(query) if value is not None]


def stored_json(harness):
    """Each distinct value, with its column."""
    for name, column in COLUMNS.items():
        table, field = name.split(".")
        for text in stored(harness, f'SELECT DISTINCT "{field}" FROM {table}'):
            yield column, text


def holds(whole, part):
    """Later formats may have added keys."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], part[key]) for key in part)
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("pinned", SCHEMAS, ids=lambda path: path.stem)
def test_all_that_a_format_could_store_still_fits(pinned):
    lines = pinned.read_text(encoding="utf-8").splitlines()
    migrated = (line.replace("shared_text.", "outbox.", 1) for line in lines)
    assert set(migrated) - set(schema()) == set()


def test_the_present_format_is_pinned():
    assert SCHEMAS[-1].read_text(encoding="utf-8").splitlines() == schema()


@pytest.mark.parametrize("dump", sorted(path.name for path in RELEASED.glob("*.sql")))
def test_every_stored_value_loads_and_is_saved_again_whole(open_dump, dump):
    values = list(stored_json(open_dump(dump)))
    assert values
    for column, text in values:
        saved = column.process_bind_param(column.process_result_value(text, None), None)
        assert holds(json.loads(saved), json.loads(text)), text


@pytest.mark.parametrize(("feed", "kind"), [("board", "forum"), ("rss", "feed"), ("quiet", "feed")])
def test_a_stored_cursor_loads_whole(open_dump, feed, kind):
    (text,) = stored(open_dump("0001-full.sql"), f"SELECT cursor FROM feed WHERE name = '{feed}'")
    saved = CURSORS[f"cursor({kind})"].read(text).checkpoint().cursor
    assert holds(json.loads(saved), json.loads(text))


def test_a_key_that_no_field_has_is_refused_instead_of_dropped(open_dump):
    (text,) = stored(open_dump("0001-full.sql"), "SELECT state FROM thread WHERE subject = 'Sieg'")
    load = COLUMNS["thread.state"].process_result_value
    assert load(text, None).game.outcome is Outcome.WON
    with pytest.raises(ValidationError, match=r"game\.result"):
        load(text.replace('"outcome"', '"result"'), None)


def test_pending_mail_goes_out_and_the_game_goes_on(open_dump):
    harness = open_dump("0001.sql")
    assert harness.verdicts() == ["invalid_board", "started", "moved", "moved"]
    assert sorted(recipients(harness.round())) == ["anna", "bernd"]
    harness.post("anna", "!runter", id="p4")
    harness.post("anna", "!rechts", id="p5", reply_to="p4")
    harness.post("bernd", "!rechts", id="p6", reply_to="p4")
    harness.round()
    assert harness.verdicts()[4:] == ["out_of_turn", "moved"]
    assert harness.log()[-1].mouse == (3, 2)


def test_waiting_replies_and_news_reach_their_readers(open_dump):
    sent = open_dump("0001-full.sql").round()
    assert recipients(sent) == ["jan", "bernd", "anna", "bernd"]
    assert "(boss) hat den letzten Zug zurückgenommen" in text_of(sent[-1])


def test_a_forums_waiting_news_is_posted_and_its_thread_remembered(open_dump):
    forum = open_dump("0001-full.sql", FORUM_FEED, name="board")
    waiting, news = *forum.round(), *forum.round()
    assert "Zug 3: kai" in text_of(waiting)
    assert "Zug 4: lea" in text_of(news)
    forum.restart(url="http://127.0.0.1/viewtopic.php?t=2")
    forum.round()
    assert not forum.worked


def members_of(harness, thread_id):
    query = f"SELECT name FROM member WHERE thread_id = {thread_id} ORDER BY since, name"
    return stored(harness, query)


def test_members_get_the_names_from_their_own_rounds_mails(open_dump):
    harness = open_dump(
        "0001-full.sql",
        changes="""
            UPDATE account SET name = 'Geheim' WHERE name IN ('Anna', 'Gerd');
            UPDATE post SET content = replace(content, '"Anna"', '"Geheim"') WHERE thread_id = 1;
            UPDATE post SET content = replace(content, '"Bernd"', '"Opa"') WHERE thread_id = 5;
        """,
    )
    assert members_of(harness, 1) == ["Bernd", "Geheim", "Gerd"]
    assert members_of(harness, 5) == ["Hanna", "Anna", "Opa"]


def test_without_its_mails_a_round_keeps_only_the_names_that_were_last_given_in_it(open_dump):
    harness = open_dump("0001-full.sql", changes="UPDATE post SET content = NULL;")
    assert members_of(harness, 1) == ["Anna", "Bernd", "Gerd"]
    assert members_of(harness, 5) == ["Hanna", "", ""]


def test_namesakes_of_an_earlier_release_are_numbered_as_they_joined(open_dump):
    harness = open_dump(
        "0002.sql",
        changes="""UPDATE post SET content = replace(replace(replace(
            content, '"Dirk"', '"Anna"'), '"Clara"', '"Anna"'), '"Olaf"', '"Anna"');""",
    )
    query = "SELECT handle || ' ' || member.name FROM member JOIN account ON id = account_id"
    assert sorted(each for each in stored(harness, query) if "Anna" in each) == [
        "anna@example.org Anna",
        "clara@example.org Anna (2)",
        "dirk@example.org Anna (3)",
        "olaf@example.org Anna",
    ]


@pytest.fixture
def second_release(open_dump):
    """Its worker, and the mails that Bernd got after steps 1 and 3."""
    harness = open_dump("0002.sql")
    harness.numbers = count(100)
    held = json.loads((RELEASED / "0002-mails.json").read_text(encoding="utf-8"))
    return harness, *(SimpleNamespace(**mail) for mail in held.values())


def test_the_second_releases_waiting_mail_goes_out_without_the_chat_that_is_still_unworded(
    second_release,
):
    harness, *_ = second_release
    sent = harness.round()
    assert recipients(sent) == ["anna", "dirk", "clara"]
    assert all("Zug 3" in text_of(reply) for reply in sent)
    assert "Fahrrad" not in text_of(sent[-1])
    assert "„!sag“" in text_of(sent[-1])


@pytest.mark.parametrize("by_button", [False, True])
def test_the_second_releases_mails_name_their_round_and_position(second_release, by_button):
    harness, *mails = second_release
    for mail in mails:
        (button,) = [each for each in mail.buttons if "!rechts" in each["body"]]
        if by_button:
            harness.post("bernd", button["body"], subject=button["subject"])
        else:
            harness.post("bernd", "!rechts", answering=mail, subject="Etwas anderes")
    harness.round()
    assert (harness.verdicts()[-2:], harness.log()[-1].mouse) == (["stale_board", "moved"], (3, 3))


def test_the_second_releases_mails_name_no_recipient(second_release):
    harness, _, newest = second_release
    harness.round()
    harness.post("bernd", "!stop", answering=newest)
    harness.tap("bernd", *harness.round(), "!stop")
    harness.post("clara", "!rechts", answering=newest)
    (stopped,) = mails_to("bernd", harness.round())
    assert "keine Neuigkeiten mehr" in text_of(stopped)
