"""How a reply looks in each software, and its attached picture."""

import re

import pytest

from referee.posts import Body, Markup
from referee.reading import read
from referee.reading.doubts import Certainty
from tests.support.feed_harness import BOARD, FORUM_FEED, WINNING_WORDS, open_harness, text_of
from tests.support.forums.classic import SmfSite, WoltlabSite
from tests.support.forums.discourse import DiscourseSite
from tests.support.forums.nodebb import NodebbSite
from tests.support.forums.phpbb import PhpbbSite
from tests.support.forums.site import Response

__all__ = ["open_harness"]


@pytest.fixture(params=[PhpbbSite, DiscourseSite, NodebbSite], ids=lambda site: site.kind)
def uploading(request):
    with request.param() as site:
        site.uploads = []
        yield site


def play_to_the_end(game):
    game.play("anna", BOARD)
    for number, word in enumerate(WINNING_WORDS):
        game.round()
        game.play(("anna", "bernd")[number % 2], word)


def test_the_start_and_the_end_have_a_picture_attached(refereed, uploading):
    play_to_the_end(refereed(uploading))
    assert [each[:4] for each in uploading.uploads] == [b"\x89PNG"] * 2
    has_address = uploading.kind != "phpbb"
    assert ("maus.png)" in uploading.replies[-1].source) == has_address


@pytest.mark.parametrize(
    ("keys", "count"),
    [({"attach_pictures": "all"}, 2), ({"attach_pictures": "none"}, 0), ({"pictures": False}, 0)],
)
def test_the_maintainer_chooses_which_replies_have_one(refereed, phpbb_site, keys, count):
    phpbb_site.uploads = []
    game = refereed(phpbb_site, **keys)
    game.play("anna", BOARD)
    game.play("bernd", "!runter")
    assert len(phpbb_site.uploads) == count


def test_an_account_that_may_not_upload_replies_all_the_same(refereed, uploading):
    uploading.uploads = None
    refereed(uploading).play("anna", BOARD)
    assert len(uploading.replies) == 1


@pytest.mark.parametrize(
    "refusal",
    [Response("", 413), Response("", 500), Response('<form><p class="error">Quota reached.')],
)
def test_a_refused_upload_costs_no_reply_and_is_not_tried_again_at_once(
    refereed, phpbb_site, refusal
):
    phpbb_site.uploads = []
    phpbb_site.interfere = lambda request: refusal if request.files else None
    game = refereed(phpbb_site, attach_pictures="all")
    game.play("anna", BOARD)
    game.play("bernd", "!runter")
    assert (len(phpbb_site.replies), sum(bool(r.files) for r in phpbb_site.requests)) == (2, 1)


def test_nodebbs_queue_is_named_to_the_maintainer(refereed):
    with NodebbSite() as site:
        site.moderated = True
        game = refereed(site)
        game.play("anna", BOARD)
    assert "exempt from the queue" in text_of(*game.alerts.sent)


def test_smf_gets_a_small_unwrapped_board_and_no_low_quotation_marks(refereed):
    with SmfSite() as site:
        refereed(site).play("anna", f"{BOARD}\n!hilfe")
    text = site.replies[0].source
    assert re.search(r"\[pre\]\[size=9px\]01\. [^\[]*\n05\. \S*\[/size\]\[/pre\]", text)
    assert ('"!zurück' in text, "„" in text) == (True, False)


def test_woltlab_gets_no_smiley_no_box_and_no_hidden_text(refereed):
    with WoltlabSite() as site:
        game = refereed(site)
        game.play("anna", BOARD.replace("|1|_|2|_|3|_|", "|_|_|2|_|3|1|"))
        game.round()
        assert game.play("bernd", "!runter") == ["moved"]
    text = site.replies[0].source
    assert "Spalte 8\u200c)" in text
    assert not re.search(r"8\)|<pre|transparent", text)


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("shortest", [5, 8, 10, 20])
def test_the_helps_wordings_pass_the_forums_limits_and_are_certain(
    open_harness, language, shortest
):
    profile = {"shortest_post": shortest, "refuses_repeats": True}
    forum = open_harness(FORUM_FEED, profile=profile, language=language)
    post = forum.post("anna", "!help")
    padded, repeated = re.findall(r"[„“](!\w+ (?:bitte|please)[^“”]*)", text_of(*forum.round()))
    padding = padded.partition(" ")[2]

    def content_of(text):
        return read(
            forum.draft("anna", "", bodies=(Body(Markup.TEXT, text),), id=post.id), language
        )

    for text in padded, repeated:
        assert [word.certainty for word in content_of(text).words] == [Certainty.CERTAIN]
    assert (len(f"!ok {padding}") >= shortest, content_of(f"!ok {padding}").commands) == (
        True,
        ("ok",),
    )
