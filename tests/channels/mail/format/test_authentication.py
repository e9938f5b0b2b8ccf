import pytest

from tests.channels.mail.format.mails import LIST, mail, parsed

SERVER = "mx.example.net"
PASS = "dmarc=pass (p=REJECT; sp=NONE) header.from=example.org"
MICROSOFT = (
    "spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=example.org;dmarc=pass action=none\r\n"
    " header.from=example.org;compauth=pass reason=100"
)


def is_verified(results, authserv_id=SERVER, **fields):
    raw = mail(Authentication_Results=results, **fields)
    return parsed(raw, authserv_id=authserv_id, mailing_list=LIST).verified


@pytest.mark.parametrize(
    "results",
    [
        f"{SERVER};\r\n\tdkim=pass header.i=@example.org;\r\n\t{PASS}",
        f'{SERVER.upper()} 1; DMARC=Pass header.from="Example.org"',
    ],
)
def test_a_pass_from_our_server_verifies_the_author(results):
    assert is_verified(results)


@pytest.mark.parametrize(
    "results",
    [
        None,
        f"{SERVER}; none",
        f"{SERVER}.example.com; {PASS}",
        f"{SERVER}; dmarc=fail header.from=example.org",
        f"{SERVER}; dmarc=bestguesspass header.from=example.org",
        f"{SERVER}; dmarc=pass header.from=example.com",
        f"{SERVER}; dmarc=pass",
        f"{SERVER}; spf=fail (said; {PASS})",
        f'{SERVER}; spf=pass smtp.mailfrom="x; dmarc=pass header.from=example.org "@example.com',
        f"{SERVER}; {PASS}; dmarc=fail header.from=example.org",
        f"{SERVER}; spf=none\r\nAuthentication-Results: {SERVER}; {PASS}",
        MICROSOFT,
    ],
)
def test_nothing_else_does(results):
    assert not is_verified(results)


def test_nothing_is_verified_without_a_configured_server():
    assert not is_verified(f"{SERVER}; {PASS}", authserv_id=None)


def test_microsofts_form_counts_where_microsoft_receives_the_mail():
    assert is_verified(MICROSOFT, authserv_id="outlook.com")


@pytest.mark.parametrize("separator", [", ", "\r\nFrom: "])
def test_a_mail_with_two_authors_is_not_verified(separator):
    assert not is_verified(f"{SERVER}; {PASS}", From=f"a@example.org{separator}b@example.org")


def test_a_pass_for_the_list_does_not_prove_who_wrote_to_it():
    results = f"{SERVER}; dmarc=pass header.from=lists.example.org"
    assert not is_verified(results, From=LIST, Reply_To="anna@lists.example.org")


def fields(*values):
    return "\r\nAuthentication-Results: ".join(values)


FAIL = "dmarc=fail header.from=example.org"
ICLOUD = ("bimi.icloud.com; bimi=skipped", "arc.icloud.com; arc=none")
FASTMAIL = ("mx4.messagingengine.com; x-ptr=pass", "mx4.messagingengine.com; bimi=none")


@pytest.mark.parametrize(
    ("authserv_id", "above", "server"),
    [
        ("outlook.com", (), "mx.microsoft.com 1"),
        ("mx.microsoft.com", (), "mx.microsoft.com 1"),
        ("icloud.com", ICLOUD, "dmarc.icloud.com"),
        ("bimi.icloud.com", ICLOUD, "dmarc.icloud.com"),
        ("messagingengine.com", FASTMAIL, "mx4.messagingengine.com"),
        ("mx1.messagingengine.com", FASTMAIL, "mx4.messagingengine.com"),
    ],
)
def test_a_providers_own_verdict_counts_and_the_senders_below_it_does_not(
    authserv_id, above, server
):
    passed, failed = f"{server}; {PASS}", f"{server}; {FAIL}"
    assert is_verified(fields(*above, passed, failed), authserv_id)
    assert not is_verified(fields(*above, failed, passed), authserv_id)
    assert not is_verified(fields(*above, "other.example; none", passed), authserv_id)
    assert not is_verified(fields(*above, f"not{server.partition('.')[2]}; {PASS}"), authserv_id)


YAHOO = "atlas-production.v2-mail-prod1-gq1.omega.yahoo.com"
AOL = "atlas101.aol.mail.bf1.yahoo.com"
YAHOOS_PASS = "dkim=pass;\r\n dmarc=pass(p=NONE,sp=QUARANTINE) header.from=example.org;"


@pytest.mark.parametrize("authserv_id", ["yahoo.com", "aol.com", AOL])
@pytest.mark.parametrize("server", [YAHOO, AOL])
def test_any_of_yahoos_servers_counts_but_only_in_the_topmost_field(authserv_id, server):
    passed = f"{server}; {YAHOOS_PASS}"
    assert is_verified(passed, authserv_id)
    for topmost in "dmarc=unknown header.from=example.org", "spf=none":
        assert not is_verified(fields(f"{server}; {topmost}", passed), authserv_id)


@pytest.mark.parametrize("server", ["notyahoo.com", "yahoo.com.example.net"])
def test_a_name_that_only_looks_like_yahoos_does_not_count(server):
    assert not is_verified(f"{server}; {YAHOOS_PASS}", "yahoo.com")


def test_yahoos_name_does_not_count_at_another_provider():
    assert not is_verified(f"{YAHOO}; {YAHOOS_PASS}")
