import quopri
from datetime import UTC, datetime

import pytest

from referee.channels.saved.files import load
from referee.errors import UsageError
from referee.posts import Origin
from tests.channels.mail.format.mails import LIST, REFEREE, mail

ENVELOPE = b"From anna@example.org Sun Mar  1 10:00:00 2026\n"


def mbox(*mails):
    return b"".join(ENVELOPE + each.replace(b"\r\n", b"\n") + b"\n\n" for each in mails)


TWO_MAILS = mbox(mail("Grüße"), mail("hoch", Message_ID="<2@example.org>", From=REFEREE))


@pytest.fixture
def saved(tmp_path):
    def saved(content, referee=None):
        path = tmp_path / "thread"
        path.write_bytes(content)
        return load(path, referee)

    return saved


@pytest.mark.parametrize(
    "content",
    [
        TWO_MAILS,
        TWO_MAILS.replace(b"\n", b"\r\n"),
        TWO_MAILS.replace(b"\n", b"\r"),
        TWO_MAILS.replace(b"\n\nFrom ", b"\nFrom "),
        TWO_MAILS.replace(ENVELOPE, b"From - \n"),
        b"\xef\xbb\xbf\n" + TWO_MAILS,
        TWO_MAILS.decode().encode("utf-16"),
    ],
    ids=["LF", "CRLF", "CR", "no gap", "no date", "BOM", "UTF-16"],
)
def test_an_mbox_reads_the_same_however_it_was_saved(saved, content):
    thread = saved(content)
    assert thread.by_mail
    assert [(post.id, post.bodies[0].content.strip()) for post in thread.posts] == [
        ("1@example.org", "Grüße"),
        ("2@example.org", "hoch"),
    ]


def test_each_mail_of_an_mbox_keeps_its_own_charset(saved):
    mails = [
        mail("Grüße".encode(charset), Content_Type=f"text/plain; charset={charset}")
        for charset in ("utf-8", "iso-8859-1")
    ]
    assert [post.bodies[0].content.strip() for post in saved(mbox(*mails)).posts] == 2 * ["Grüße"]


def test_utf_16_that_is_cut_short_is_named(saved):
    with pytest.raises(UsageError, match="UTF-16, but is damaged or cut short"):
        saved(TWO_MAILS.decode().encode("utf-16")[:-1])


def test_from_at_the_start_of_a_line_is_neither_a_new_mail_nor_a_quote(saved):
    (post,) = saved(mbox(mail("Hi\n\nFrom here it is easy\nTip: up\n>From there too"))).posts
    assert post.bodies[0].content.strip() == "Hi\n\nFrom here it is easy\nTip: up\nFrom there too"


@pytest.mark.parametrize(
    ("date", "day"), [("Mon, 2 Mar 2026 11:00:00 +0100", 2), ("gestern", 1), (None, 1)]
)
def test_the_envelopes_date_stands_in_for_a_missing_one(saved, date, day):
    (post,) = saved(mbox(mail(Date=date))).posts
    assert post.arrived == datetime(2026, 3, day, 10, tzinfo=UTC)


@pytest.mark.parametrize("referee", [REFEREE, REFEREE.upper(), "referee"])
def test_the_referees_own_mail_is_marked(saved, referee):
    origins = [post.origin for post in saved(TWO_MAILS, referee).posts]
    assert origins == [Origin.PERSON, Origin.REFEREE]


def test_one_mail_is_a_thread_and_its_list_is_believed(saved):
    raw = mail(From=LIST, Reply_To="anna@example.org", List_Post=f"<mailto:{LIST}>")
    assert [post.author.account for post in saved(raw).posts] == ["anna@example.org"]


def test_a_mail_past_the_size_limit_is_not_loaded(saved, monkeypatch):
    monkeypatch.setattr("referee.channels.saved.mail.MAX_MAIL_BYTES", 500)
    posts = saved(mbox(mail("x" * 500), mail())).posts
    assert [(post.too_large, len(post.bodies)) for post in posts] == [(True, 0), (False, 1)]


def test_a_folder_is_read_in_order_of_name(tmp_path):
    for name in ("b.EML", "a.eml", "._a.eml", "notes.txt"):
        (tmp_path / name).write_bytes(mail(Message_ID=f"<{name}>"))
    assert [post.id for post in load(tmp_path, None).posts] == ["a.eml", "b.EML"]


def test_a_feed_is_read_from_its_oldest_entry(saved):
    entries = "".join(
        f"<entry><id>urn:{n}</id><author><name>anna</name></author><content>hoch</content>"
        f"<updated>2026-03-0{n}T10:00:00Z</updated></entry>"
        for n in (2, 1)
    )
    thread = saved(f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'.encode())
    assert ([post.id for post in thread.posts], thread.by_mail) == (["urn:1", "urn:2"], False)


@pytest.mark.parametrize(
    "content", [b"01. |S|_|Z|", b"Hinweis: kein Thread", b"PK\3\4\0", b"<html>Login</html>"]
)
def test_another_kind_of_file_is_refused(saved, content):
    with pytest.raises(UsageError, match=r"thread.* is no(t an| page)"):
        saved(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"Cannot read .*nowhere: No such file"):
        load(tmp_path / "nowhere", None)


def test_a_folder_without_mail_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r"holds no \.eml files"):
        load(tmp_path, None)


PAGE = """<!-- saved from url=(0023)https://example.org/ --><!DOCTYPE html><body id="phpbb">
<iframe src="advert"/><div class="post" id="p3"><p class="author"><a class="username">Jörg</a></p>
<div class="content">!rechts</div></div>"""
ARCHIVE = f"""From: <Saved by Blink>
Content-Type: multipart/related; boundary="--b"

----b
Content-Type: text/html
Content-Transfer-Encoding: quoted-printable

{quopri.encodestring(PAGE.encode()).decode()}
----b--
"""


@pytest.mark.parametrize(
    "content",
    [PAGE.encode(), PAGE.encode("cp1252"), PAGE.encode("utf-8-sig"), ARCHIVE.encode()],
)
def test_a_page_is_read_however_a_browser_saved_it(tmp_path, content):
    (tmp_path / "thread").write_bytes(content)
    (post,) = load(tmp_path / "thread", None).posts
    assert (post.id, post.author.account, post.bodies[0].content) == ("3", "Jörg", "!rechts")


def test_a_forums_page_without_posts_is_refused(saved):
    with pytest.raises(UsageError, match="a page of phpBB, but shows no posts"):
        saved(b'<body id="phpbb">Login</body>')
