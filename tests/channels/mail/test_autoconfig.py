import ssl

import pytest

from referee.channels import http
from referee.channels.mail.autoconfig import find_provider
from tests.support.autoconfig import at_host, document, in_database, server
from tests.support.forums.site import Response, Site, redirect
from tests.support.init import autoconfig

__all__ = ["autoconfig"]

ADDRESS = "maus+1@example.org"
SUBDOMAIN = "autoconfig.example.org/mail/config-v1.1.xml"
WELL_KNOWN = "example.org/.well-known/autoconfig/mail/config-v1.1.xml"
DATABASE = in_database("example.org")
SMTP = server("smtp", "out.example.org", 465)


def test_the_places_are_asked_in_thunderbirds_order(autoconfig):
    autoconfig.mx = ["20 mx.backup.example.", "10 MX1.eu.hoster.example."]
    places = [SUBDOMAIN, WELL_KNOWN, DATABASE]
    places += map(in_database, ["eu.hoster.example", "hoster.example"])
    autoconfig.pages = {place: at_host(f"mail{n}.example") for n, place in enumerate(places)}
    for number, place in enumerate(places):
        assert find_provider(ADDRESS).imap.host == f"mail{number}.example"
        del autoconfig.pages[place]
    autoconfig.requests.clear()
    assert find_provider(ADDRESS) is None
    assert [request.path[1:] for request in autoconfig.requests] == places


def test_only_the_addresss_own_domain_learns_the_address(autoconfig):
    find_provider(ADDRESS)
    assert [each.get("emailaddress") for each in autoconfig.requests] == [ADDRESS, ADDRESS, None]


def test_a_domain_with_a_sharp_s_is_asked_under_its_own_name(autoconfig):
    autoconfig.pages[in_database("xn--strae-oqa.example")] = at_host("mail.%EMAILDOMAIN%")
    assert find_provider("maus@straße.example").imap.host == "mail.xn--strae-oqa.example"


@pytest.mark.parametrize(
    ("written", "user"),
    [
        ("%EMAILADDRESS%", ADDRESS),
        ("%EMAILLOCALPART%", "maus+1"),
        ("\n %EMAILLOCALPART%.%EMAILDOMAIN% ", "maus+1.example.org"),
        ("u4711", "u4711"),
        ("", ADDRESS),
    ],
)
def test_the_user_name_is_filled_in(autoconfig, written, user):
    autoconfig.pages[DATABASE] = document(server("imap", "in.example", 993, user=written), SMTP)
    assert find_provider(ADDRESS).imap.user == user


def test_the_first_encrypted_imap_server_is_taken(autoconfig):
    autoconfig.pages[DATABASE] = document(
        server("pop3", "pop.example", 995),
        server("imap", "plain.example", 143, "plain"),
        server("imap", "first.example", 1143, "STARTTLS"),
        server("imap", "second.example", 993),
        SMTP,
    )
    imap = find_provider(ADDRESS).imap
    assert (imap.host, imap.port, imap.security) == ("first.example", 1143, "starttls")


UNUSABLE = {
    "a web page": "<!DOCTYPE html><p>Willkommen<br>",
    "nothing": "",
    "an error": Response(at_host("bad.example"), 403),
    "a server that fails": Response("", 503),
    "an entity": '<!DOCTYPE c [<!ENTITY host "bad.example">]>' + at_host("&host;"),
    "an unknown encoding": '<?xml version="1.0" encoding="maus"?>' + at_host("bad.example"),
    "no SMTP": document(server("imap", "bad.example", 993)),
    "no port": document(server("imap", "bad.example", "imaps"), SMTP),
    "no host": at_host("bad.example/&#x9b;2J"),
    "a control character": document(server("imap", "bad.example", 993, user="&#x9b;2J"), SMTP),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_answer_is_passed_over(autoconfig, name):
    autoconfig.pages = {SUBDOMAIN: UNUSABLE[name], DATABASE: at_host("good.example")}
    assert find_provider(ADDRESS).imap.host == "good.example"


def test_a_redirect_is_followed_only_to_https(autoconfig):
    with Site() as plain:
        plain.interfere = lambda _: Response(at_host("bad.example"))
        autoconfig.pages = {
            SUBDOMAIN: redirect(plain.root),
            WELL_KNOWN: redirect("/hoster"),
            "hoster": at_host("good.example"),
        }
        assert (find_provider(ADDRESS).imap.host, plain.requests) == ("good.example", [])


def test_a_server_with_an_untrusted_certificate_is_not_believed(autoconfig):
    autoconfig.pages[DATABASE] = at_host("bad.example")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(http, "_tls", lambda _: ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        assert find_provider(ADDRESS) is None
