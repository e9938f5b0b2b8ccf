import pytest
from httpx import URL

from referee.channels.base import ChannelError, NeedsMaintainerError
from referee.channels.forums.forum import ThreadAddress
from referee.channels.kinds import thread_location
from referee.errors import UsageError
from referee.reading import read
from referee.settings.loading import load
from referee.settings.profiles import profile_of
from tests.channels.forums.reader import Reader, caught_up, sources
from tests.support.forums.classic import XenforoSite
from tests.support.forums.site import Response, Site

BOARD = "|S|o|o|_|_|x|<br>|_|_|_|_|x|_|<br>|x|1|2|3|4|5|"
OWN_PROFILE = {"post": ".entry", "author": ".name", "body": ".text"}


class OwnForum(Site):
    """One page of any markup."""

    page = ""

    def settings(self, **keys):
        return {"name": "maus", "kind": "forum", "url": self.root, "profile": OWN_PROFILE | keys}

    def respond(self, request):
        return Response(self.page)


def posts_on(page, **profile):
    with OwnForum() as site:
        site.page = page
        reader = Reader(site, **profile)
        reader.poll()
    return reader.posts


def entry(number, text, name="anna"):
    author = f'<b class="name">{name}</b>' * bool(name)
    return f'<div class="entry" id="e{number}">{author}<div class="text">{text}</div></div>'


def test_a_profile_names_the_quote_boxes_and_the_signature():
    text = f'<div class="zitat">{BOARD}</div>!rechts<p class="gruss">!links</p>'
    post = posts_on(entry(1, text), quote=".zitat", signature=".gruss")["1"]
    content = read(post, "de")
    assert content.boards[0].quote
    assert [word.direction.name for word in content.words] == ["RIGHT"]


def test_a_body_cannot_pose_as_its_author_or_as_another_post():
    forged = '<b class="name">moderator</b><i class="member"></i>' + entry(9, "!ende", "moderator")
    posts = posts_on(entry(1, forged, name=""), member=".member")
    assert [(key, p.author.account, p.verified) for key, p in posts.items()] == [("1", "?", False)]


def test_a_value_is_a_text_an_attribute_or_a_part_of_it_and_the_first_found_counts():
    page = '<p class="entry row-2 no-17" title="2026-03-01T10:00+01:00"><i class="text"></i><u>Jo'
    post = posts_on(page, id=r"@class no-(\d+)", author=[".none", "u"], date="@title")["17"]
    assert (post.author.account, post.arrived.isoformat()) == ("Jo", "2026-03-01T10:00:00+01:00")


def test_one_selector_is_overridden_and_the_others_stay():
    with XenforoSite() as site:
        site.post_markup = site.post_markup.replace("bbWrapper", "inhalt")
        posts = site.chat(25)
        with pytest.raises(NeedsMaintainerError, match="No posts can be read"):
            Reader(site).poll()
        assert Reader(site, profile={"body": ".message-body .inhalt"}).poll() == sources(posts)


def test_a_page_number_that_is_not_found_is_reported_instead_of_reading_one_page_for_ever():
    with XenforoSite() as site:
        site.chat(25)
        with pytest.raises(ChannelError, match="lead to no last page"):
            Reader(site, profile={"page_number": ".none"}).poll()


@pytest.mark.parametrize("where", ["login_form", "reply_form", "document"])
def test_a_captcha_is_reported_and_nothing_is_sent_past_it(where):
    captcha = '<div class="cf-turnstile" data-sitekey="a"></div></form>'
    with XenforoSite() as site:
        reader = caught_up(site)
        setattr(site, where, getattr(site, where).replace("</form>", captcha))
        if where == "document":
            site.document = captcha
        with pytest.raises(NeedsMaintainerError, match="captcha"):
            reader.send()
    assert sum(request.method == "POST" for request in site.requests) == (where == "reply_form")


@pytest.mark.parametrize("route", ["/app.php", "/index.php", ""])
def test_the_route_of_phpbbs_feed_is_no_part_of_its_root(route):
    url = URL(f"https://example.org/forum{route}/feed/topic/7")
    assert ThreadAddress.of(url, profile_of("phpbb")).root == "https://example.org/forum/"


@pytest.fixture
def loaded(tmp_path):
    def loaded(keys):
        start = 'database = "sqlite:///r.db"\n[[feeds]]\nname = "maus"\n'
        (tmp_path / "referee.toml").write_text(start + keys)
        return load(tmp_path / "referee.toml").feeds[0]

    return loaded


@pytest.mark.parametrize(
    ("kind", "url", "location"),
    [
        ("phpbb", "https://example.org/f/viewtopic.php?f=2&t=7&start=20", "3d918185e8c18e9f"),
        ("mybb", "https://example.org/thread-7-page-2.html", "0fa70b3a5891b3eb"),
        ("discourse", "https://example.org/t/maus/7/31", "0fa70b3a5891b3eb"),
    ],
)
def test_a_thread_keeps_the_location_that_databases_have_stored(loaded, kind, url, location):
    feed = loaded(f'kind = "{kind}"\nurl = "{url}"\nuser = "schiri"')
    assert thread_location(feed) == f"example.org {location}"


PHPBB = 'kind = "phpbb"\nurl = "https://example.org/viewtopic.php?t=7"\n'
OWN = 'kind = "forum"\nurl = "https://example.org/"\n'
READING = OWN + '[feeds.profile]\npost = "p"\nauthor = "b"\nbody = "i"\n'


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        (PHPBB, "the key `user` is missing"),
        (PHPBB + 'profile = { autor = "b" }', r"`profile.autor` \(is `author` meant"),
        (PHPBB + 'profile = { body = "div[" }', r"`profile.body`: 'div\[' is not a CSS selector"),
        (PHPBB + 'profile = { id = "@id (" }', "is not a regular expression"),
        (PHPBB + 'profile = { author = "" }', "`profile.author.0`: it is empty"),
        (OWN, "the key `profile` is missing"),
        (READING + 'page_links = "a"', "need each other"),
        (READING + 'reply_page = "reply?t={thread}"', "needs `address`"),
        (READING + 'reply_field = "textarea"', "needs `logged_in` and `markup`"),
    ],
)
def test_a_mistake_in_a_profile_is_named(loaded, keys, sentence):
    with pytest.raises(UsageError, match=sentence):
        loaded(keys)
