from datetime import UTC, datetime, timedelta, timezone
from zlib import crc32

import pytest
from imapclient import IMAPClient
from imapclient.exceptions import LoginError

from referee.channels.base import ChannelError, Checkpoint, NeedsMaintainerError
from referee.channels.mail import imap, open_mail
from referee.posts import RawPost
from tests.channels.mail.transport.helpers import mail, poll
from tests.support.dovecot import PASSWORD
from tests.support.flaky_proxy import FlakyProxy


def fill(world, count, body=b"!rechts\r\n"):
    mails = [mail(number, body) for number in range(count)]
    for raw in mails:
        world.mailbox.deliver(raw)
    return mails


def shape(world):
    """A dot for each mail and a bar for each checkpoint."""
    items = open_mail(world.settings).source.fetch(None)
    return "".join("|" if isinstance(item, Checkpoint) else "." for item in items)


@pytest.mark.parametrize("security", ["tls", "starttls", "none"])
def test_mail_is_fetched_in_order_and_left_unread(world, dovecot, security):
    world.feed["imap"] |= {"security": security, "port": dovecot.ports[security]}
    mails = fill(world, 3)
    assert poll(world)[0] == mails
    assert world.mailbox.flags() == [set(), set(), set()]


def test_a_cursor_skips_what_was_fetched_even_the_newest_mail(world):
    fill(world, 2)
    _, cursor = poll(world)
    assert poll(world, cursor) == ([], cursor)
    world.mailbox.deliver(mail(7))
    assert poll(world, cursor)[0] == [mail(7)]


def test_an_empty_mailbox_gives_a_cursor(world):
    nothing, cursor = poll(world)
    mails = fill(world, 1)
    assert (nothing, poll(world, cursor)[0]) == ([], mails)


def test_a_cursor_of_release_1_0_goes_on_where_it_stood(world):
    (world.mailbox.folder / "dovecot-uidlist").write_text("3 V77 N1\n")
    mails = fill(world, 3)
    place = crc32(f"127.0.0.1 {world.mailbox.user} INBOX".encode())
    assert poll(world, f"{place:08x}:77:2")[0] == mails[2:]
    assert poll(world, f"{place:08x}:76:2")[0] == mails


def test_a_new_uidvalidity_voids_the_cursor(world):
    mails = fill(world, 2)
    _, cursor = poll(world)
    world.mailbox.renumber()
    assert poll(world, cursor)[0] == mails


def test_the_cursor_of_another_account_is_void_even_with_the_same_uidvalidity(world, dovecot):
    other = dovecot.mailbox()
    for mailbox in world.mailbox, other:
        (mailbox.folder / "dovecot-uidlist").write_text("3 V1 N1\n")
        mailbox.deliver(mail(1))
    _, cursor = poll(world)
    world.feed["imap"]["user"] = other.user
    assert poll(world, cursor)[0] == [mail(1)]


def test_a_batch_holds_a_hundred_mails(world):
    fill(world, 101)
    assert shape(world) == 100 * "." + "|.|"


def test_large_mails_make_smaller_batches(world):
    fill(world, 3, body=20_000 * (76 * b"x" + b"\r\n"))
    assert shape(world) == "..|.|"


def test_arrival_is_the_servers_time_in_utc_and_never_in_the_future(world):
    noon = datetime(2024, 7, 1, 12, tzinfo=timezone(timedelta(hours=2)))
    with world.mailbox.client() as client:
        client.append("INBOX", mail(1), msg_time=noon)
    world.mailbox.deliver(mail(2), arrived=datetime.now(UTC) + timedelta(days=400))
    first, second, _ = open_mail(world.settings).source.fetch(None)
    assert first.arrived.isoformat() == "2024-07-01T10:00:00+00:00"
    assert second.arrived <= datetime.now(UTC)


