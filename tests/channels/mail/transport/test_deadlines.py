"""Servers that answer, but never come to an end."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from referee.channels.base import ChannelError, DeferredError, StoppedError
from referee.channels.mail import access, open_mail
from tests.channels.mail.transport.helpers import mail, reply
from tests.support.dead_route import dead_route, half_dead_host
from tests.support.flaky_proxy import FlakyProxy


def use(world, protocol, stop=None):
    channel = open_mail(world.settings, stop)
    return list(channel.source.fetch(None)) if protocol == "imap" else channel.sender.send(reply())


@pytest.mark.parametrize(
    ("protocol", "security", "moment"),
    [
        ("imap", "none", b"* OK"),
        ("imap", "none", b"!rechts"),
        ("imap", "tls", b""),
        ("smtp", "none", b"220 "),
        ("smtp", "none", b"354 "),
    ],
)
def test_the_timeout_bounds_an_exchange_with_a_server_that_drips(
    world, dovecot, protocol, security, moment
):
    world.mailbox.deliver(mail(1))
    with FlakyProxy(dovecot.ports[security] if protocol == "imap" else world.smtp.port) as proxy:
        proxy.drip_at = moment
        world.feed[protocol] |= {"port": proxy.port, "security": security, "timeout_seconds": 0.7}
        with pytest.raises((ChannelError, DeferredError), match=r"did not answer within 0\.7 s"):
            use(world, protocol)
    assert world.smtp.mails == []


@pytest.mark.parametrize("protocol", ["imap", "smtp"])
@pytest.mark.parametrize("security", ["tls", "none"])
def test_a_stop_ends_the_wait_for_a_server(world, monkeypatch, protocol, security):
    monkeypatch.setattr(access, "_GRACE_SECONDS", 0.1)
    stop = Event()
    stop.set()
    with FlakyProxy(world.smtp.port) as proxy:
        proxy.hang_at = b""
        world.feed[protocol] |= {"port": proxy.port, "security": security, "timeout_seconds": 60}
        with pytest.raises(StoppedError):
            use(world, protocol, stop)


@pytest.mark.parametrize("protocol", ["imap", "smtp"])
def test_a_stop_ends_the_wait_for_a_connection(world, monkeypatch, protocol):
    monkeypatch.setattr(access, "_GRACE_SECONDS", 0.1)
    stop = Event()
    stop.set()
    with dead_route() as port, ThreadPoolExecutor() as pool:
        world.feed[protocol] |= {"port": port, "timeout_seconds": 40}
        assert isinstance(pool.submit(use, world, protocol, stop).exception(20), StoppedError)


def test_an_address_that_does_not_answer_leaves_time_for_the_next(world, monkeypatch):
    with FlakyProxy(world.smtp.port) as proxy, half_dead_host(monkeypatch) as host:
        proxy.drip_at = b"250 OK"  # Or the exchange would be over before anybody looks.
        world.feed["smtp"] |= {"host": host, "port": proxy.port, "timeout_seconds": 8}
        use(world, "smtp")
    assert len(world.smtp.mails) == 1
