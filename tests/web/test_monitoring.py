import pytest
from prometheus_client.parser import text_string_to_metric_families

from referee.channels.base import ChannelError, DeferredError, RejectedError
from tests.support.feed_harness import MAIL_FEED
from tests.web.pages import play


def stuck(client):
    response = client.get("/healthz")
    assert response.status_code == (200 if response.json()["ok"] else 503)
    return response.json()["stuck"]


def keep_working(harness, minutes):
    for _ in range(minutes // 5):
        harness.wait(minutes=5)
        harness.round()


def figures(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    return {(s.name.removeprefix("referee_"), *s.labels.values()): s.value for s in samples}


def test_a_working_feed_is_healthy(mail, visitor):
    client = visitor(mail)
    play(mail, "!runter")
    keep_working(mail, 30)
    assert stuck(client) == []
    assert client.head("/healthz").status_code == 200


@pytest.mark.parametrize("has_run", [True, False])
def test_a_worker_that_is_not_running_is_noticed(mail, visitor, has_run):
    client = visitor(mail)
    if has_run:
        mail.round()
    assert stuck(client) == []
    mail.wait(minutes=9)
    assert stuck(client) == ["polling"]


def test_a_feed_that_polls_rarely_is_given_its_time(open_harness, visitor):
    mail = open_harness(MAIL_FEED, poll_seconds=3600)
    mail.round()
    mail.wait(hours=2)
    assert stuck(visitor(mail)) == []


def test_polling_is_stuck_once_it_keeps_failing_and_until_it_works(mail, visitor):
    client = visitor(mail)
    mail.round()
    mail.inbox.error = ChannelError("Login of boss@example.org refused.")
    mail.round()
    assert stuck(client) == []
    keep_working(mail, 10)
    assert stuck(client) == ["polling"]
    assert "boss" not in client.get("/healthz").text + client.get("/metrics").text
    mail.inbox.error = None
    keep_working(mail, 20)
    assert stuck(client) == []


def test_a_feed_that_has_never_worked_is_stuck_at_its_first_failure(mail, visitor):
    mail.inbox.error = ChannelError("Wrong password.")
    mail.round()
    assert stuck(visitor(mail)) == ["polling"]


@pytest.mark.parametrize("error", [ChannelError("Down."), DeferredError("Try later.")])
def test_sending_is_stuck_while_the_server_takes_nothing(mail, visitor, error):
    client = visitor(mail)
    mail.sender.errors[None] = error
    play(mail, "!runter")
    assert stuck(client) == []
    keep_working(mail, 10)
    assert stuck(client) == ["sending"]
    mail.sender.errors.clear()
    keep_working(mail, 20)
    assert stuck(client) == []


def test_one_deferred_recipient_is_no_failure(mail, visitor):
    mail.sender.errors["anna@example.org"] = DeferredError("Mailbox full.")
    play(mail, "!runter", "!runter")
    keep_working(mail, 30)
    client = visitor(mail)
    assert figures(client)["outbox_pending", "maus"] == 2
    assert stuck(client) == []


def test_a_sending_limit_is_no_failure(open_harness, visitor):
    mail = open_harness(MAIL_FEED, sends_per_day=1)
    play(mail, "!runter", "!runter")
    keep_working(mail, 30)
    client = visitor(mail)
    assert figures(client)["outbox_oldest_seconds", "maus"] >= 1800
    assert stuck(client) == []


def test_the_metrics_count_the_record(mail, visitor):
    mail.sender.errors["bernd@example.org"] = RejectedError("No such user.")
    play(mail, "!runter", "!links")
    found = figures(visitor(mail))
    assert found["rulings_total", "maus", "moved"] == found["rulings_total", "maus", "refused"] == 1
    assert found["threads", "maus"] == 1
    assert found["replies_set_aside", "maus"] >= 1
    assert found["posts_set_aside", "maus"] == 0
    assert found["last_poll_timestamp_seconds", "maus"] == mail.now.timestamp()
    assert found["stuck", "polling", "maus"] == 0