def test_a_photo_of_25_mb_is_ordinary_and_past_the_limit_only_headers_are_fetched(world):
    line = 76 * b"A" + b"\r\n"
    ordinary = mail(1, 25 * 2**20 // 57 * line)
    for raw in ordinary, mail(2, 31 * 2**20 // 57 * line), mail(3):
        world.mailbox.deliver(raw)
    source = open_mail(world.settings).source
    photo, huge, small = (item for item in source.fetch(None) if isinstance(item, RawPost))
    assert (len(photo.raw), photo.too_large) == (len(ordinary), False)
    assert (huge.raw, huge.too_large) == (mail(2, b""), True)
    assert (small.raw, small.too_large) == (mail(3), False)
    assert source.parse(huge).id == "2@test"


@pytest.mark.parametrize("limit", [("_BATCH_MAILS", 2), ("_BATCH_BYTES", 150)])
@pytest.mark.parametrize("deleted", [[3], [3, 4], [3, 4, 5]])
def test_mail_that_is_deleted_during_a_fetch_is_left_out(world, monkeypatch, limit, deleted):
    monkeypatch.setattr(imap, *limit)
    mails = fill(world, 5)
    items = open_mail(world.settings).source.fetch(None)
    first = next(items)
    with world.mailbox.client() as client:
        client.delete_messages(deleted)
        client.expunge()
    fetched = [item.raw for item in (first, *items) if isinstance(item, RawPost)]
    assert fetched == [raw for uid, raw in enumerate(mails, 1) if uid not in deleted]


def test_an_empty_mail_does_not_hold_up_the_others(world):
    world.mailbox.deliver(b"")
    world.mailbox.deliver(mail(1))
    assert poll(world)[0] == [b"", mail(1)]


def test_a_folder_may_have_umlauts_and_spaces(world):
    with world.mailbox.client() as client:
        client.create_folder("Mäuse und Katzen")
        client.append("Mäuse und Katzen", mail(1))
    world.feed["folder"] = "Mäuse und Katzen"
    assert poll(world)[0] == [mail(1)]


def test_a_missing_folder_is_reported_with_those_that_exist(world):
    world.feed["folder"] = "Spiel"
    (finding,) = open_mail(world.settings).source.diagnose()
    assert "cannot open the folder Spiel" in finding.problem
    assert finding.remedy == "Set folder to one of: INBOX."


def test_a_wrong_password_needs_the_maintainer_and_is_not_repeated(world):
    (world.folder / "password").write_text("falsch-geraten")
    with pytest.raises(NeedsMaintainerError, match="refused the login of referee") as raised:
        poll(world)
    assert "falsch-geraten" not in str(raised.value)


def test_the_password_stays_out_of_a_debug_log(world, caplog):
    caplog.set_level("DEBUG")
    fill(world, 1)
    poll(world)
    assert caplog.text
    assert PASSWORD not in caplog.text
    assert "rechts" not in caplog.text


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_a_certificate_from_an_unknown_authority_is_refused(world, dovecot, security):
    world.feed["imap"] |= {"security": security, "port": dovecot.ports[security], "ca_file": None}
    (finding,) = open_mail(world.settings).source.diagnose()
    assert "certificate that is not trusted" in finding.problem
    assert "imap.ca_file" in finding.remedy


def test_a_certificate_for_another_name_is_refused(world):
    world.feed["imap"]["host"] = "localhost"
    with pytest.raises(ChannelError, match="not valid for 'localhost'"):
        poll(world)


def test_tls_on_the_plain_port_is_explained(world, dovecot):
    world.feed["imap"]["port"] = dovecot.ports["none"]
    (finding,) = open_mail(world.settings).source.diagnose()
    assert "failed to speak TLS" in finding.problem
    assert '143 with "starttls"' in finding.remedy


def test_a_server_that_is_down_is_named_and_the_cursor_outlasts_it(world, dovecot):
    fill(world, 1)
    _, cursor = poll(world)
    dovecot.stop()
    try:
        with pytest.raises(ChannelError, match=r"IMAP server 127.0.0.1:\d+ cannot be reached"):
            poll(world, cursor)
        world.mailbox.deliver(mail(7))
    finally:
        dovecot.start()
    assert poll(world, cursor)[0] == [mail(7)]


@pytest.mark.parametrize("fault", ["cut_at", "hang_at"])
@pytest.mark.parametrize(
    "moment", [b"", b"AUTHENTICATE", b"EXAMINE", b"UID FETCH", b"RFC822.SIZE", b"!rechts"]
)
def test_a_broken_line_is_a_passing_error(world, dovecot, fault, moment):
    mails = fill(world, 2)
    with FlakyProxy(dovecot.ports["none"]) as proxy:
        world.feed["imap"] |= {"security": "none", "port": proxy.port, "timeout_seconds": 0.3}
        setattr(proxy, fault, moment)
        with pytest.raises(ChannelError) as raised:
            poll(world)
        assert type(raised.value) is ChannelError
        setattr(proxy, fault, None)
        world.feed["imap"]["timeout_seconds"] = 30
        assert poll(world)[0] == mails


def test_a_sound_mailbox_has_no_problem(world):
    (finding,) = open_mail(world.settings).source.diagnose()
    assert finding.problem is None


@pytest.mark.parametrize(
    ("results", "problem", "advice"),
    [
        (None, False, "The folder is empty"),
        (b"mx.test; dmarc=pass header.from=players.example", False, "1 of the newest 1"),
        (b"mx.test; dmarc=none", True, "from another provider"),
        (b"mx3.messagingengine.com; x-csa=none", True, 'authserv_id = "messagingengine.com"'),
        (b"", True, "writes no Authentication-Results"),
    ],
)
def test_authserv_id_is_checked_against_the_newest_mail(world, results, problem, advice):
    world.feed |= {"authserv_id": "mx.test", "require_dmarc": True}
    if results is not None:
        world.mailbox.deliver(b"Authentication-Results: %s\r\n%s" % (results, mail(1)))
    _, finding = open_mail(world.settings).source.diagnose()
    assert bool(finding.problem) is problem
    assert advice in (finding.remedy or finding.unchecked or finding.details[0])


@pytest.mark.parametrize("command", ["plain_login", "select_folder"])
def test_microsofts_words_for_the_wrong_account_are_explained(world, monkeypatch, command):
    def refuse(*_, **__):
        raise LoginError("BAD User is authenticated but not connected.")

    monkeypatch.setattr(IMAPClient, command, refuse)
    (finding,) = open_mail(world.settings).source.diagnose()
    assert "another account was signed in" in finding.remedy
