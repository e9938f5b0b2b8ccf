from contextlib import contextmanager
from threading import Event, Semaphore, Thread

import pytest

from referee.channels.mail import imap_session, open_mail
from tests.channels.mail.transport.helpers import mail
from tests.support.dovecot import Dovecot
from tests.support.flaky_proxy import FlakyProxy
from tests.support.mail_world import MailWorld
from tests.support.programs import wait_until


class Impatient(Event):
    """Notes each wait between two connections, and skips it."""

    def __init__(self):
        super().__init__()
        self.waits = []

    def wait(self, timeout=None):
        self.waits.append(timeout)
        return super().wait(timeout and 0.01)


@pytest.fixture(autouse=True)
def _quick_to_stop(monkeypatch):
    monkeypatch.setattr(imap_session, "_STOP_CHECK_SECONDS", 0.02)


@pytest.fixture
def proxy(world, dovecot):
    with FlakyProxy(dovecot.ports["tls"]) as proxy:
        world.feed["imap"]["port"] = proxy.port
        yield proxy


@contextmanager
def watching(world):
    wakes, stop = Semaphore(0), Impatient()
    thread = Thread(target=open_mail(world.settings).watch, args=(wakes.release, stop), daemon=True)
    thread.start()
    try:
        yield (lambda seconds=60: wakes.acquire(timeout=seconds)), stop.waits
        assert thread.is_alive()
    finally:
        stop.set()
        thread.join(60)
    assert not thread.is_alive()


def test_the_watch_wakes_at_its_start_and_for_each_mail_and_not_otherwise(world, proxy):
    with watching(world) as (woken, _):
        assert woken()
        for number in range(2):
            assert not woken(0.1)
            world.mailbox.deliver(mail(number))
            assert woken()
    assert proxy.connections == 1


def test_a_cut_line_is_made_anew_and_what_came_meanwhile_is_not_missed(world, proxy):
    with watching(world) as (woken, _):
        assert woken()
        proxy.cut()
        assert woken()
        world.mailbox.deliver(mail(1))
        assert woken()
    assert proxy.connections == 2


def test_a_line_that_died_in_silence_is_replaced(world, proxy, monkeypatch):
    monkeypatch.setattr(imap_session, "_RENEW_SECONDS", 0.05)
    with watching(world) as (woken, _):
        assert woken()
        assert woken()
    assert proxy.connections >= 2


def test_waits_double_up_to_a_quarter_of_an_hour_while_the_server_fails(world, proxy):
    proxy.cut_at = b""
    with watching(world) as (woken, waits):
        wait_until(lambda: len(waits) >= 12)
        proxy.cut_at = None
        assert woken()
    assert waits[:12] == [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 900, 900]


def test_a_wrong_password_is_not_hammered(world):
    (world.folder / "password").write_text("wrong")
    with watching(world) as (_, waits):
        assert wait_until(lambda: waits)[0] == 900


def test_a_server_without_idle_is_left_to_the_schedule(tmp_path, caplog):
    with (
        Dovecot(extra="imap_capability = IMAP4rev1") as dovecot,
        MailWorld(dovecot, tmp_path) as world,
        watching(world) as (woken, waits),
    ):
        assert wait_until(lambda: waits) == [None]
        assert not woken(0)
    assert caplog.text == ""


def test_idle_can_be_switched_off(world):
    world.feed["idle"] = False
    assert open_mail(world.settings).watch is None
