"""Mail that the server lists, but does not hand out. Dovecot does that with an unreadable file."""

import pytest
from imapclient import IMAPClient

from referee.channels.mail import imap, imap_cursor
from referee.channels.mail.imap_cursor import MailCursor, spans_of
from tests.channels.mail.transport.helpers import Poller, mail
from tests.support.dovecot import Dovecot
from tests.support.feed_harness import BOARD
from tests.support.mail_world import MailWorld


def fill(world, count, withheld):
    """Delivers the mails 1 to `count`, and returns the files of the withheld ones."""
    files = {uid: world.mailbox.deliver(mail(uid)) for uid in range(1, count + 1)}
    for uid in withheld:
        files[uid].chmod(0)
    return [files[uid] for uid in withheld]


@pytest.mark.parametrize("failure", ["disconnect-immediately", "disconnect-after", "no-after"])
@pytest.mark.parametrize("size_is_known", [False, True])
def test_the_others_come_and_it_follows_once_it_is_mended(tmp_path, failure, size_is_known):
    with (
        Dovecot(extra=f"imap_fetch_failure = {failure}") as dovecot,
        MailWorld(dovecot, tmp_path) as world,
    ):
        _, broken, _ = (world.mailbox.deliver(mail(uid)) for uid in (1, 2, 3))
        if size_is_known:
            size = len(mail(2))
            broken = broken.rename(f"{broken},S={size},W={size}")
        broken.chmod(0)
        poller = Poller(world)
        assert (poller.poll(), poller.troubles) == ([mail(1), mail(3)], [])
        world.mailbox.deliver(mail(4))
        assert poller.poll() == [mail(4)]
        (trouble,) = poller.troubles
        assert "folder INBOX that it does not hand out: UID 2 (" in trouble.details
        assert "Internal error occurred" in trouble.details
        broken.chmod(0o644)
        assert (poller.poll(), poller.troubles) == ([mail(2)], [])
        assert poller.poll() == []


@pytest.mark.parametrize("answer", [{}, {b"BODY[]": None}, {b"BODY[]": b""}], ids=str)
def test_an_answer_without_the_text_is_no_mail(world, monkeypatch, answer):
    fetch, poller = IMAPClient.fetch, Poller(world)

    def fetch_without_the_first(client, uids, items):
        found = fetch(client, uids, items)
        return found | {1: answer} if "BODY.PEEK[]" in items else found

    fill(world, 2, withheld=[])
    with monkeypatch.context() as patch:
        patch.setattr(IMAPClient, "fetch", fetch_without_the_first)
        assert poller.poll() == [mail(2)]
    assert poller.poll() == [mail(1)]


def test_it_is_forgotten_once_it_is_gone(world):
    (broken,), poller = fill(world, 2, withheld=[2]), Poller(world)
    assert poller.poll() == [mail(1)]
    assert MailCursor.read(poller.cursor).folder.withheld == [(2, 2)]
    broken.unlink()
    assert (poller.poll(), poller.troubles) == ([], [])
    assert MailCursor.read(poller.cursor).folder.withheld == []


def test_many_are_tried_in_turns_and_come_in_order(world, monkeypatch):
    monkeypatch.setattr(imap, "_FAILED_RETRIES", 2)
    files, poller = fill(world, 6, withheld=range(1, 6)), Poller(world)
    assert poller.poll() == [mail(6)]
    files[3].chmod(0o644)
    assert [poller.poll() for _ in range(3)] == [[], [], [mail(4)]]
    for file in files:
        file.chmod(0o644)
    assert poller.poll() == [mail(uid) for uid in (1, 2, 3, 5)]


def test_a_full_cursor_repeats_mail_rather_than_lose_any(world, monkeypatch):
    monkeypatch.setattr(imap_cursor, "_MOST_SPANS", 2)
    files, poller = fill(world, 6, withheld=[1, 3, 6]), Poller(world)
    assert poller.poll() == [mail(2), mail(4), mail(5)]
    for file in files:
        file.chmod(0o644)
    assert poller.poll() == [mail(uid) for uid in (1, 2, 3, 6)]
    assert poller.poll() == []


def test_any_number_of_uids_fits_into_forty_spans():
    assert spans_of({9, 3, 4, 5}) == [(3, 5), (9, 9)]
    uids = {number**2 for number in range(1, 5000)}
    spans = spans_of(uids)
    assert len(spans) == 40
    assert all(any(low <= uid <= high for low, high in spans) for uid in uids)


def test_the_game_goes_on_and_the_maintainer_hears_of_it_once(world):
    boss = "boss@example.org"
    world.top["maintainer"] = {"to": boss, "address": world.address, "smtp": world.feed["smtp"]}
    anna, bernd = world.player("anna"), world.player("bernd")
    broken = world.mailbox.deliver(anna.draft(BOARD).as_bytes())
    broken.chmod(0)
    bernd.write(BOARD)
    world.work()
    assert (len(anna.inbox), len(bernd.inbox), world.smtp.to(boss)) == (0, 1, [])
    world.work()
    world.work()
    (alert,) = world.smtp.to(boss)
    assert alert.message["Subject"] == "referee, feed maus: the server withholds mail"
    broken.chmod(0o644)
    world.work()
    assert (len(anna.inbox), len(bernd.inbox)) == (1, 1)
