import pytest

from referee.channels.base import ChannelError
from referee.channels.feeds.document import posts_in
from referee.posts import Body, Markup


def rss(*items, declaration=""):
    entries = "".join(f"<item>{item}</item>" for item in items)
    modules = 'xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    return f'{declaration}<rss version="2.0" {modules}><channel>{entries}</channel></rss>'


def only_post(item):
    (post,) = posts_in(rss(item).encode())
    return post


def described(html):
    return f"<description><![CDATA[{html}]]></description>"


@pytest.mark.parametrize(
    ("declared", "actual"),
    [
        ("iso-8859-1", "cp1252"),
        ("unknown", "utf-8"),
        ("utf-8", "utf-8-sig"),
        ("utf-16", "utf-16"),
    ],
)
def test_a_feed_is_decoded_by_its_byte_order_mark_or_a_known_charset(declared, actual):
    document = rss(
        described("!zurück"), declaration=f'\n<?xml version="1.0" encoding="{declared}"?>'
    )
    assert posts_in(document.encode(actual))[0].bodies[0].content == "!zurück"


def test_colours_are_kept():
    html = '|S|<span style="color:red">o</span>|'
    assert only_post(described(html)).bodies == (Body(Markup.HTML, html),)


def test_a_description_without_tags_keeps_its_lines():
    assert only_post(described("a &amp; b\n!hoch")).bodies == (Body(Markup.TEXT, "a & b\n!hoch"),)


def test_the_full_text_is_preferred_to_the_shortened_one():
    item = described("<p>Ich gehe…</p>") + "<content:encoded>Ich gehe nach oben</content:encoded>"
    assert only_post(item).bodies[0].content == "Ich gehe nach oben"


@pytest.mark.parametrize(
    "footer",
    [
        '<p>Statistik: Verfasst von <a href="u">anna</a> — Mo 2. Mär</p><hr />',
        '<p><a href="http://example.org/viewtopic.php?p=1">Weiterlesen</a></p>',
        '<div class="signature">!links</div>',
    ],
)
def test_footers_and_signatures_are_dropped(footer):
    link = "<link>http://example.org/viewtopic.php?p=1</link>"
    assert only_post(link + described(f"<p>hoch</p>{footer}")).bodies[0].content == "<p>hoch</p>"


@pytest.mark.parametrize(
    ("author", "name"),
    [("anna@example.org (Anna)", "Anna"), ("anna@example.org", "anna"), ("A &amp;amp; B", "A & B")],
)
def test_an_authors_name_is_never_an_address(author, name):
    assert only_post(f"<author>{author}</author>").author.name == name


def test_a_link_that_is_no_web_address_is_dropped():
    assert only_post("<link>javascript:alert(1)</link>").url is None


def test_entries_in_no_order_are_sorted_by_date():
    days = [3, 6, 1, 5, 2, 7, 4]
    items = (f"<pubDate>2026-03-0{day}</pubDate>{described(day)}" for day in days)
    assert [post.arrived.day for post in posts_in(rss(*items).encode())] == sorted(days)


def test_identical_entries_without_ids_are_two_posts():
    assert len({post.id for post in posts_in(rss(*[described("!hoch")] * 2).encode())}) == 2


def test_a_files_name_is_not_opened(tmp_path):
    (tmp_path / "feed").write_text(rss(described("geheim")))
    with pytest.raises(ChannelError, match="not an RSS or Atom feed"):
        posts_in(bytes(tmp_path / "feed"))
