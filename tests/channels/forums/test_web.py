import gzip
import logging
import socket
import ssl
import sys
import time
from contextlib import contextmanager, nullcontext, suppress
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from threading import Event, Thread

import pytest
import trustme
from httpx import URL

from referee.channels.base import (
    BusyError,
    ChannelError,
    DeferredError,
    NeedsMaintainerError,
    StoppedError,
)
from referee.channels.http import MAX_BYTES
from referee.channels.kinds import open_channel
from referee.errors import UsageError
from tests.channels.forums.reader import Reader, caught_up
from tests.support.forums.feed import FeedSite
from tests.support.forums.site import Response, Site, redirect


def test_the_user_agent_says_what_this_is(feed):
    caught_up(feed)
    assert feed.requests[0].headers["User-Agent"].startswith("referee/")


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_redirect_takes_no_credentials_to_another_server(site, method):
    reader = caught_up(site)
    with Site() as other:
        site.interfere = lambda request: request.method == method and redirect(other.root, 307)
        with pytest.raises((ChannelError, DeferredError)):
            reader.send()
    assert other.requests == []


def test_a_public_feed_that_has_moved_is_followed_without_its_password(feed):
    feed.say("anna", "Hallo")
    with Site() as old:
        old.interfere = lambda _: redirect(feed.url, 301)
        assert Reader(feed, url=old.root.replace("//", "//anna:geheim@")).poll() == ["Hallo"]
    assert "Authorization" in old.requests[0].headers
    assert "Authorization" not in feed.requests[0].headers


def test_links_in_posts_and_next_pages_on_other_servers_are_not_fetched(feed):
    with Site() as other:
        document = f"""<feed xmlns="http://www.w3.org/2005/Atom">
            <link rel="next" href="{other.root}"/><entry><link href="{other.root}"/>
            <content type="html">&lt;img src="{other.root}"&gt;…</content></entry></feed>"""
        feed.interfere = lambda _: Response(document)
        assert len(Reader(feed).poll()) == 1
    assert other.requests == []


def test_a_circle_of_redirects_ends(feed):
    feed.interfere = lambda _: redirect(feed.url)
    with pytest.raises(ChannelError, match="circle"):
        Reader(feed).poll()


@pytest.mark.parametrize(
    ("status", "header", "minutes"),
    [(429, "120", 2), (503, "date", 10), (429, "soon", 1), (429, "9" * 400, 24 * 60)],
    ids=["seconds", "date", "nonsense", "for ever"],
)
def test_retry_after_is_passed_on(feed, status, header, minutes):
    date = format_datetime(datetime.now(UTC) + timedelta(minutes=10))
    headers = {"Retry-After": header.replace("date", date)}
    feed.interfere = lambda _: Response("", status, headers)
    with pytest.raises(BusyError) as busy:
        Reader(feed).poll()
    assert round(busy.value.wait / timedelta(minutes=1)) == minutes


def test_an_answer_that_unpacks_to_too_much_is_refused(feed):
    packed = gzip.compress(b" " * (MAX_BYTES + 1))
    feed.interfere = lambda _: Response(packed, headers={"Content-Encoding": "gzip"})
    with pytest.raises(ChannelError, match="over 10 MB"):
        Reader(feed).poll()


def test_a_refused_connection_is_called_so(feed):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(ChannelError, match="Connection refused"):
            Reader(feed, url=f"http://127.0.0.1:{deaf.getsockname()[1]}/").poll()


def test_a_server_that_hangs_is_given_up(feed):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        with pytest.raises(ChannelError, match=r"did not answer within 0\.1 s"):
            Reader(feed, url=url, timeout_seconds=0.1).poll()


@contextmanager
def dripping(beginning, on_request=lambda: None):
    """A server whose answer never ends. Gives its address, and waits until the client hangs up."""

    def serve():
        with server.accept()[0] as client, suppress(OSError):
            on_request()
            client.sendall(beginning)
            while True:
                client.sendall(b"a")
                time.sleep(0.02)

    with socket.create_server(("127.0.0.1", 0)) as server:
        serving = Thread(target=serve, daemon=True)
        serving.start()
        yield f"http://127.0.0.1:{server.getsockname()[1]}/"
        serving.join(30)
        assert not serving.is_alive()


@pytest.mark.parametrize("part", [b"X-Slow: ", b"Content-Length: 99999\r\n\r\n"])
def test_a_server_that_drips_its_header_or_body_is_given_up(feed, part):
    with (
        dripping(b"HTTP/1.1 200 OK\r\n" + part) as url,
        pytest.raises(ChannelError, match=r"did not answer within 0\.5 s"),
    ):
        Reader(feed, url=url, timeout_seconds=0.5).poll()


def test_a_server_that_drips_its_tls_handshake_is_given_up(feed):
    with (
        dripping(b"\x16\x03\x03\x40\x00") as url,  # The head of a record of 16 kB.
        pytest.raises(ChannelError, match=r"did not answer within 0\.5 s"),
    ):
        Reader(feed, url=url.replace("http:", "https:"), timeout_seconds=0.5).poll()


