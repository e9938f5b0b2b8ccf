from referee.channels.base import DeferredError
from tests.support.feed_harness import BOARD, recipients


def test_what_waits_is_listed_and_dropped_by_id_or_address(mail, mail_admin):
    assert mail_admin("outbox", "list").out == "Nothing waits.\n"
    mail.sender.errors[None] = DeferredError("Mailbox full.")
    for name in ("anna", "bernd", "bernd", "clara"):
        mail.post(name, "!hilfe")
    mail.round()
    first, *others = mail_admin("outbox", "list", "--json").lines
    assert (first["recipient"], first["error"], len(others)) == (
        "anna@example.org",
        "Mailbox full.",
        3,
    )
    assert "reply to clara@example.org, next try 2030" in mail_admin("outbox", "list").out

    assert (
        "Nothing waits as or for" in mail_admin("outbox", "drop", "reply-4", "nobody", status=2).err
    )
    assert (
        mail_admin("outbox", "drop", first["id"], "Bernd@example.org").out == "Dropped 3 replies.\n"
    )
    mail.sender.errors.clear()
    mail.wait(hours=1)
    assert recipients(mail.round()) == ["clara"]


def test_mail_past_the_budget_shows_in_the_status_and_the_list(mail, mail_admin):
    mail.restart(stranger_mails_per_day=1)
    mail.post("anna", BOARD, cc=["bernd", "clara"])
    mail.round()
    assert "past the budget or a cap: 2 waiting" in mail_admin("status").out
    (feed,) = mail_admin("status", "--json").lines
    assert (feed["outbox"], feed["held"]) == (0, 2)
    assert "invitation to bernd@example.org, past the budget" in mail_admin("outbox", "list").out
