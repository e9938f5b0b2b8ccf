"""Mail that the provider has filed as spam."""

from datetime import UTC, datetime, timedelta

import pytest

from referee.channels.base import Checkpoint
from referee.channels.mail import imap, open_mail
from referee.posts import RawPost
from tests.channels.mail.transport.helpers import Poller, mail, poll
from tests.support.dovecot import Dovecot
from tests.support.flaky_proxy import FlakyProxy
from tests.support.mail_world import MailWorld

_FLAGGED = """
namespace inbox {
  inbox = yes
  mailbox Werbung {
    special_use = \\Junk
  }
}
"""


@pytest.fixture
def junk(world):
    return world.mailbox.create("Junk")


def ago(**duration):
    return datetime.now(UTC) - timedelta(**duration)


def mix(world):
    """Mails 1 to 6, a minute apart. Those from 2 to 4 and the last are junk."""
    for number in range(1, 7):
        folder = None if number in (1, 5) else "Junk"
        world.mailbox.deliver(mail(number), ago(minutes=10 - number), folder)
    return [mail(number) for number in range(1, 7)]


def test_both_folders_come_once_in_the_order_of_arrival_and_stay_as_they_are(world, junk):
    mails, poller = mix(world), Poller(world)
    assert poller.poll() == mails
    posts = map(open_mail(world.settings).source.parse, poller.raw_posts)
    assert [post.is_junk for post in posts] == [False, True, True, True, False, True]
    assert poller.poll() == []
    assert (len(list((junk / "new").iterdir())), list((junk / "cur").iterdir())) == (4, [])


@pytest.mark.usefixtures("junk")
def test_each_checkpoint_leads_to_exactly_the_rest(world, monkeypatch):
    monkeypatch.setattr(imap, "_BATCH_MAILS", 2)
    mails, before = mix(world), []
    for event in list(open_mail(world.settings).source.fetch(None)):
        if isinstance(event, Checkpoint):
            assert before + poll(world, event.cursor)[0] == mails
        else:
            before.append(event.raw)


@pytest.mark.parametrize(
    ("name", "is_read"),
    [
        ("Spam", True),
        ("Junk Email", True),
        ("Spamverdacht", True),
        ("INBOX.spam", True),
        ("Archiv.Spam", False),
        ("Trash", False),
    ],
)
def test_the_folder_is_known_by_its_name(world, name, is_read):
    world.mailbox.create(name)
    world.mailbox.deliver(mail(1), folder=name)
    assert poll(world)[0] == [mail(1)] * is_read


def test_the_servers_flag_counts_for_more_than_a_name(tmp_path):
    with Dovecot(extra=_FLAGGED) as dovecot, MailWorld(dovecot, tmp_path) as world:
        for number, name in enumerate(["Junk", "Werbung"]):
            world.mailbox.create(name)
            world.mailbox.deliver(mail(number), folder=name)
        assert poll(world)[0] == [mail(1)]


def test_a_name_that_only_holds_other_folders_is_no_junk_folder(world):
    world.mailbox.create("Junk.Old")
    poller = Poller(world)
    assert (poller.poll(), poller.poll(), poller.troubles) == ([], [], [])


def test_a_new_junk_folder_brings_no_old_mail_and_the_inbox_is_not_read_again(world):
    poller = Poller(world)
    world.mailbox.deliver(mail(0), ago(days=30))
    assert poller.poll() == [mail(0)]
    world.mailbox.create("Junk")
    for days in 20, 1, 4:
        world.mailbox.deliver(mail(days), ago(days=days), "Junk")
    assert poller.poll() == [mail(1)]
    world.mailbox.deliver(mail(21), ago(days=21), "Junk")
    assert poller.poll() == []


@pytest.mark.usefixtures("junk")
def test_junk_that_is_moved_to_the_inbox_comes_again_as_ordinary_mail(world):
    world.mailbox.deliver(mail(1), folder="Junk")
    (poller := Poller(world)).poll()
    with world.mailbox.client() as client:
        client.select_folder("Junk")
        client.move([1], "INBOX")
    assert (poller.poll(), poller.raw_posts[0].is_junk) == ([mail(1)], False)


