import json
import logging
import os
import subprocess
import traceback
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

import pytest

from referee.channels.base import ChannelError, NeedsMaintainerError
from referee.channels.mail import open_mail
from referee.channels.mail.oauth import OAuthProvider, Tokens
from referee.errors import UsageError
from referee.settings.mail import OAuth
from tests.channels.mail.transport.helpers import mail, poll, reply
from tests.support.command import REFEREE, referee
from tests.support.dovecot import Dovecot
from tests.support.mail_world import MailWorld
from tests.support.smtp_server import SmtpServer
from tests.support.token_server import CLIENT_ID, CLIENT_SECRET, TokenServer


@pytest.fixture(scope="module")
def servers():
    with TokenServer() as provider, Dovecot(introspection_url=f"{provider.url}/check") as dovecot:
        yield provider, dovecot


@pytest.fixture
def provider(servers):
    servers[0].reset()
    return servers[0]


@pytest.fixture
def token_file(tmp_path):
    return tmp_path / "token.json"


@pytest.fixture
def world(servers, provider, token_file, tmp_path):
    with (
        SmtpServer(accepts_token=provider.access_tokens.get) as smtp,
        MailWorld(servers[1], tmp_path, smtp=smtp) as world,
    ):
        user = world.mailbox.user
        del world.feed["imap"]["password_file"]
        world.feed["smtp"]["user"] = user
        world.feed["oauth"] = {
            "client_id": CLIENT_ID,
            "client_secret_file": tmp_path / "secret",
            "token_file": token_file,
            "authorization_url": f"{provider.url}/authorize",
            "token_url": f"{provider.url}/token",
            "scope": "mail",
        }
        (tmp_path / "secret").write_text(CLIENT_SECRET)
        token_file.write_text(json.dumps({"refresh_token": provider.refresh_token_for(user)}))
        world.mailbox.deliver(mail(1))
        yield world


