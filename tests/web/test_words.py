import re
from importlib.resources import files
from typing import get_args

import pytest

from referee.game import Outcome
from referee.game.illegal import IllegalStep
from referee.judging import rulings
from referee.replies.macros import shipped_definitions
from referee.web.words import preferred_language, words_in
from tests.replies.test_coverage import signatures
from tests.support.feed_harness import FORUM_FEED
from tests.web.pages import parsed, path_of, play, texts


def test_no_translation_is_missing():
    assert signatures("de/web/") == signatures("en/web/")


def test_the_pages_hide_no_macro_of_the_replies_by_accident():
    assert shipped_definitions("en/").keys() & shipped_definitions("en/web/").keys() == {"place"}


def test_every_macro_that_a_page_names_exists():
    templates = (f for f in (files("referee.templates") / "web").iterdir() if f.is_file())
    sources = "".join(template.read_text(encoding="utf-8") for template in templates)
    names = set(re.findall(r"""say\(["'](\w+[a-z])["'][,)]""", sources))
    assert len(names) > 50
    assert not {name for name in names if name not in words_in("de")}


def test_every_ruling_has_its_words():
    codes = {kind.code for kind in rulings.Refusal.__subclasses__() if kind.code}
    reasons = {
        *codes,
        *(kind.reason for kind in get_args(IllegalStep)),
        "invalid_board",
        "unwinnable",
        "undecided",
    }
    keys = [
        *(f"refusal_{reason}" for reason in reasons),
        *(f"moderated_{intervention}" for intervention in rulings.Intervention),
        *(f"{table}_{outcome}" for outcome in Outcome for table in ("state", "status")),
    ]
    assert not [key for key in keys if key not in words_in("de")]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("fr, EN-gb;q=0.5, de;q=0.4", "en"),
        ("de;q=0.2,en", "en"),
        ("en;q=0, fr", None),
        ("*", None),
        ("en;q=much,,;", None),
    ],
)
def test_the_browsers_languages_are_ranked(header, language):
    assert preferred_language(header) == language


def test_the_visitors_choice_comes_first_then_the_browsers_then_the_feeds(open_harness, visitor):
    forum = open_harness(FORUM_FEED, language="en")
    play(forum)
    client, german = visitor(forum), {"Accept-Language": "de"}

    def heading(**options):
        return texts(parsed(client.get(path_of(forum), **options)), "h1")[0]

    assert heading(headers={"Accept-Language": "fr"}) == "Game 1"
    assert heading(headers=german) == "Spiel 1"
    assert heading(headers=german, params={"lang": "en"}) == "Game 1"


def test_a_chosen_language_is_kept_by_every_link(forum, visitor):
    play(forum, "!runter")
    links = parsed(visitor(forum).get(path_of(forum), params={"lang": "de"})).css("a[href^='.']")
    assert links
    assert all("lang=de" in link.attributes["href"] for link in links)
