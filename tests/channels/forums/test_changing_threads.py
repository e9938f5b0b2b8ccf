"""A game through outages, deletions, edits, locks and merges: posts in, replies out."""

import re
from datetime import timedelta

import pytest

from referee.game import Direction, Position
from referee.store import outbox, threads
from tests.support.boards import board_from
from tests.support.feed_harness import BOARD, text_of
from tests.support.forums.classic import SmfSite
from tests.support.forums.site import Response, redirect

START = Position(board_from(BOARD))
WAYS = {"r": Direction.RIGHT, "d": Direction.DOWN, "l": Direction.LEFT}


def board_after(ways):
    position = START
    for way in ways:
        position = position.after(position.mouse.towards(WAYS[way]))
    return str(position)


def mouse(game):
    with game.database.session() as db:
        return threads.only(db, "maus").state.game.position.mouse


def last_reply(game):
    return game.site.replies[-1].source


@pytest.fixture
def game(refereed, phpbb_site):
    game = refereed(phpbb_site, moderators=["mo"])
    assert game.play("anna", BOARD) == ["started"]
    return game


def evening(game, authors, ways):
    for number, author in enumerate(authors.split(), 1):
        game.site.say(author, board_after(ways[:number]))
    game.wait(hours=5)
    game.round()


def test_steps_that_were_built_on_a_faulty_one_during_an_outage_are_followed(game):
    evening(game, "anna bernd bernd anna clara bernd", "ddrrrr")
    assert (mouse(game), len(game.site.replies)) == ((3, 5), 2)
    assert last_reply(game).count("ich folge euch") == 1
    assert "zählt nicht" not in last_reply(game)
    assert game.play("anna", "!rechts") == ["moved"]


def test_players_who_win_during_an_outage_have_won(game):
    evening(game, "a b b a b a b a b a b", "ddrrrrrrddr")
    assert game.verdicts()[-1] == "won"


@pytest.mark.parametrize("authors", ["anna bernd bernd anna", "anna bernd bernd bernd bernd bernd"])
def test_one_step_on_a_faulty_one_or_one_player_alone_is_not_followed(game, authors):
    evening(game, authors, "ddrrrr")
    assert (mouse(game), "ich folge euch" in last_reply(game)) == ((3, 1), False)


def test_players_who_have_had_the_refusal_are_not_followed(game):
    evening(game, "anna bernd bernd", "ddr")
    for author, ways in ("anna", "ddrr"), ("clara", "ddrrr"), ("anna", "ddrrrr"):
        game.play(author, board_after(ways))
    assert mouse(game) == (3, 1)


@pytest.mark.parametrize(("hours", "expected"), [(5, (3, 4)), (0, (2, 1))])
def test_undated_words_are_followed_after_an_outage_and_else_came_at_once(
    refereed, mybb_site, hours, expected
):
    game = refereed(mybb_site)
    game.play("anna", BOARD)
    game.round()
    for author, word in zip("abcab", ["!runter"] * 2 + ["!rechts"] * 3, strict=True):
        mybb_site.say(author, word)
    game.wait(hours=hours)
    game.round()
    assert mouse(game) == expected


def test_a_deleted_last_step_is_taken_back_at_once_and_its_number_is_free(game):
    game.play("bernd", "!runter")
    step, reply = game.site.posts[-2:]
    game.round()
    game.site.delete(step, reply)
    assert game.new_verdicts() == ["rewound"]
    assert (mouse(game), "Zug 1 ist verschwunden" in last_reply(game)) == ((1, 1), True)
    game.site.delete(game.site.posts[-1])
    game.site.say("bernd", "!runter")
    assert game.site.posts[-1].id == step.id
    assert game.new_verdicts() == ["moved"]


@pytest.mark.parametrize("text", ["!rechts", "!runter"])
def test_a_number_that_is_given_out_again_between_two_polls_is_a_new_post(game, text):
    game.play("bernd", "!runter")
    game.site.delete(*game.site.posts[-2:])
    game.site.say("clara", f"{board_after('r' if text == '!rechts' else 'd')}\n{text}")
    assert game.new_verdicts() == ["rewound", "moved"]
    assert game.steps() == [("anna", 0), ("clara", 1)]


def test_an_earlier_step_stands_when_its_post_is_deleted(game):
    game.play("bernd", "!runter")
    first = game.site.posts[-2]
    game.play("anna", "!runter")
    game.site.delete(first)
    assert (game.new_verdicts(), mouse(game), len(game.site.replies)) == ([], (3, 1), 3)


def test_a_last_step_that_goes_with_the_post_above_it_stands_and_the_thread_is_told(game):
    game.play("bernd", "!runter")
    game.site.delete(*game.site.posts[-3:-1])
    assert (game.new_verdicts(), mouse(game)) == ([], (2, 1))
    assert "Die Züge gelten weiter" in last_reply(game)