def authorize(world, paste):
    command = [*REFEREE, "authorize", "--config", world.config, "maus"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        url = next(line for line in process.stdout if line.startswith("http"))
        _, complaint = process.communicate(paste(url.strip()) + "\n")
    return process.returncode, complaint


def test_imap_and_smtp_share_one_token(world, provider):
    assert poll(world)[0] == [mail(1)]
    open_mail(world.settings).sender.send(reply())
    assert (len(world.sent), world.smtp.logins, provider.refreshes) == (1, [world.mailbox.user], 1)


@pytest.mark.parametrize("rotates", [True, False])
def test_a_token_is_renewed_before_it_ends_also_after_a_restart(world, provider, rotates):
    provider.rotates, provider.lifetime = rotates, 30
    assert [poll(world)[0] for _ in range(3)] == 3 * [[mail(1)]]
    assert provider.refreshes == 3


def test_the_token_file_is_for_its_owner_alone(world, token_file):
    poll(world)
    assert token_file.stat().st_mode & 0o777 == 0o600
    assert not list(world.folder.glob(".token*"))


def test_a_token_that_the_servers_refuse_early_is_renewed(world, provider):
    poll(world)
    provider.access_tokens.clear()
    open_mail(world.settings).sender.send(reply())
    provider.access_tokens.clear()
    assert (poll(world)[0], len(world.sent), provider.refreshes) == ([mail(1)], 1, 3)


def test_many_users_of_one_token_file_refresh_once(world, provider):
    with ThreadPoolExecutor(8) as pool:
        tokens = pool.map(lambda _: Tokens(world.settings.oauth).current(), range(8))
    assert (len(set(tokens)), provider.refreshes) == (1, 1)


def test_a_rotated_token_outlasts_a_full_disk(world, provider, token_file, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    provider.lifetime = 30
    tokens, before = Tokens(world.settings.oauth), token_file.read_text()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        tokens.current()
    assert token_file.read_text() == before
    tokens.current()
    assert poll(world)[0] == [mail(1)]


def test_a_revoked_grant_asks_for_a_new_one_and_shows_no_token(world, provider):
    poll(world)
    provider.refresh_tokens.clear()
    finding, _ = open_mail(world.settings).source.diagnose()
    assert finding.problem.endswith("refused to give a token: invalid_grant Revoked: ***.")
    assert "referee authorize" in finding.remedy


def test_no_secret_reaches_a_log_or_a_traceback(world, provider, caplog):
    caplog.set_level(logging.DEBUG)
    tokens = Tokens(world.settings.oauth)
    secrets = [CLIENT_SECRET, *provider.refresh_tokens, tokens.current().get_secret_value()]
    secrets += provider.refresh_tokens
    provider.refresh_tokens.clear()
    with pytest.raises(NeedsMaintainerError) as raised:
        tokens.renew()
    written = caplog.text + "".join(traceback.format_exception(raised.value))
    assert [secret for secret in secrets if secret in written] == []


@pytest.mark.parametrize(
    "answer",
    [[], 5, "null", {}, {"access_token": 5}, {"access_token": ""}, {"error": "server_error"}],
)
def test_an_answer_without_a_token_is_a_passing_error(world, provider, monkeypatch, answer):
    monkeypatch.setattr(provider, "token", lambda _: (200, answer))
    with pytest.raises(ChannelError, match="gave no token") as raised:
        poll(world)
    assert type(raised.value) is ChannelError


def test_a_wrong_client_secret_needs_the_maintainer(world):
    (world.folder / "secret").write_text("expired")
    with pytest.raises(NeedsMaintainerError, match="invalid_client"):
        poll(world)


def test_a_token_for_another_account_needs_the_maintainer(world):
    world.feed["imap"]["user"] = "somebody-else"
    with pytest.raises(NeedsMaintainerError, match="refused the login of somebody-else"):
        poll(world)


@pytest.mark.parametrize("status", [200, 429, 503])
def test_an_outage_of_the_provider_passes(world, provider, status):
    provider.outage = status
    with pytest.raises(ChannelError, match=f"HTTP {status}") as raised:
        poll(world)
    provider.outage = None
    assert (type(raised.value), poll(world)[0]) == (ChannelError, [mail(1)])


@pytest.mark.parametrize("content", [None, "", "{}", "ya29.token"])
def test_without_a_token_the_maintainer_is_told_the_command(world, token_file, content):
    token_file.unlink()
    if content is not None:
        token_file.write_text(content)
    with pytest.raises(UsageError, match="run `referee authorize`"):
        open_mail(world.settings)


def test_authorize_obtains_the_first_token(world, provider, token_file):
    token_file.unlink()
    assert authorize(world, provider.sign_in) == (0, "")
    assert (poll(world)[0], provider.refreshes) == ([mail(1)], 0)
    assert token_file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("pasted", "complaint"),
    [
        ("http://localhost:8642/?error=access_denied", "not granted: access_denied"),
        ("http://localhost:8642/?code=1&state=old", "earlier attempt"),
        ("", "has no code"),
    ],
)
def test_a_wrong_paste_is_explained(world, pasted, complaint):
    provider = OAuthProvider(world.settings.oauth)
    provider.consent_url("maus@example.org")
    with pytest.raises(UsageError, match=complaint):
        provider.redeem(pasted)


def test_a_failed_authorization_keeps_the_old_token(world, provider):
    status, complaint = authorize(
        world, lambda url: provider.sign_in(url).replace("code=", "code=x")
    )
    assert (status, "invalid_grant" in complaint) == (1, True)
    assert poll(world)[0] == [mail(1)]


def test_a_feed_with_a_password_has_nothing_to_authorize(world):
    del world.feed["oauth"], world.feed["smtp"]["user"]
    world.feed["imap"]["password_env"] = "MAUS_PASSWORD"
    done = referee("authorize", "--config", world.config, "maus")
    assert (done.returncode, "has no oauth settings" in done.stderr) == (2, True)


def test_each_known_provider_is_asked_for_lasting_access():
    def consent(**keys):
        settings = OAuth(client_id="id", token_file="token.json", **keys)
        url = urlsplit(OAuthProvider(settings).consent_url("maus@example.org"))
        return url.path, parse_qs(url.query)

    _, query = consent(provider="google")
    assert (query["access_type"], query["scope"]) == (["offline"], ["https://mail.google.com/"])
    path, query = consent(provider="microsoft", tenant="example.org")
    assert path == "/example.org/oauth2/v2.0/authorize"
    assert "offline_access" in query["scope"][0].split()


NO_CONSENT = "AADSTS65001: The user or administrator has not consented to use the application"


def test_a_sign_in_without_the_administrators_consent_is_explained(world):
    landed_on = "http://localhost:8642/?error=access_denied&error_description=AADSTS90094%3A+No"
    status, complaint = authorize(world, lambda _: landed_on)
    assert (status, "an administrator must consent" in complaint) == (2, True)


def test_a_token_without_the_administrators_consent_is_explained(world, provider, monkeypatch):
    refusal = {"error": "invalid_grant", "error_description": NO_CONSENT}
    monkeypatch.setattr(provider, "token", lambda _: (400, refusal))
    finding, _ = open_mail(world.settings).source.diagnose()
    assert "an administrator must consent" in finding.remedy


@pytest.mark.parametrize(
    "reason",
    [
        "SmtpClientAuthentication is disabled for the Tenant",
        "SmtpClientAuthentication is disabled for the Mailbox",
        "user is locked by your organization's security defaults policy",
    ],
)
def test_smtp_auth_that_is_switched_off_is_explained(world, reason):
    answer = f"535 5.7.139 Authentication unsuccessful, {reason}."
    world.smtp.refuse["AUTH", world.mailbox.user] = answer
    (finding,) = open_mail(world.settings).sender.diagnose()
    assert "must switch on SMTP AUTH" in finding.remedy


@pytest.mark.parametrize(("name", "is_told"), [("microsoft", True), ("google", False)])
def test_authorize_tells_of_microsofts_consent_before_the_sign_in(world, name, is_told):
    world.feed["oauth"]["provider"] = name
    done = referee("authorize", "--config", world.config, "maus", stdin="")
    assert ("an administrator must consent" in done.stdout) is is_told
    assert "No address was pasted" in done.stderr
