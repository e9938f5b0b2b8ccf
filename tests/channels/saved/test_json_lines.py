import json
from datetime import UTC, datetime

import pytest

from referee.channels.saved.files import load
from referee.errors import UsageError
from referee.posts import Author, Body, Markup, Origin

FIRST = {"id": "p1", "author": "Änne", "format": "bbcode", "body": "[b]hoch[/b]\nTschüss"}
SECOND = {"id": "p2", "author": "Maus", "format": "text", "body": "", "reply_to": "p1"}


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


CLEAN = lines(FIRST, SECOND)


@pytest.fixture
def posts_in(tmp_path):
    def posts_in(content, referee=None):
        path = tmp_path / "thread"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        thread = load(path, referee)
        assert not thread.by_mail
        return list(thread.posts)

    return posts_in


def test_each_line_is_a_post(posts_in):
    first, second = posts_in(CLEAN)
    assert (first.id, first.author, first.reply_to) == ("p1", Author("Änne", "Änne"), None)
    assert first.bodies == (Body(Markup.BBCODE, "[b]hoch[/b]\nTschüss"),)
    assert second.reply_to == "p1"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        f"```json\n{CLEAN}```",
        CLEAN.replace("Ä", "A\u0308"),
        f"# exported\n{CLEAN}",
        json.dumps([FIRST, SECOND], indent=2),
        lines(FIRST | {"format": "BBCode", "reply_to": None, "date": None, "likes": 3}, SECOND),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(posts_in, content):
    assert posts_in(content) == posts_in(CLEAN)


def test_ids_may_be_numbers(posts_in):
    (post,) = posts_in(lines(FIRST | {"id": 1, "reply_to": 0}))
    assert (post.id, post.reply_to) == ("1", "0")


def test_half_an_emoji_is_replaced(posts_in):
    (post,) = posts_in(json.dumps(FIRST | {"body": "hoch \ud83d"}))
    assert post.bodies[0].content == "hoch \ufffd"


def test_an_empty_file_is_an_empty_thread(posts_in):
    assert posts_in("") == []


def test_the_referees_own_posts_are_marked(posts_in):
    assert [post.origin for post in posts_in(CLEAN, "maus")] == [Origin.PERSON, Origin.REFEREE]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('{"id": "p3", "author"', "not valid JSON"),
        ("17", "must be an object"),
        (lines({"id": "p3", "author": "a", "format": "text"}), 'the key "body" is missing'),
        (lines(FIRST | {"author": " "}), '"author" is empty'),
        (lines(FIRST | {"body": ["a"]}), '"body" must be a string'),
        (lines(FIRST | {"format": "rtf"}), '"format" is "rtf", not one of text, html'),
        (lines(FIRST | {"date": "01/02/2026"}), '"date" is "01/02/2026"'),
        ('{"a":' * 100_000, "too deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_with_its_line(posts_in, line, complaint):
    with pytest.raises(UsageError, match=f"thread, line 4: .*{complaint}"):
        posts_in(f"{CLEAN}\n{line}")


@pytest.mark.parametrize(
    "date",
    [
        "2026-03-01T11:00:00+01:00",
        "2026-03-01T10:00:00.000Z",
        "2026-03-01 10:00",
        "Sun, 01 Mar 2026 10:00:00 GMT",
        1772359200,
        1772359200000,
    ],
)
def test_a_date_without_a_zone_is_utc(posts_in, date):
    (post,) = posts_in(lines(FIRST | {"date": date}))
    assert post.arrived == datetime(2026, 3, 1, 10, tzinfo=UTC)


@pytest.mark.parametrize(
    ("written", "counted"),
    [
        ([1, 2, 9], [1, 2, 9]),
        ([None, 2, None, 9], [2, 2, 2, 9]),
        ([1, 30, 2, 9], [1, 30, 2, 9]),
    ],
)
def test_dates_are_trusted_and_a_missing_one_does_not_move_the_clock(posts_in, written, counted):
    records = (FIRST | {"date": day and f"2026-03-{day:02}"} for day in written)
    assert [post.arrived.day for post in posts_in(lines(*records))] == counted
