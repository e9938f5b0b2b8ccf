import pytest

from referee.channels.forums.recognising import recognise
from referee.errors import UsageError
from referee.settings.loading import load
from tests.support.command import referee
from tests.support.forums.classic import Vbulletin5Site, XenforoSite
from tests.support.forums.site import Response, Site
from tests.support.init import autoconfig, on_a_terminal, run, said
from tests.support.programs import free_port

__all__ = ["autoconfig", "on_a_terminal", "run", "said"]


def recognised(path, page, status=200):
    """The kind, and the address without its host."""
    with Site() as site:
        site.interfere = lambda _: Response(page, status)
        found = recognise(site.root + path)
    return found.kind, str(found.url).removeprefix(site.root)


PHPBB_POST = '<body id="phpbb"><div class="post" id="p3"><div class="content">Hallo</div></div>'
MYBB_POST = (
    '<div id="posts"><div class="post" id="post_3"><div class="post_body"></div></div></div>'
)
SUBFORUMS_FEED = '<link type="application/atom+xml" href="/app.php/feed/forum/2">'


@pytest.mark.parametrize(
    ("path", "page", "kind", "found"),
    [
        ("/f/viewtopic.php?t=7&start=20&sid=0a1b#p3", PHPBB_POST, "phpbb", "/f/viewtopic.php?t=7"),
        (
            "/viewtopic.php?p=3",
            f'<link rel="canonical" href="viewtopic.php?t=7">{PHPBB_POST}',
            "phpbb",
            "/viewtopic.php?t=7",
        ),
        (
            "/spiele/maus-t7.html",
            f'{PHPBB_POST}<p class="action-bar"><a href="/posting.php?mode=reply&amp;t=7">',
            "phpbb",
            "/viewtopic.php?t=7",
        ),
        (
            "/post-3.html",
            f'{MYBB_POST}<a href="showthread.php?mode=threaded&tid=7">',
            "mybb",
            "/showthread.php?tid=7",
        ),
        (
            "/f/t/maus-2/7/31?u=a",
            '<meta name=generator content="Discourse 3">',
            "discourse",
            "/f/t/7",
        ),
        ("/latest", '<rss version="2.0"><channel></channel></rss>', "feed", "/latest"),
        (
            "/2/thema/70/maus",
            f'{SUBFORUMS_FEED}<link type="application/rss+xml" href="/thema/70.rss">',
            "feed",
            "/thema/70.rss",
        ),
    ],
)
def test_the_page_tells_the_software_and_the_thread(path, page, kind, found):
    assert recognised(path, page) == (kind, found)


@pytest.mark.parametrize(
    ("path", "page", "status", "complaint"),
    [
        ("/t/maus/1/", "<title>Misago</title>", 200, "no thread of a forum software"),
        ("/viewforum.php?f=2", f'{SUBFORUMS_FEED}<body id="phpbb">', 200, "phpBB, but no thread"),
        ("/viewtopic.php?t=7", "Not found", 404, "status 404"),
    ],
)
def test_an_address_that_misleads_is_refused(path, page, status, complaint):
    with pytest.raises(UsageError, match=complaint):
        recognised(path, page, status)


def test_what_is_no_web_address_is_refused():
    with pytest.raises(UsageError, match="not a web address"):
        recognise("ftp://example.org")


@pytest.mark.parametrize(
    ("path", "kind"),
    [("/viewtopic.php?t=7", "phpbb"), ("/thread-7-page-2.html", "mybb"), ("/t/maus/7.rss", "feed")],
)
def test_a_page_that_cannot_be_had_is_guessed_from_its_address(run, said, path, kind):
    assert run(f" http://127.0.0.1:{free_port()}{path}\n", "--user", "Schiri").kind == kind
    assert "only a guess" in said[0]


def test_a_thread_for_members_is_known_by_its_login_page(run, said, phpbb_site):
    phpbb_site.members_only = True
    feed = run(phpbb_site.url, "--user", 'Der "Schiri" 🐭', "--language", "en")
    assert (feed.kind, feed.user, feed.language) == ("phpbb", 'Der "Schiri" 🐭', "en")
    assert "without logging in" in said[0]
    assert "To start a game, post `!new small`" in said[0]


def test_no_user_name_is_made_up(run, phpbb_site, tmp_path):
    phpbb_site.chat(1)
    with pytest.raises(UsageError, match="--user"):
        run(phpbb_site.url)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.usefixtures("on_a_terminal")
def test_a_terminal_is_asked_for_the_account_the_replies_the_zone_and_the_pages(
    run, said, tmp_path
):
    with XenforoSite() as site:
        site.chat(1)
        feed = run(
            site.url, answers="Schiri\nn\nMo, Anna B\nBerlin\neurope/berlin\ny\nmaus.example.org\n"
        )
    assert (feed.user, feed.replies, feed.public) == ("Schiri", "when_needed", True)
    assert (feed.timezone.key, feed.moderators) == ("Europe/Berlin", ("Mo", "Anna B"))
    assert load(tmp_path / "referee.toml").web.site == "https://maus.example.org"
    assert "never been run against a real XenForo" in said[0]


def test_a_forum_that_can_only_be_read_needs_no_account(run, said):
    with Vbulletin5Site() as site:
        site.chat(1)
        assert run(site.url, "--web").user is None
    assert "can only read" in said[0]


def test_a_wrong_zone_writes_nothing(run, tmp_path):
    with pytest.raises(UsageError, match="timezone"):
        run("--timezone", "Atlantis", answers="maus@example.org\n\n\n\n")
    assert list(tmp_path.iterdir()) == []


def test_an_existing_file_that_is_no_configuration_is_left_alone(tmp_path):
    (config := tmp_path / "referee.toml").write_text("mine")
    done = referee("init", "https://example.org/viewtopic.php?t=7", cwd=tmp_path)
    assert (done.returncode, config.read_text()) == (2, "mine")
    assert "not valid TOML" in done.stderr


def test_a_second_feed_is_added_with_a_name_and_a_secret_of_its_own(run, said, tmp_path):
    run(answers="maus@example.org\n\n\n\n")
    (config := tmp_path / "referee.toml").write_text(before := f"# Mine\n{config.read_text()}")
    config.chmod(0o600)
    with XenforoSite() as site:
        site.chat(1)
        run(site.url, "--user", "Schiri", "--moderator", "Mo")
        with pytest.raises(UsageError, match="`maus2` is that one already"):
            run(site.url, "--user", "Schiri")
    _, added = load(config).feeds
    assert (added.name, added.password_env, added.moderators) == (
        "maus2",
        "MAUS2_PASSWORD",
        ("Mo",),
    )
    assert (config.read_text().startswith(before), config.stat().st_mode & 0o777) == (True, 0o600)
    assert "export MAUS2_PASSWORD" in said[1]
