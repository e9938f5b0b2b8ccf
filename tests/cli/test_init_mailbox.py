import pytest

from referee.errors import UsageError
from tests.support.autoconfig import at_host, document, in_database, server
from tests.support.init import autoconfig, on_a_terminal, run, said

__all__ = ["autoconfig", "on_a_terminal", "run", "said"]

ADDRESS = "maus@example.org"
DATABASE = in_database("example.org")
NO_MORE = ["", "", ""]
"""No moderators, the local time zone and no web pages."""
TWO_USER_NAMES = document(
    server("imap", "in.example", 993, user="%EMAILLOCALPART%"),
    server("smtp", "out.example", 2525, "STARTTLS"),
)


def lines(*answers):
    return "".join(f"{answer}\n" for answer in answers)


def keys_of(server):
    return server.host, server.port, server.security, server.user


def at_microsoft(smtp_host):
    return document(
        server("imap", "outlook.office365.com", 993, logins=["OAuth2"]),
        server("smtp", smtp_host, 587, "STARTTLS", logins=["OAuth2"]),
    )


@pytest.mark.parametrize("empty", ["", " ", "\r"])
def test_empty_answers_take_what_was_found(run, autoconfig, said, empty):
    autoconfig.pages[DATABASE] = TWO_USER_NAMES
    feed = run(answers=lines(ADDRESS, empty, empty, empty))
    assert keys_of(feed.imap) == ("in.example", 993, "tls", "maus")
    assert keys_of(feed.smtp) == ("out.example", 2525, "starttls", ADDRESS)
    assert feed.imap.password_env == feed.smtp.password_env == "MAUS_PASSWORD"
    assert "mail `!neu klein` or a board to maus@example.org" in said[0]


def test_own_answers_come_before_what_was_found(run, autoconfig):
    autoconfig.pages[DATABASE] = TWO_USER_NAMES
    feed = run(answers=lines(ADDRESS, "own.example", "own.example:587", ""))
    assert keys_of(feed.imap) == ("own.example", None, "tls", ADDRESS)
    assert keys_of(feed.smtp) == ("own.example", 587, "starttls", ADDRESS)


def test_the_found_host_keeps_its_port_unless_another_is_named(run, autoconfig):
    autoconfig.pages[DATABASE] = TWO_USER_NAMES
    feed = run(answers=lines(ADDRESS, "in.example:143", "out.example", ""))
    assert keys_of(feed.imap) == ("in.example", 143, "starttls", "maus")
    assert keys_of(feed.smtp) == ("out.example", 2525, "starttls", ADDRESS)


def test_an_own_user_name_is_for_both_servers(run, autoconfig):
    autoconfig.pages[DATABASE] = TWO_USER_NAMES
    feed = run("--user", "u7", answers=lines(ADDRESS, "", ""))
    assert feed.imap.user == feed.smtp.user == "u7"


def test_a_script_gives_four_answers_also_where_nothing_is_found(run, said):
    feed = run(answers=lines(ADDRESS, "", "mail.example.org:587", ""))
    assert keys_of(feed.imap) == ("imap.example.org", None, "tls", ADDRESS)
    assert keys_of(feed.smtp) == ("mail.example.org", 587, "starttls", ADDRESS)
    assert "takes a guess" in said[0]


@pytest.mark.usefixtures("on_a_terminal")
def test_a_person_gets_no_guess_and_is_asked_again_after_a_slip(run, said):
    servers = "", "https://in.example", "in.example", "out.example"
    feed = run(answers=lines("maus", ADDRESS, *servers, "", "", *NO_MORE))
    assert (feed.imap.host, feed.smtp.host) == ("in.example", "out.example")
    assert feed.mailing_list is None
    assert "'maus' is not a mail address" in said[0]
    assert "imap.example.org" not in said[0]


@pytest.mark.usefixtures("on_a_terminal")
def test_a_person_is_asked_for_the_list(run, autoconfig, said):
    autoconfig.pages[DATABASE] = at_host("mail.example")
    feed = run(answers=lines(ADDRESS, "", "", "", "y", "Spiele@lists.example", *NO_MORE))
    assert feed.mailing_list == "spiele@lists.example"
    assert "Subscribe maus@example.org to the list" in said[0]
    assert "a board to spiele@lists.example." in said[0]


def test_outlook_com_gets_oauth_and_no_password(run, autoconfig, said, tmp_path):
    autoconfig.pages[DATABASE] = at_microsoft("smtp-mail.outlook.com")
    feed = run(answers=lines(ADDRESS, "", "", "", "id-7"))
    oauth = feed.oauth
    assert (oauth.provider, oauth.tenant, oauth.client_id) == ("microsoft", "consumers", "id-7")
    assert oauth.token_file.resolve() == tmp_path / "maus.token"
    assert (feed.imap.has_password, feed.smtp.has_password) == (False, False)
    assert ("referee authorize maus" in said[0], "export" in said[0]) == (True, False)


@pytest.mark.parametrize("typed", [("", ""), ("outlook.office365.com", "smtp.office365.com:587")])
def test_microsoft_365_gets_oauth_whether_found_or_typed(run, autoconfig, said, typed):
    if not any(typed):
        autoconfig.mx = ["0 example-org.mail.protection.outlook.com."]
        autoconfig.pages = {
            in_database("mail.protection.outlook.com"): at_microsoft("smtp.office365.com"),
            in_database("outlook.com"): at_microsoft("smtp-mail.outlook.com"),
        }
    feed = run(answers=lines(ADDRESS, *typed, "", "id-7", ""))
    assert (feed.oauth.tenant, feed.smtp.host) == ("example.org", "smtp.office365.com")
    assert "An administrator must consent to it, and switch on SMTP AUTH" in said[0]


def test_the_providers_advice_is_passed_on(run, autoconfig, said):
    logins = ["OAuth2", "password-cleartext"]
    autoconfig.pages[DATABASE] = document(
        server("imap", "in.example", 993, logins=logins),
        server("smtp", "out.example", 465, logins=logins),
        '<enable visiturl="https://help.example/"><instruction>Allow IMAP.</instruction></enable>',
    )
    run(answers=lines(ADDRESS, "", "", ""))
    assert "Allow IMAP. https://help.example/" in said[0]
    assert "Make an app password" in said[0]


@pytest.mark.parametrize(
    "answers", ["", "maus\n", "maus@example.org/x\n\n\n\n", "maus@example.org\nhost:port\n\n\n"]
)
def test_a_missing_or_wrong_answer_writes_nothing(run, tmp_path, answers):
    with pytest.raises(UsageError):
        run(answers=answers)
    assert list(tmp_path.iterdir()) == []
