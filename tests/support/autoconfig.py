"""Every host that autoconfig asks, and the DNS, as two servers on loopback."""

import ssl
from contextlib import contextmanager
from socketserver import BaseRequestHandler, UDPServer
from threading import Thread

import dns.message
import dns.resolver
import dns.rrset
import pytest

from referee.channels import http
from referee.channels.mail import autoconfig
from tests.support.dovecot import authority, server_context
from tests.support.forums.site import Response, Site


class AutoconfigSite(Site):
    """`pages["example.org/path"]` stands for https://example.org/path. `mx` holds MX records."""

    def __init__(self):
        super().__init__(server_context())
        self.pages, self.mx = {}, []

    def respond(self, request):
        page = self.pages.get(request.path[1:], Response("Not found", 404))
        return page if isinstance(page, Response) else Response(page)


class _NameServer(BaseRequestHandler):
    def handle(self):
        data, socket = self.request
        answer = dns.message.make_response(query := dns.message.from_wire(data))
        if records := self.server.site.mx:
            answer.answer = [dns.rrset.from_text(query.question[0].name, 60, "IN", "MX", *records)]
        socket.sendto(answer.to_wire(), self.client_address)


@contextmanager
def autoconfig_on_loopback():
    with (
        AutoconfigSite() as site,
        UDPServer(("127.0.0.1", 0), _NameServer) as names,
        pytest.MonkeyPatch.context() as patch,
    ):

        def moved(url):
            assert url.startswith("https://")
            return f"{site.root}/{url.removeprefix('https://')}"

        patch.setattr(autoconfig, "AT_THE_DOMAIN", tuple(map(moved, autoconfig.AT_THE_DOMAIN)))
        patch.setattr(autoconfig, "DATABASE", moved(autoconfig.DATABASE))
        trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        authority().configure_trust(trusting)
        patch.setattr(http, "_tls", lambda _: trusting)
        resolver = dns.resolver.Resolver(configure=False)
        resolver.port, resolver.nameservers = names.server_address[1], ["127.0.0.1"]
        patch.setattr(dns.resolver, "default_resolver", resolver)
        names.site = site
        Thread(target=names.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            names.shutdown()


def server(
    kind, host, port, socket_type="SSL", user="%EMAILADDRESS%", logins=("password-cleartext",)
):
    tag = "outgoingServer" if kind == "smtp" else "incomingServer"
    ways = "".join(f"<authentication>{login}</authentication>" for login in logins)
    return f"""<{tag} type="{kind}">
        <hostname>{host}</hostname> <port>{port}</port> <socketType>{socket_type}</socketType>
        <username>{user}</username> {ways}
    </{tag}>"""


def document(*parts):
    provider = f'<emailProvider id="example">{"".join(parts)}</emailProvider>'
    return f'<clientConfig version="1.1">{provider}</clientConfig>'


def at_host(host):
    return document(server("imap", host, 993), server("smtp", host, 465))


def in_database(domain):
    return f"autoconfig.thunderbird.net/v1.1/{domain}"
