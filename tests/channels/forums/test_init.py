import pytest
import typer
from typer.testing import CliRunner

from referee.channels.forums.recognising import recognise
from referee.cli.init import init
from referee.errors import UsageError
from referee.settings.loading import load
from tests.support.command import referee
from tests.support.forums.site import Response, Site


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command, and gives the feed that it wrote."""
    monkeypatch.chdir(tmp_path)
    app = typer.Typer()
    app.command()(init)

    def run(*arguments, answers=""):
        CliRunner().invoke(app, list(arguments), input=answers, catch_exceptions=False)
        return load(tmp_path / "referee.toml").feeds[0]

    return run


@pytest.mark.parametrize(
    ("address", "kind"),
    [
        ("https://example.org/phpBB3/viewtopic.php?f=2&t=7&start=20#p31", "phpbb"),
        ("example.org/showthread.php?tid=7&pid=3", "mybb"),
        ("https://example.org/thread-7-page-2.html", "mybb"),
        (" https://example.org/forum/t/maus-2/7/31?u=anna\n", "discourse"),
        ("https://example.org/app.php/feed/topic/7", "feed"),
        ("https://example.org/t/maus/7.rss", "feed"),
    ],
)
def test_the_software_is_known_by_the_address(run, address, kind):
    feed = run(address, "--user", 'Der "Schiri" 🐭', "--language", "en")
    assert (feed.kind, feed.user, feed.language) == (kind, 'Der "Schiri" 🐭', "en")


def test_a_session_id_is_not_written_down(run):
    feed = run("https://example.org/viewtopic.php?t=7&sid=0a1b2c")
    assert str(feed.url) == "https://example.org/viewtopic.php?t=7"


@pytest.mark.parametrize(
    ("path", "page", "kind", "found"),
    [
        ("/viewtopic.php?p=3", '<link rel="canonical" href="viewtopic.php?t=7">', "phpbb", "t=7"),
        ("/post-3.html", '<a href="showthread.php?mode=threaded&tid=7">', "mybb", "tid=7"),
        ("/latest", '<rss version="2.0"><channel></channel></rss>', "feed", "/latest"),
        (
            "/topic/7/maus",
            '<link type="application/rss+xml" href="/recent.rss">'
            '<link type="application/rss+xml" href="/topic/7.rss">',
            "feed",
            "/topic/7.rss",
        ),
    ],
)
def test_otherwise_the_page_tells(path, page, kind, found):
    with Site() as site:
        site.interfere = lambda _: Response(page)
        feed = recognise(site.root + path)
    assert feed["kind"] == kind
    assert feed["url"].endswith(found)


def test_what_is_no_thread_is_refused_and_nothing_is_written(run, tmp_path):
    with Site() as site:
        with pytest.raises(UsageError, match="status 404"):
            run(site.root)
        site.interfere = lambda _: Response("<h1>Willkommen</h1>")
        with pytest.raises(UsageError, match="no thread of phpBB, MyBB, Discourse"):
            run(site.root)
    with pytest.raises(UsageError, match="not a web address"):
        run("ftp://example.org")
    assert list(tmp_path.iterdir()) == []


def test_a_mailbox_takes_four_answers(run):
    feed = run(answers="maus@example.org\n\nmail.example.org:587\n\n")
    assert (feed.imap.host, feed.imap.security) == ("imap.example.org", "tls")
    assert (feed.smtp.port, feed.smtp.security) == (587, "starttls")
    assert feed.imap.user == feed.address == "maus@example.org"


@pytest.mark.parametrize("answers", ["", "maus\n", "maus@example.org\nhost:port\n\n\n"])
def test_a_missing_or_wrong_answer_writes_nothing(run, tmp_path, answers):
    with pytest.raises(UsageError):
        run(answers=answers)
    assert list(tmp_path.iterdir()) == []


def test_an_existing_file_is_left_alone(tmp_path):
    (config := tmp_path / "referee.toml").write_text("mine")
    done = referee("init", "https://example.org/viewtopic.php?t=7", cwd=tmp_path)
    assert (done.returncode, config.read_text()) == (2, "mine")
    assert "exists already" in done.stderr
