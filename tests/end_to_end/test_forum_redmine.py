"""A real Redmine: by its feed, which mixes the topics of a board, and by a profile."""

from pathlib import Path

import httpx
import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.end_to_end.playing import BOARD, OPENING, board_in, with_step
from tests.support.command import referee
from tests.support.forums.redmine import redmine
from tests.support.forums.thread import ENVIRONMENT
from tests.support.forums.worker import Worker
from tests.support.smtp_server import SmtpServer

EXAMPLE = Path(__file__).parents[2] / "config/forum.toml"
ACCOUNT = "Sabine Schiri"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with redmine(tmp_path_factory.mktemp("redmine")) as site:
        yield site


def players_rulings(worker):
    return [ruling for ruling in worker.rulings() if not ruling.startswith(ACCOUNT)]


def test_a_topic_is_set_up_from_its_address_and_refereed(site, tmp_path):
    address = site.say("Maus", "anna", OPENING)
    site.say("Maus", "bernd", with_step(BOARD, 1, 2))
    worker = Worker(tmp_path)
    assert referee("init", address, "--config", worker.config).returncode == 0
    assert worker.run_once().returncode == 0

    site.say("Anderes Spiel", "clara", "!runter")
    site.say("Maus", "bernd", "!rechts")
    site.say("Maus", "anna", "!rechts")
    for _ in range(2):
        assert worker.run_once().returncode == 0
    assert worker.rulings() == [
        "anna Maus started",
        "bernd Maus moved",
        "bernd Maus refused out_of_turn",
        "anna Maus moved",
    ]


def test_with_the_example_profile_the_referee_logs_in_and_posts(site, tmp_path):
    address = site.say("Profil", "anna", OPENING)
    for _ in range(24):
        site.say("Profil", "clara", "Geplauder")
    site.say("Profil", "bernd", with_step(BOARD, 1, 2))
    worker = Worker(tmp_path)
    example = EXAMPLE.read_text().replace("https://forum.example.org/boards/1/topics/7", address)
    worker.config.write_text(example.replace("MAUS_PASSWORD", "FORUM_SECRET"))
    assert worker.run_once().returncode == 0

    page = LexborHTMLParser(httpx.get(f"{address}?page=2", trust_env=False).text)
    reply = page.css(".message.reply")[-1]
    assert reply.css_first("h4 .user").text() == ACCOUNT
    copied = board_in(reply.css_first(".wiki").text(separator="\n"))
    site.say("Profil", "anna", with_step(copied, 1, 3))
    assert worker.run_once().returncode == 0
    site.say("Profil", "bernd", "!rechts")
    assert worker.run_once().returncode == 0
    ruled = [ruling for ruling in players_rulings(worker) if "ignored" not in ruling]
    assert ruled == ["anna Maus started", "bernd Maus moved", "anna Maus moved", "bernd Maus moved"]

    done = referee("doctor", "--config", worker.config, "--test-reply", env=ENVIRONMENT)
    assert done.returncode == 0, done.stdout
    assert "by bernd Maus, the word for right" in done.stdout


def test_a_reply_by_mail_enters_the_topic_and_is_known_as_ours(site, tmp_path):
    address = site.say("Post", "anna", OPENING)
    number = address.rpartition("/")[2]
    with SmtpServer() as server:
        smtp = {"host": "127.0.0.1", "port": server.port, "security": "none"}
        mail = {"to": "redmine@example.org", "address": "referee@example.org", "smtp": smtp}
        feed = {
            "name": "maus",
            "kind": "feed",
            "url": f"{site.root}/projects/spiele/boards/1.atom",
            "filter": f"/topics/{number}",
            "user": ACCOUNT,
            "mail": mail | {"subject": f"Re: [msg{number}] Post"},
        }
        worker = Worker(tmp_path, feed)
        assert worker.run_once().returncode == 0
        assert site.takes_mail(server.mails[0].raw)
        assert worker.run_once().returncode == 0
    assert worker.rulings() == ["anna Maus started", f"{ACCOUNT} ignored"]
    assert len(server.mails) == 1
