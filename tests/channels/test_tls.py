"""A `ca_file` made with plain `openssl` commands, for mail and for the web."""

import ssl
import subprocess

import pytest
from httpx import URL

from referee.channels.base import ChannelError
from referee.channels.http import HttpClient
from referee.channels.mail import open_sender
from referee.settings.mail import MailTo, Server
from tests.channels.mail.transport.helpers import reply
from tests.support import smtp_server
from tests.support.forums.site import Site
from tests.support.programs import require


@pytest.fixture(autouse=True)
def _as_strict_as_python_3_13(monkeypatch):
    create = ssl.create_default_context

    def create_strict(*arguments, **options):
        context = create(*arguments, **options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", create_strict)


@pytest.fixture
def home_made(tmp_path):
    """A server's context with a certificate for 127.0.0.1 from `ca.pem`, and not `other.pem`."""
    new_key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    (tmp_path / "names").write_text("subjectAltName=IP:127.0.0.1")
    for command in (
        f"req -x509 {new_key} -subj /CN=Home -keyout ca.key -out ca.pem",
        f"req -x509 {new_key} -subj /CN=Home -keyout other.key -out other.pem",
        f"req {new_key} -subj /CN=Server -keyout server.key -out server.csr",
        "x509 -req -in server.csr -CA ca.pem -CAkey ca.key -extfile names -out server.pem",
    ):
        arguments = [require("openssl"), *command.split()]
        subprocess.run(arguments, cwd=tmp_path, capture_output=True, check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "server.pem", tmp_path / "server.key")
    return context


def test_a_mail_server_is_trusted_by_its_own_authority_and_name(home_made, tmp_path, monkeypatch):
    def send(host, ca_file):
        smtp = Server(host=host, port=server.port, ca_file=tmp_path / ca_file)
        open_sender(MailTo(to="a@example.org", address="b@example.org", smtp=smtp)).send(reply())

    monkeypatch.setattr(smtp_server, "server_context", lambda: home_made)
    with smtp_server.SmtpServer("tls") as server:
        send("127.0.0.1", "ca.pem")
        for wrong in ("127.0.0.1", "other.pem"), ("localhost", "ca.pem"):
            with pytest.raises(ChannelError, match="not trusted"):
                send(*wrong)
    assert len(server.mails) == 1


def test_a_web_site_is_trusted_by_its_own_authority(home_made, tmp_path):
    with Site(home_made) as site:
        url = URL(site.root)
        assert HttpClient(url, ca_file=tmp_path / "ca.pem").get(url).content == b"Not found"
        with pytest.raises(ChannelError, match="CERTIFICATE_VERIFY_FAILED"):
            HttpClient(url, ca_file=tmp_path / "other.pem").get(url)
