"""Against Dovecot and an SMTP server on loopback."""

from threading import Event

from referee.admin.doctor import side_by_side
from referee.channels.base import ChannelError
from referee.errors import Finding
from tests.support.feed_harness import MAIL_FEED
from tests.support.forums.phpbb import PhpbbSite
from tests.support.forums.thread import SECRET
from tests.support.programs import free_port


def failures(done):
    return {line["part"]: line for line in done.lines if not line["ok"]}


def test_a_sound_setup_is_tried_without_sending_or_creating_anything(world, console):
    alerts = {"to": "boss@example.org", "address": world.address, "smtp": world.feed["smtp"]}
    world.top["maintainer"] = alerts
    lines = console.using(world.config)("doctor", "--json").lines
    parts = sorted(line["part"] for line in lines if not line["unchecked"])
    assert parts == ["database", "feed maus", "feed maus", "maintainer"]
    assert world.smtp.mails == []
    assert not list(world.folder.glob("referee.db*"))


def test_one_fault_hides_no_other(world, console, tmp_path):
    (tmp_path / "wrong").write_text("wrong")
    closed_port = world.feed["smtp"] | {"port": free_port()}
    keys = {key: value for key, value in world.feed.items() if key != "name"}
    admin = console.configured(
        "sqlite:///no/folder.db",
        secret=MAIL_FEED,
        login=keys | {"imap": keys["imap"] | {"password_file": "wrong"}},
        sending=keys | {"smtp": closed_port},
        wording=keys | {"templates": "missing"},
        sound=keys,
    )
    failed = failures(admin("doctor", "--json", status=1))
    assert "no folder" in failed.pop("database")["problem"]
    assert "UNUSED" in failed.pop("feed secret")["problem"]
    assert "app password" in failed.pop("feed login")["remedy"]
    assert "SMTP server" in failed.pop("feed sending")["subject"]
    assert "no folder of templates" in failed.pop("feed wording")["problem"]
    assert failed == {}


def test_a_database_in_use_is_sound(mail_admin):
    assert "ok    database: " in mail_admin("doctor", status=1).out


def test_a_database_that_cannot_be_opened_is_named_without_its_password(console, tmp_path):
    (tmp_path / "text.db").write_text("Not a database, but long enough to look like one." * 10)
    for url in ("sqlite:///text.db", f"postgresql://me:s3cret@127.0.0.1:{free_port()}/maus"):
        done = console.configured(url)("doctor", "--json", status=1)
        assert failures(done)["database"]["remedy"]
        assert "s3cret" not in done.out


def test_a_part_that_hangs_or_crashes_is_reported_with_the_others():
    released = Event()

    def hanging():
        yield Finding("first")
        released.wait()

    parts = {"a": hanging, "b": lambda: 1 / 0, "c": lambda: [Finding("fine")]}
    found = sorted((part, f.problem or "") for part, f in side_by_side(parts, seconds=1))
    released.set()
    assert found == [
        ("a", ""),
        ("a", "No answer within 1 seconds."),
        ("b", "Unexpected ZeroDivisionError('division by zero')."),
        ("c", ""),
    ]


def test_a_forums_last_posts_are_shown_and_a_reply_is_posted_only_if_asked_for(
    console, monkeypatch
):
    monkeypatch.setenv("FORUM_SECRET", SECRET)
    with PhpbbSite() as site:
        site.minds_haste = False
        site.chat(10)
        site.say("clara", "!runter")
        admin = console.configured("sqlite:///referee.db", maus=site.settings())
        shown = admin("doctor").out
        assert all(each in shown for each in ("Geplauder 9", "11 by clara", "the word for down"))
        assert shown.endswith("Not checked: whether a reply shows in the thread.\n")
        assert site.replies == []
        shown = admin("doctor", "--test-reply").out
    assert "post 12 by schiri (the referee)" in shown
    assert shown.endswith("No problem was found.\n")


def test_what_the_worker_waits_for_is_named(mail, mail_admin):
    mail.inbox.error = ChannelError("No more today.")
    mail.round()
    assert (
        "No more today."
        in failures(mail_admin("doctor", "--json", status=1))["database"]["problem"]
    )
