import re
from pathlib import Path

import pytest

from referee.channels.mail import open_mail
from referee.channels.mail.access import ServerAccess
from referee.errors import UsageError
from referee.settings.loading import load
from referee.settings.mail import MailFeed, Server

CONFIG = Path(__file__).parents[4] / "config"
LOGIN = 'host = "mail.example.org", user = "maus", password_env = "MAUS_PASSWORD"'
OAUTH = 'client_id = "id", token_file = "token"'


def feed_with(tmp_path, imap=LOGIN, smtp='host = "mail.example.org"', more=""):
    path = tmp_path / "referee.toml"
    path.write_text(f"""
        database = "sqlite:///referee.db"
        [[feeds]]
        name = "maus"
        kind = "mail"
        address = "referee@example.org"
        imap = {{ {imap} }}
        smtp = {{ {smtp} }}
        {more}
    """)
    return load(path).feeds[0]


@pytest.mark.parametrize("name", ["mail", "gmail", "microsoft365", "gmx", "mailman"])
def test_each_example_loads_and_opens(name, tmp_path, monkeypatch):
    for variable in "MAUS_PASSWORD", "GMX_PASSWORD", "GMAIL_CLIENT_SECRET":
        monkeypatch.setenv(variable, "secret")
    (tmp_path / f"{name}.token").write_text('{"refresh_token": "r"}')
    (tmp_path / "referee.toml").write_bytes((CONFIG / f"{name}.toml").read_bytes())
    assert open_mail(load(tmp_path / "referee.toml").feeds[0]).watch


def test_the_keys_that_the_example_comments_out_are_valid(tmp_path):
    text = re.sub(r"(?m)^# (?=\w+ = )", "", (CONFIG / "mail.toml").read_text())
    (tmp_path / "referee.toml").write_text(text)
    (feed,) = load(tmp_path / "referee.toml").feeds
    assert isinstance(feed, MailFeed)
    assert feed.require_dmarc


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"imap": 'host = "h"'}, "imap.user is needed"),
        ({"imap": 'host = "h", user = "u"'}, "imap.user needs password_env"),
        ({"smtp": 'host = "h", user = "u"'}, "smtp.user needs password_env"),
        ({"smtp": 'host = "h", password_env = "P"'}, "a password needs a user"),
        ({"imap": f'{LOGIN}, password_file = "p"'}, "exclude each other"),
        ({"imap": 'host = "h", user = "u", password = "Speck"'}, "password_env"),
        ({"smtp": 'host = "mail.example.org:587"'}, "name alone"),
        ({"smtp": 'host = "smtps://mail.example.org"'}, "name alone"),
        ({"more": "require_dmarc = true"}, "require_dmarc needs authserv_id"),
        ({"more": 'mailing_list = "Referee@example.org"'}, "must differ"),
        ({"more": f'oauth = {{ {OAUTH}, provider = "google" }}'}, "a user and no password"),
        ({"more": f"oauth = {{ {OAUTH} }}"}, "either provider"),
        ({"more": f'oauth = {{ {OAUTH}, client_secret = "Speck" }}'}, "client_secret_env"),
        ({"more": f'oauth = {{ {OAUTH}, token_url = "http://example.org" }}'}, "https://"),
    ],
)
def test_keys_that_do_not_fit_together_are_named(tmp_path, keys, complaint):
    with pytest.raises(UsageError, match=complaint) as raised:
        feed_with(tmp_path, **keys)
    assert "Speck" not in str(raised.value)


@pytest.mark.parametrize(
    ("security", "ports"), [("tls", [993, 465]), ("starttls", [143, 587]), ("none", [143, 25])]
)
def test_the_port_follows_the_security(security, ports):
    server = Server(host="mail.example.org", security=security)
    assert [ServerAccess(key, server, None).port for key in ("imap", "smtp")] == ports


def test_a_missing_secret_is_named_before_any_connection(tmp_path, monkeypatch):
    monkeypatch.delenv("MAUS_PASSWORD", raising=False)
    with pytest.raises(UsageError, match=r"MAUS_PASSWORD \(imap.password_env\) is not set"):
        open_mail(feed_with(tmp_path))


@pytest.mark.parametrize(
    ("file", "complaint"), [("absent.pem", "Cannot read"), ("referee.toml", "no PEM certificate")]
)
def test_a_wrong_ca_file_is_named(tmp_path, monkeypatch, file, complaint):
    monkeypatch.setenv("MAUS_PASSWORD", "secret")
    with pytest.raises(UsageError, match=complaint):
        open_mail(feed_with(tmp_path, imap=f'{LOGIN}, ca_file = "{file}"'))
