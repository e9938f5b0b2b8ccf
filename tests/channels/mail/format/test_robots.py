import pytest

from referee.posts import Origin
from tests.channels.mail.format.mails import LIST, mail, multipart, parsed, part

DAEMON = "Mail Delivery System <MAILER-DAEMON@example.org>"


@pytest.mark.parametrize(
    "fields",
    [
        {"Auto_Submitted": "Auto-Replied; owner=anna"},
        {"Return_Path": "<>"},
        {"Precedence": "junk"},
        {"Precedence": "auto_reply", "List_Id": "<a.example.org>"},
        {"Precedence": "bulk"},
        {"X_Autoreply": "yes"},
        {"From": DAEMON},
        {"From": "postmaster@example.org"},
        {"From": "no-reply@example.org"},
        {"From": "spiele-bounces+x@example.org"},
        {"From": "a@"},
        {"From": None},
        {"Content_Type": "multipart/report; report-type=disposition-notification"},
        {"Subject": "Automatische Antwort: Maus"},
        {"Subject": "[Spiele] Out of Office AutoReply: Maus"},
        {"Subject": "[Auto-Reply] Maus"},
        {"Subject": "Abwesenheitsnotiz"},
        {"Subject": "Anna Meier ist außer Haus."},
        {"Subject": "Spiele Digest, Vol 3, Issue 1"},
    ],
    ids=str,
)
def test_automatic_mail_is_a_robots(fields):
    assert parsed(mail(**fields)).origin is Origin.ROBOT


@pytest.mark.parametrize(
    "fields",
    [
        {"Auto_Submitted": "(by hand) No"},
        {"Precedence": "list"},
        {"Precedence": "bulk", "List_Id": "<a.example.org>"},
        {"Precedence": "bulk", "To": LIST},
        {"X_Auto_Response_Suppress": "All"},
        {"Return_Path": "<spiele-bounces@example.org>", "Sender": "spiele-bounces@example.org"},
        {"From": "bruno.replyer@example.org"},
        {"Subject": "Re: Automatische Antwort: Maus"},
        {"Subject": "Out of office party"},
        {"Subject": "Auto: wer fährt?"},
        {"Subject": "Re: Spiele Digest, Vol 3, Issue 1"},
    ],
    ids=str,
)
def test_people_are_not_taken_for_robots(fields):
    assert parsed(mail(**fields), mailing_list=LIST).origin is Origin.PERSON


def recipient(address, action="failed", status="5.1.1"):
    return f"Final-Recipient: rfc822; <{address}>\nAction: {action}\nStatus: {status}\n"


def report(*recipients):
    status = "\n".join(["Reporting-MTA: dns; example.org\n", *recipients])
    parts = part("Sorry."), part(status, Content_Type="message/delivery-status")
    return multipart("report", *parts, wrap=mail, From=DAEMON)


def test_only_addresses_that_failed_for_good_have_bounced():
    post = parsed(
        report(
            recipient("Gone@example.org"),
            recipient("slow@example.org", "delayed", "4.4.1"),
            recipient("expired@example.org", "failed", "4.4.7"),
            recipient("full@example.org", "failed", "5.2.2"),
            recipient("picky@example.org", "failed", "5.7.1"),
            recipient("strict@example.org", "failed", "5.0.0\nDiagnostic-Code: smtp; 550 Bad SPF"),
            recipient("fine@example.org", "delivered", "2.0.0"),
        )
    )
    assert (post.origin, post.bounced) == (Origin.ROBOT, ("gone@example.org",))


def test_a_forwarded_address_bounces_under_the_name_that_we_wrote_to():
    raw = report("Original-Recipient: rfc822;alias@example.org\n" + recipient("gone@example.com"))
    assert "alias@example.org" in parsed(raw).bounced


def test_a_report_that_a_player_forwards_bounces_nobody():
    enclosed = part(report(recipient("gone@example.org")), Content_Type="message/rfc822")
    post = parsed(multipart("mixed", part("Seht mal"), enclosed, wrap=mail))
    assert (post.origin, post.bounced) == (Origin.PERSON, ())


@pytest.mark.parametrize(
    ("text", "named", "bounced"),
    [
        ("A permanent error:\n\n  b@example.org\n    Unrouteable", "b@example.org", True),
        ("A permanent error:\n\n  b@example.org\n    mailbox is full", "b@example.org", False),
        ("Giving up.\n\n<b@example.org>:\nNo mailbox here. (#5.1.1)", None, True),
        ("Still trying.\n\n<b@example.org>:\n451 4.3.0 Later", None, False),
    ],
)
def test_a_bounce_in_prose_is_understood(text, named, bounced):
    returned = "\n\nReceived: by example.org\n\nc@example.org\n550 Mäuse"
    post = parsed(mail(text + returned, From=DAEMON, X_Failed_Recipients=named))
    assert post.bounced == (("b@example.org",) if bounced else ())


@pytest.mark.parametrize("status", ["5.1.90", "5.2.121", "5.2.122", "5.4.5"])
def test_a_quota_is_no_dead_address(status):
    assert parsed(report(recipient("busy@example.org", status=status))).bounced == ()


@pytest.mark.parametrize("kind", ["message/rfc822", "text/rfc822-headers", "text/plain"])
@pytest.mark.parametrize(
    "field", ["Message-ID: <r1@example.org>", "X-Referee-Reply: <r1@example.org>;"]
)
def test_a_bounce_names_the_mail_that_it_returns(kind, field):
    status = part(recipient("gone@example.org"), Content_Type="message/delivery-status")
    returned = part(f"Subject: Maus\n{field}\n\nText", Content_Type=kind)
    raw = multipart("report", part("Sorry."), status, returned, wrap=mail, From=DAEMON)
    assert parsed(raw).references == ("r1@example.org",)


@pytest.mark.parametrize(
    ("words", "bounced"),
    [
        ("The user you are trying to contact is receiving mail at a rate that", ()),
        ("The email account that you tried to reach is disabled. For more", ("b@example.org",)),
        ("The email account that you tried to reach is inactive. For more", ("b@example.org",)),
    ],
)
def test_gmails_words_tell_a_busy_mailbox_from_a_closed_one(words, bounced):
    answer = f"550-5.2.1 {words}\n    550 5.2.1 information - gsmtp"
    as_report = report(recipient("b@example.org", status=f"5.2.1\nDiagnostic-Code: smtp; {answer}"))
    prose = f"A permanent error:\n\n  b@example.org\n    {answer}"
    in_prose = mail(prose, From=DAEMON, X_Failed_Recipients="b@example.org")
    assert (parsed(as_report).bounced, parsed(in_prose).bounced) == (bounced, bounced)
