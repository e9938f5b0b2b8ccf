"""IMAP and SMTP servers that fail. One worker has a feed for each fault, and a sound one."""

from contextlib import ExitStack

import pytest

from referee.store.tables import OutboxItem
from tests.end_to_end.playing import OPENING, verdicts
from tests.faults.watching import (
    alerts,
    log_of,
    repeats,
    rows,
    stop,
    with_maintainer,
)
from tests.support.dovecot import Dovecot
from tests.support.flaky_proxy import FlakyProxy
from tests.support.mail_world import MailWorld
from tests.support.programs import wait_until

MOMENTS = {
    "imap": [b"* OK", b"AUTHENTICATE", b"EXAMINE", b"BODY.PEEK", b"02. |"],
    "smtp": [b"220 ", b"MAIL FROM", b"RCPT TO", b"data\r\n", b"02. |"],
}


class Feeds(ExitStack):
    """Further feeds for a world's worker. Each has one mail from Anna waiting."""

    def __init__(self, sound, dovecot):
        super().__init__()
        self._sound, self._dovecot = sound, dovecot
        self.worlds = []

    def add(self, dovecot=None):
        name = f"feed{len(self.worlds)}"
        world = self.enter_context(MailWorld(dovecot or self._dovecot, self._sound.folder / name))
        world.feed |= {"name": name, "poll_seconds": 0.5, "idle": False}
        world.mailbox.deliver(world.player("anna").draft(OPENING).as_bytes())
        self._sound.other_feeds.append(world.feed)
        self.worlds.append(world)
        return world

    def add_with_proxy(self, protocol, timeout):
        server = self.add().feed[protocol]
        port = self._dovecot.ports["none"] if protocol == "imap" else server["port"]
        proxy = self.enter_context(FlakyProxy(port))
        server |= {"port": proxy.port, "security": "none", "timeout_seconds": timeout}
        return proxy


@pytest.mark.parametrize("protocol", ["imap", "smtp"])
def test_a_server_that_is_down_hangs_or_cuts_the_line_delays_only_its_feed(
    world, dovecot, protocol
):
    with Feeds(world, dovecot) as feeds:
        own_dovecot = feeds.enter_context(Dovecot()) if protocol == "imap" else None
        down = feeds.add(own_dovecot)
        server = own_dovecot or down.smtp
        proxies = [feeds.add_with_proxy(protocol, timeout=2)]
        proxies[0].hang_at = MOMENTS[protocol][-1]
        for moment in MOMENTS[protocol]:
            proxies += [feeds.add_with_proxy(protocol, timeout=3600) for _ in range(2)]
            proxies[-2].cut_at = proxies[-1].hang_at = moment
        server.stop()  # Last, so that no other server is given its port.

        with world.running() as worker:
            wait_until(lambda: all(proxy.faults for proxy in proxies))
            wait_until(lambda: "did not answer within 2 s" in log_of(world))
            wait_until(lambda: "cannot be reached" in log_of(world))
            bernd = world.player("bernd")
            bernd.reply_to(bernd.write(OPENING))
            assert not any(feed.sent for feed in feeds.worlds)

            server.start()
            for proxy in proxies:
                hangs, proxy.cut_at, proxy.hang_at = proxy.hang_at, None, None
                if hangs:
                    proxy.cut()
            wait_until(lambda: all(feed.sent for feed in feeds.worlds), 180)
            stop(worker)
        for feed in feeds.worlds:
            assert len({mail.raw for mail in feed.sent}) == 1
    assert sorted(verdicts(world)) == ["anna started"] * len(feeds.worlds) + ["bernd started"]
    assert "Traceback" not in log_of(world)


def test_a_line_cut_before_the_server_confirms_repeats_that_mail_alone(world):
    anna, bernd = world.player("anna"), world.player("bernd")
    anna.write(OPENING)
    bernd.write(OPENING)
    with FlakyProxy(world.smtp.port) as proxy:
        world.feed["smtp"]["port"] = proxy.port
        world.smtp.routes[bernd.address] = lambda _: proxy.cut()
        world.run_once()
        del world.smtp.routes[bernd.address]
        world.work()
    assert (len(anna.inbox), len(bernd.inbox), repeats(world)) == (1, 2, 1)


def test_4xx_is_retried_in_order_and_5xx_set_aside_while_other_players_get_their_mail(world):
    with_maintainer(world)
    world.feed["poll_seconds"] = 0.2
    anna, bernd, clara, dirk = map(world.player, ("anna", "bernd", "clara", "dirk"))
    world.smtp.refuse = {
        ("RCPT", anna.address): "452 4.2.2 Mailbox full",
        ("RCPT", bernd.address): "550 5.1.1 No such user",
        ("DATA", clara.address): "554 5.6.0 Content refused",
    }
    opening = anna.write(OPENING)
    in_thread = {"headers": {"In-Reply-To": opening}}
    question = anna.write("!hilfe", **in_thread)
    for player in bernd, clara, dirk:
        player.write("!hilfe")

    with world.running() as worker:
        wait_until(lambda: log_of(world).count("Mailbox full") >= 3 and alerts(world))
        assert {mail.recipient for mail in world.sent} == {dirk.address}
        world.smtp.refuse.clear()
        anna.reply_to(question)
        stop(worker)

    assert [mail.message["In-Reply-To"] for mail in anna.inbox] == [opening, question]
    aside = {row.recipient: row.error for row in rows(world, OutboxItem) if row.set_aside}
    assert list(aside) == [bernd.address, clara.address]
    assert "554 5.6.0 Content refused" in aside[clara.address]
    assert (bernd.inbox, clara.inbox, alerts(world)) == ([], [], ["a reply was set aside"])


def test_under_a_new_uidvalidity_old_mail_is_known_and_new_mail_below_the_cursor_is_found(world):
    for name in "anna", "bernd", "clara":
        world.player(name).write(OPENING)
    world.work()
    with world.mailbox.client() as client:
        client.delete_messages([1, 2])
        client.expunge()
    world.player("dirk").write(OPENING)
    world.mailbox.renumber()
    with world.mailbox.client(readonly=True) as client:
        assert client.search() == [1, 2]
    world.run_once()
    assert verdicts(world) == ["anna started", "bernd started", "clara started", "dirk started"]
    assert len(world.sent) == 4


@pytest.mark.parametrize("protocol", ["imap", "smtp"])
def test_sigterm_does_not_wait_for_a_server_that_hangs(world, dovecot, protocol):
    with Feeds(world, dovecot) as feeds:
        proxy = feeds.add_with_proxy(protocol, timeout=3600)
        proxy.hang_at = MOMENTS[protocol][-1]
        with world.running() as worker:
            wait_until(lambda: proxy.faults)
            stop(worker)
    assert "failed" not in log_of(world)
