"""Finding an address's mail servers as Thunderbird does, over HTTPS alone.

The format is at https://wiki.mozilla.org/Thunderbird:Autoconfiguration:ConfigFileFormat.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote
from xml.etree.ElementTree import Element, ParseError

import dns.resolver
from defusedxml.ElementTree import fromstring
from dns.exception import DNSException
from httpx import URL, InvalidURL

from referee.channels.base import ChannelError
from referee.channels.http import HttpClient
from referee.channels.mail.access import server_text
from referee.channels.mail.domains import ascii_address

AT_THE_DOMAIN = (
    "https://autoconfig.{domain}/mail/config-v1.1.xml?emailaddress={address}",
    "https://{domain}/.well-known/autoconfig/mail/config-v1.1.xml?emailaddress={address}",
)
DATABASE = "https://autoconfig.thunderbird.net/v1.1/{domain}"

_TIMEOUT_SECONDS = 5
_SECURITY = {"SSL": "tls", "STARTTLS": "starttls"}
_HOST_AND_PORT = re.compile(r"([\w.-]{1,253}):(\d{1,5})", re.ASCII)


@dataclass(frozen=True)
class FoundServer:
    host: str
    port: int
    security: str
    user: str
    offers_oauth: bool


@dataclass(frozen=True)
class Provider:
    imap: FoundServer
    smtp: FoundServer
    advice: tuple[str, ...]
    """What the owner of the mailbox must do first, such as to switch IMAP on."""
    source: str
    """The host that gave the settings."""


def find_provider(address: str) -> Provider | None:
    """Returns the first settings with encrypted IMAP and SMTP. Failed lookups are passed over."""
    for place in _places(ascii_address(address)):
        try:
            url = URL(place)
            response = HttpClient(url, timeout=_TIMEOUT_SECONDS, https_only=True).get(url)
        except (ChannelError, InvalidURL, UnicodeError):
            continue
        if response.status == 200 and (found := _read(response.content, address, url.host)):
            return found
    return None


def _places(address: str) -> Iterator[str]:
    """Yields the addresses to ask, in Thunderbird's order."""
    domain = address.rpartition("@")[2]
    for place in (*AT_THE_DOMAIN, DATABASE):
        yield place.format(domain=domain, address=quote(address, safe=""))
    # The DNS can be forged, so only the database is asked about the hoster that it names.
    labels = _mail_exchanger(domain).split(".")
    for start in range(1, len(labels) - 1):
        if (hoster := ".".join(labels[start:])) != domain:
            yield DATABASE.format(domain=quote(hoster, safe=""))


def _mail_exchanger(domain: str) -> str:
    """Returns the host of the domain's first MX record, or the empty string."""
    try:
        records = dns.resolver.resolve(domain, "MX", lifetime=_TIMEOUT_SECONDS)
    except DNSException:
        return ""
    first = min(records, key=lambda record: record.preference)
    return str(first.exchange).lower().rstrip(".")


def _read(document: bytes, address: str, source: str) -> Provider | None:
    try:
        root = fromstring(document, forbid_dtd=True)
    except (ParseError, ValueError, LookupError):  # The last two: a DTD, or a strange encoding.
        return None
    imap = _server(root, "incomingServer[@type='imap']", address)
    smtp = _server(root, "outgoingServer[@type='smtp']", address)
    advice = tuple(
        server_text(f"{step.findtext('instruction', '')} {step.get('visiturl', '')}")
        for step in root.iter("enable")
    )
    return Provider(imap, smtp, advice, source) if imap and smtp else None


def _server(root: Element, path: str, address: str) -> FoundServer | None:
    """Returns the first usable server: the provider lists its favourite first."""
    for server in root.iterfind(f"emailProvider/{path}"):
        host, port, socket_type, user = (
            _filled_in(server.findtext(name, ""), address)
            for name in ("hostname", "port", "socketType", "username")
        )
        security = _SECURITY.get(socket_type.upper())
        if security and _HOST_AND_PORT.fullmatch(f"{host}:{port}") and user.isprintable():
            offers_oauth = any(each.text == "OAuth2" for each in server.iter("authentication"))
            return FoundServer(host, int(port), security, user or address, offers_oauth)
    return None


def _filled_in(text: str, address: str) -> str:
    local_part, _, domain = ascii_address(address).rpartition("@")
    text = text.strip().replace("%EMAILADDRESS%", address)
    return text.replace("%EMAILLOCALPART%", local_part).replace("%EMAILDOMAIN%", domain)