@pytest.mark.usefixtures("junk")
def test_each_feed_of_an_account_reads_its_own_folder_and_the_junk(world):
    world.mailbox.create("Spiel")
    for number, folder in enumerate([None, "Spiel", "Junk"]):
        world.mailbox.deliver(mail(number), folder=folder)
    assert poll(world)[0] == [mail(0), mail(2)]
    world.feed["folder"] = "Spiel"
    assert poll(world)[0] == [mail(1), mail(2)]


@pytest.mark.usefixtures("junk")
def test_a_feed_whose_folder_is_the_junk_folder_reads_it_as_ordinary_mail(world):
    world.feed["folder"] = "Junk"
    world.mailbox.deliver(mail(1), folder="Junk")
    poller = Poller(world)
    assert (poller.poll(), poller.raw_posts[0].is_junk) == ([mail(1)], False)


def test_a_broken_junk_folder_is_reported_at_the_second_poll_and_loses_nothing(world, junk):
    world.mailbox.deliver(mail(1), folder="Junk")
    (poller := Poller(world)).poll()
    world.mailbox.deliver(mail(2), folder="Junk")
    world.mailbox.deliver(mail(3))
    junk.chmod(0)
    assert (poller.poll(), poller.troubles) == ([mail(3)], [])
    assert poller.poll() == []
    assert [trouble.what for trouble in poller.troubles] == ["the junk folder cannot be read"]
    own, other = open_mail(world.settings).source.diagnose()
    assert own.problem is None
    assert "cannot open the folder Junk" in other.problem
    junk.chmod(0o755)
    assert (poller.poll(), poller.troubles) == ([mail(2)], [])


@pytest.mark.usefixtures("junk")
@pytest.mark.parametrize("fault", ["cut_at", "hang_at"])
@pytest.mark.parametrize("moment", [b' LIST "', b'EXAMINE "Junk"', b"SINCE", b"lottery"])
def test_a_line_that_breaks_in_the_junk_folder_does_not_stop_the_inbox(
    world, dovecot, monkeypatch, fault, moment
):
    monkeypatch.setattr(imap, "_BATCH_MAILS", 1)
    world.mailbox.deliver(spam := mail(0, b"lottery\r\n"), folder="Junk")
    for number in 1, 2:
        world.mailbox.deliver(mail(number))
    with FlakyProxy(dovecot.ports["none"]) as proxy:
        world.feed["imap"] |= {"security": "none", "port": proxy.port, "timeout_seconds": 1.5}
        poller = Poller(world)
        setattr(proxy, fault, moment)
        assert poller.poll() == [mail(1), mail(2)]
        setattr(proxy, fault, None)
        assert poller.poll() == [spam]


@pytest.mark.usefixtures("junk")
def test_withheld_junk_is_tried_again(world):
    (broken := world.mailbox.deliver(mail(1), folder="Junk")).chmod(0)
    world.mailbox.deliver(mail(2), folder="Junk")
    poller = Poller(world)
    assert poller.poll() == [mail(2)]
    broken.chmod(0o644)
    assert (poller.poll(), poller.raw_posts[0].is_junk) == ([mail(1)], True)


@pytest.mark.usefixtures("junk")
def test_both_folders_share_one_connection(world, dovecot):
    mails = mix(world)
    with FlakyProxy(dovecot.ports["none"]) as proxy:
        world.feed["imap"] |= {"security": "none", "port": proxy.port}
        events = open_mail(world.settings).source.fetch(None)
        assert [event.raw for event in events if isinstance(event, RawPost)] == mails
        assert proxy.connections == 1


@pytest.mark.usefixtures("junk")
def test_the_doctor_names_the_junk_folder(world):
    _, finding = open_mail(world.settings).source.diagnose()
    assert (finding.subject.rpartition(", ")[2], finding.problem) == ("junk folder Junk", None)