@pytest.mark.parametrize(
    ("before", "after", "is_told"),
    [
        ("!runter", "!rechts", True),
        ("!runter", "Doch nicht.", True),
        (board_after("d"), board_after("r"), True),
        ("!runter", "!runter\nViel Glück!", False),
        (board_after("d"), f"Hallo!\n{board_after('d')}", False),
    ],
)
def test_an_edit_of_the_last_step_is_answered_at_once_and_only_once(game, before, after, is_told):
    step = game.site.say("bernd", before)
    game.round()
    for text in after, f"{after}\nLG":
        step.source = text
        game.round()
    assert ["nachträglich geändert" in each.source for each in game.site.replies[2:]] == (
        [True] * is_told
    )
    assert mouse(game) == (2, 1)


def test_after_a_lock_one_reply_shows_the_position_of_its_time(game):
    game.site.say("bernd", board_after("d"))
    game.site.locked = True
    for _ in range(6):  # Until the backoff is long.
        game.round()
        game.wait(minutes=8)
    game.round()
    game.site.locked = False
    assert game.play("anna", board_after("dd")) == ["moved"]
    assert len(game.site.replies) == 2
    assert all(words in last_reply(game) for words in ("Zug 1", "Zug 2", "03. |[color"))


def test_a_reply_that_was_posted_without_an_answer_is_not_worded_anew(game):
    def post_and_fail(request):
        if request.method == "POST":
            game.site.respond(request)
            return Response("", 502)
        return None

    game.site.interfere = post_and_fail
    game.site.say("bernd", "!runter")
    game.round()
    game.site.interfere = None
    game.wait(minutes=1)
    game.play("anna", board_after("dd"))
    assert ["Zug 1" in each.source for each in game.site.replies[1:]] == [True, False]


def test_a_reply_that_is_taken_back_from_aside_is_not_replaced_by_newer_news(game):
    game.site.moderated = True
    game.play("bernd", "!runter")
    game.site.delete(game.site.posts[-1])
    game.site.moderated = False
    game.play("anna", board_after("dd"))
    with game.database.session() as db:
        outbox.all_set_aside(db)[0].set_aside = False
    game.play("bernd", board_after("ddr"))
    game.round()
    told = [re.findall(r"Zug (\d):", each.source) for each in game.site.replies[1:]]
    assert told == [["2"], ["1"], ["3"]]


def test_a_step_and_its_take_back_that_mybb_merges_are_both_heard(refereed, mybb_site):
    game = refereed(mybb_site)
    game.play("anna", BOARD)
    mybb_site.say("bernd", "!runter")
    assert game.play("bernd", "!zurück") == ["moved", "rewound"]


@pytest.mark.parametrize("posts", [2, 5, 23])
def test_a_thread_that_is_shown_newest_first_fails_with_the_cause(refereed, phpbb_site, posts):
    phpbb_site.chat(posts)
    phpbb_site.posts.reverse()
    game = refereed(phpbb_site)
    game.round()
    assert ("newest first" in text_of(*game.alerts.sent), game.log()) == (True, [])


@pytest.mark.parametrize("redirects", [False, True])
def test_after_a_merge_the_maintainer_learns_where_the_thread_went(refereed, redirects):
    with SmfSite() as site:
        game = refereed(site)
        game.play("anna", BOARD)
        link = f'<a href="//%22{site.root}/index.php?topic=9.0%22">There</a>'
        stub = site.post_markup.format(id=50, author="mo", member=9, body=link)
        page = site.page(stub, member=True)
        is_old = lambda request: redirects and request.get("topic") == "7.0"  # noqa: E731
        site.interfere = lambda request: redirect("?topic=9.0") if is_old(request) else page
        game.round()
    said = text_of(*game.alerts.sent)
    assert f"merged into {site.root}/index.php?topic=9.0" in said
    assert "referee relocate" in said


# The host runs the game from the thread.


def test_a_moderator_pauses_undoes_and_resumes(game):
    for author, word in zip("aba", ("!runter", "!runter", "!rechts"), strict=True):
        game.play(author, word)
    assert game.play("anna", "!pause") == game.play("a", "!undo 2") == ["answered"]
    assert game.play("mo", "!pause") == ["paused"]
    assert game.play("b", "!rechts") == game.play("mo", "!undo 4") == ["answered"]
    assert game.play("mo", "!undo 2\n!weiter") == ["undone", "resumed"]
    assert (mouse(game), "die letzten 2 Züge" in last_reply(game)) == ((2, 1), True)


def test_a_moderator_sets_the_position_and_nobody_else_does(game):
    assert game.play("anna", f"!position\n{board_after('d')}") == ["answered"]
    assert game.play("mo", "!position") == ["answered"]
    assert game.play("mo", f"!position\n{board_after('ddr')}") == ["position_set"]
    assert (mouse(game), game.play("anna", "!rechts")) == ((3, 2), ["moved"])


def test_a_moderator_clears_up_a_position_that_adoption_left_unclear(refereed, phpbb_site):
    square = BOARD.replace("|S|_|", "|S|o|").replace("02. |_|_|", "02. |o|o|")
    phpbb_site.say("anna", square).date -= timedelta(hours=1)
    game = refereed(phpbb_site, moderators=["mo"])
    game.restart(first_poll="adopt")
    game.round()
    assert "nicht sicher" in last_reply(game)
    red = square.replace("02. |o|", "02. |[color=#FF0000]o[/color]|")
    assert game.play("mo", f"!position\n{red}") == ["position_set"]
    assert (mouse(game), "entgangen" in last_reply(game)) == ((2, 1), False)