def look_up_as(monkeypatch, addresses):
    """Answers each look-up of a name with the addresses that the function returns."""
    look_up = socket.getaddrinfo

    def with_the_addresses(_, *arguments, **options):
        return [found for host in addresses() for found in look_up(host, *arguments, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", with_the_addresses)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second address on loopback")
def test_an_address_that_does_not_answer_leaves_time_for_the_next(feed, monkeypatch):
    dead = ("127.0.0.2", URL(feed.url).port)
    # The one connection fills the queue, so that further attempts stay unanswered.
    with socket.create_server(dead, backlog=0), socket.create_connection(dead):
        look_up_as(monkeypatch, lambda: ["127.0.0.2", "127.0.0.1"])
        Reader(feed, url=feed.url.replace("127.0.0.1", "twice.localhost")).poll()
    assert feed.requests[0].headers["Host"].startswith("twice.localhost")


def test_a_name_server_that_hangs_is_given_up(feed, monkeypatch):
    given_up, waits = Event(), []
    look_up_as(monkeypatch, lambda: waits.append(given_up.wait(30)) or [])
    url = feed.url.replace("127.0.0.1", "slow.localhost")
    with pytest.raises(ChannelError, match="did not answer within"):
        Reader(feed, url=url, timeout_seconds=0.5).poll()
    assert waits == []
    given_up.set()


def test_a_redirect_to_an_impossible_port_fails_the_poll(feed):
    feed.interfere = lambda _: redirect("http://127.0.0.1:99999/")
    with pytest.raises(ChannelError, match="no valid port"):
        Reader(feed).poll()


def test_an_answer_that_is_too_long_is_refused(feed):
    feed.interfere = lambda _: Response(b" " * (MAX_BYTES + 1))
    with pytest.raises(ChannelError, match="over 10 MB"):
        Reader(feed).poll()


def test_a_stop_breaks_off_the_request_in_hand(feed):
    stop = Event()
    with dripping(b"HTTP/1.1 200 OK\r\nX-Slow: ", stop.set) as url:
        channel = open_channel(Reader(feed, url=url, timeout_seconds=600).settings, stop)
        with pytest.raises(StoppedError):
            list(channel.source.fetch(None))


def test_a_stop_ends_the_reading_of_a_long_thread(site):
    site.chat(200)
    stop = Event()
    site.interfere = lambda _: len(site.requests) == 3 and stop.set()
    with pytest.raises(StoppedError):
        list(open_channel(Reader(site).settings, stop).source.fetch(None))
    assert len(site.requests) == 3


def test_an_answer_that_is_packed_twice_is_not_unpacked(feed):
    packed = gzip.compress(gzip.compress(feed.document().encode()))
    feed.interfere = lambda _: Response(packed, headers={"Content-Encoding": "gzip, gzip"})
    with pytest.raises(ChannelError, match="compressed more than once"):
        Reader(feed).poll()


def test_a_proxy_is_used_except_for_loopback(feed, monkeypatch):
    feed.say("anna", "Hallo")
    with Site() as proxy:
        monkeypatch.setenv("http_proxy", proxy.root)
        monkeypatch.setenv("no_proxy", "")
        proxy.interfere = feed.respond
        assert (Reader(feed).poll(), proxy.requests) == (["Hallo"], [])
        assert Reader(feed, url="http://forum.invalid/thread.rss").poll() == ["Hallo"]


@pytest.mark.parametrize(
    ("scheme", "problem"), [("socks5", "connection to forum.invalid failed"), ("ftp", "must begin")]
)
def test_a_proxy_that_does_not_work_is_named_without_its_password(
    feed, monkeypatch, scheme, problem
):
    with dripping(b"") if scheme == "socks5" else nullcontext(feed.root) as url:
        monkeypatch.setenv("http_proxy", url.replace("http://", f"{scheme}://anna:geheim@"))
        monkeypatch.setenv("no_proxy", "")
        with pytest.raises(ChannelError, match=problem) as error:
            Reader(feed, url="http://forum.invalid/").poll()
    assert "geheim" not in str(error.value)


def test_a_browser_check_is_reported(feed):
    feed.interfere = lambda _: Response("", 403, {"Cf-Mitigated": "challenge"})
    with pytest.raises(NeedsMaintainerError, match="browser check"):
        Reader(feed).poll()


def test_a_key_in_the_address_reaches_neither_an_error_nor_the_log(feed, caplog):
    caplog.set_level(logging.INFO)
    feed.interfere = lambda _: Response(status=403)
    with pytest.raises(NeedsMaintainerError, match="status 403") as error:
        Reader(feed, url=f"{feed.url}?key=geheim").poll()
    assert "geheim" not in f"{error.value} {caplog.text}"


def test_a_certificate_is_verified_against_the_configured_authority(tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with FeedSite(tls) as feed:
        feed.say("anna", "Hallo")
        with pytest.raises(ChannelError, match="CERTIFICATE_VERIFY_FAILED"):
            Reader(feed).poll()
        assert Reader(feed, ca_file=tmp_path / "ca.pem").poll() == ["Hallo"]
        with pytest.raises(UsageError, match="ca_file"):
            Reader(feed, ca_file=tmp_path / "missing.pem")
