"""What every profile must do. phpBB, MyBB and Discourse are tested in the other files."""

from datetime import timedelta

import pytest

from referee.channels.base import BusyError, NeedsMaintainerError, RejectedError
from referee.channels.forums.recognising import recognise
from referee.channels.saved import files
from referee.settings.profiles import KINDS
from tests.channels.forums.reader import REPLY_ID, Reader, caught_up, sources
from tests.support.forums import classic
from tests.support.forums.nodebb import NodebbSite
from tests.support.forums.thread import REFEREE

POSTING = (*classic.POSTING, NodebbSite)
READING = (*POSTING, classic.Vbulletin5Site)


@pytest.fixture(params=READING, ids=lambda site: site.kind)
def site(request):
    with request.param() as site:
        yield site


posting = pytest.mark.parametrize("site", POSTING, indirect=True, ids=lambda site: site.kind)


def test_every_kind_has_a_stand_in():
    assert {site.kind for site in READING} | {"phpbb", "mybb", "discourse"} == set(KINDS)


def test_all_pages_are_read_without_signatures_or_adverts(site):
    posts = [site.say("Jörg <der> & Große", "!rechts"), *site.chat(44)]
    reader = Reader(site, first_poll="judge")
    assert reader.poll() == sources(posts)
    first = reader.posts["1"]
    assert (first.author.account, first.verified) == ("Jörg <der> & Große", True)
    assert [reader.posts[key].author.number for key in "1234"] == ["3", "4", "5", "4"]
    assert first.url.startswith(site.root)
    assert len({post.url for post in reader.posts.values()}) == 45


def test_an_idle_poll_is_one_request_and_new_pages_are_found(site):
    reader = caught_up(site, 30)
    site.requests.clear()
    assert (reader.poll(), len(site.requests)) == ([], 1)
    new = site.chat(25)
    assert reader.poll() == sources(new)


def test_when_deletions_end_the_last_page_the_new_one_is_found(site):
    reader = caught_up(site, 41)
    del site.posts[5:30]
    new = site.say("clara", "!hoch")
    assert reader.poll() == [new.source]


def test_the_software_is_recognised_and_its_address_can_be_read(site):
    posts = site.chat(12)
    found = recognise(site.url)
    assert found.kind == site.kind
    assert Reader(site, url=str(found.url)).poll() == sources(posts)


@pytest.mark.parametrize("site", [*classic.POSTING, classic.Vbulletin5Site], indirect=True)
def test_a_saved_page_is_read(site, tmp_path):
    site.say("Jörg", "!rechts")
    page = site.page(site._post(site.posts[0]), member=False).body
    (path := tmp_path / "saved.html").write_bytes(page.encode(site.charset))
    (post,) = files.load(path, None).posts
    assert (post.id, post.author.account, post.bodies[0].content) == ("1", "Jörg", "!rechts")


@posting
def test_replies_are_posted_once_and_come_back_as_ours(site):
    reader = caught_up(site, 19)
    ids = ["a" * 12, "b" * 12]
    for reply_id in ids * 2:
        reader.send("Grüße „→“", reply_id)
    reader.poll()
    assert [post.echo_of for post in reader.posts.values()][19:] == ids
    sent = "Grüße „&#8594;“" if site.charset == "cp1252" else "Grüße „→“"
    sent = sent.replace("„", '"') if site.kind == "smf" else sent
    assert "".join(sources(site.replies)).count(sent) == 2
    assert site.logins == 1


@posting
def test_a_thread_for_members_is_read_after_a_login(site):
    site.members_only = True
    reader = caught_up(site)
    site.sessions.clear()
    site.say("clara", "!hoch")
    assert (reader.poll(), site.logins) == (["!hoch"], 2)


@posting
def test_each_kind_of_refusal_is_told_apart(site):
    reader = caught_up(site)
    secret, site.secret = site.secret, "another"
    with pytest.raises(NeedsMaintainerError, match="check the password"):
        reader.send()
    site.secret, site.locked = secret, True
    with pytest.raises(NeedsMaintainerError, match="is locked"):
        reader.send()
    site.locked, site.flooded = False, True
    with pytest.raises(BusyError) as busy:
        reader.send()
    assert busy.value.wait == timedelta(seconds=42)
    site.flooded, site.moderated = False, True
    with pytest.raises(RejectedError, match="approval"):
        reader.send()


def test_a_forum_that_can_only_be_read_has_no_sender():
    with classic.Vbulletin5Site() as site:
        assert Reader(site).channel.sender is None


def test_the_login_may_differ_from_the_name_beside_the_posts():
    with classic.InvisionSite() as site:
        reader = caught_up(site, user="Der Schiri", login=REFEREE)
        reader.send()
        site.rename(REFEREE, "Der Schiri")
        reader.poll()
        assert [post.echo_of for post in reader.posts.values()][3:] == [REPLY_ID]


def test_nodebb_gets_a_board_as_code_since_it_shows_html_as_text():
    with NodebbSite() as site:
        caught_up(site).send("Zug 1\n\n<pre>\n01. |S|<mark>O</mark>|_|\n</pre>\n")
    marker = f' [·](# "Ref. {REPLY_ID}")'
    assert site.posts[-1].source == f"Zug 1{marker}\n\n```text\n01. |S|O|_|\n```\n"


def test_bbpress_gets_only_the_tags_and_the_one_link_that_it_takes():
    document = """<!DOCTYPE html><html><head><style>p {}</style></head><body><div style="a:b">
<p><b>Zug 1</b> von &lt;Anna&gt; in <a href="http://x/1">ihrem Beitrag</a>.</p>
<p><a href="http://x/t"><img src="http://x/p.png" style="a:b"></a></p>
<p><a href="http://x/t">Ansehen</a></p>
<pre style="a:b">|S|<span style="font-weight:bold">O</span>|</pre></div></body></html>"""
    with classic.BbpressSite() as site:
        caught_up(site).send(document)
    assert site.posts[-1].source.splitlines() == [
        f'<strong>Zug 1</strong> von &lt;Anna&gt; in ihrem Beitrag.<a title="Ref. {REPLY_ID}"></a>',
        '<img src="http://x/p.png">',
        "",
        "<pre>|S|<strong>O</strong>|</pre>",
    ]
