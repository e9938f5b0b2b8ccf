from dataclasses import replace

import pytest

from referee.judging import judge
from referee.matching.context import PlayerPost
from referee.posts import Markup
from referee.reading.content import PostContent, Quote
from tests.support.games import (
    BOARD,
    INTO_A_DEAD_END,
    OTHER_BOARD,
    TO_A_CAT,
    UNWINNABLE_BOARD,
    playing,
    quoted,
    reddened,
    unnumbered,
    walk,
    with_o,
    with_rows,
    without_rows,
)
from tests.support.played_thread import PlayedThread

anywhere = pytest.mark.parametrize(
    "options", [{"by_mail": True}, {"by_mail": False}], ids=["mail", "forum"]
)


def forum_quote(played, author, source, text, before=""):
    return played.post(
        author, f"{before}\n[quote={source}]\n{text}\n[/quote]", markup=Markup.BBCODE
    )


@anywhere
@pytest.mark.parametrize("reply_to", ["p2", None])
@pytest.mark.parametrize("depth", [1, 2, 5])
def test_a_step_typed_into_a_quote_is_the_players_own(options, reply_to, depth):
    played = playing("R", **options)
    post = played.board((2, 2))
    for _ in range(depth):
        post = quoted(post)
    assert played.post("bernd", f"Bitte sehr.\n\n{post}", reply_to=reply_to) == "moved"


@anywhere
@pytest.mark.parametrize("reply_to", ["p3", None])
def test_a_chain_of_quotes_is_context(options, reply_to):
    played = playing("R", **options)
    chain = f"{played.board((1, 3))}\n\n{quoted(played.board())}"
    played.post("bernd", chain)
    assert played.post("clara", f"Gut!\n\n{quoted(chain)}", reply_to=reply_to) == "ignored"


def test_an_unquoted_board_comes_before_a_quoted_one():
    played = playing("R")
    assert (
        played.post("bernd", f"{played.board((2, 2))}\n\n{quoted(played.board((1, 3)))}") == "moved"
    )
    assert played.mouse == (2, 2)


@anywhere
@pytest.mark.parametrize(
    "mangle",
    [
        str,
        unnumbered,
        lambda board: without_rows(board, 4, 5, 6, 7),
        lambda board: without_rows(board, 7),
        lambda board: with_rows(board, "01. |S|o|o|_|_|_|_|_|_|_|x|"),
    ],
)
def test_a_quoted_refused_post_is_context_however_it_was_trimmed(options, mangle):
    played = playing("R", **options)
    refused = played.board((1, 3))
    assert played.post("anna", refused) == "refused out_of_turn"
    post = f"Du warst schon!\n\n{quoted(mangle(refused))}"
    assert played.post("bernd", post, reply_to="p3") == "ignored"


def test_in_mail_the_answered_post_tells_whose_step_a_quote_holds():
    played = playing("R", by_mail=True)
    step = played.board((1, 3))
    played.post("anna", step)
    assert played.post("bernd", quoted(step), reply_to="p3") == "ignored"
    assert played.post("bernd", quoted(step), reply_to="p2") == "moved"


def test_in_mail_what_the_answered_post_quoted_is_context_too():
    played = playing("R", by_mail=True)
    played.post("anna", played.board((1, 3)))
    scolding = f"Nicht zweimal!\n\n{quoted(played.board((1, 3)))}"
    played.post("bernd", scolding, reply_to="p3")
    assert played.post("clara", quoted(scolding), reply_to="p4") == "ignored"


def test_typing_the_quicker_players_step_into_a_quote_is_stale():
    played = playing("RR", by_mail=True)
    assert played.post("clara", quoted(played.board()), reply_to="p2") == "refused stale_board"
    played = playing("RR")
    assert forum_quote(played, "clara", "anna", played.board()) == "refused stale_board"


def test_typing_into_an_older_board_of_the_chain_is_stale():
    played = playing("RR", by_mail=True)
    post = quoted(f"{played.board()}\n\n{quoted(with_o(BOARD, (1, 2), (2, 2)))}")
    assert played.post("clara", post, reply_to="p3") == "refused stale_board"


def test_a_step_typed_into_a_heavily_trimmed_quote_is_not_passed_over():
    played = playing("R", by_mail=True)
    post = quoted(without_rows(played.board((2, 2)), 4, 5, 6, 7))
    assert played.post("bernd", post, reply_to="p2") == "moved"


def test_in_a_forum_the_name_tells_whose_step_a_quote_holds():
    played = playing("R")
    step = played.board((1, 3))
    assert played.post("clara", f"!runter\n{step}") == "refused several_moves"
    assert forum_quote(played, "bernd", "clara", step) == "ignored"
    assert forum_quote(played, "dirk", "Anna", step) == "moved"


def test_so_does_the_id_of_the_post():
    played = playing("R")
    step = played.board((1, 3))
    played.post("anna", step)
    (copy,) = played.read(step).boards
    for source, ruling in (("p3", "ignored"), ("p2", "moved")):
        quote = replace(copy, quote=Quote(post=source, author="anna"))
        assert played.post("bernd", PostContent((quote,))) == ruling


def test_so_does_the_text_that_it_repeats():
    played = playing()
    played.post("anna", f"Ich fange an.\n{played.board((1, 2))}")
    step = played.board((1, 3))
    played.post("anna", f"Und gleich weiter.\n{step}")
    assert played.post("bernd", quoted(f"Und gleich weiter.\n{step}")) == "ignored"
    assert played.post("bernd", quoted(f"Ich fange an.\n{step}")) == "moved"


def test_a_nested_quote_that_its_quoter_typed_into_is_context():
    played = playing("R")
    typed = f"[quote=anna]\n{played.board((1, 3))}\n[/quote]"
    assert played.post("bernd", typed, markup=Markup.BBCODE) == "moved"
    assert forum_quote(played, "clara", "bernd", typed, before="Mutig.") == "ignored"


@anywhere
def test_a_quote_that_cannot_be_told_asks_for_an_unquoted_board_if_it_stands_alone(options):
    played = playing("R", **options)
    step = played.board((1, 3))
    played.post("anna", step)
    assert played.post("bernd", quoted(step)) == "refused unconfirmed"
    assert played.post("bernd", f"Sieh an.\n\n{quoted(step)}") == "ignored"
    assert played.post("bernd", f"!stand\n\n{quoted(step)}") == "answered"
    assert played.post("anna", quoted(step)) == "ignored"


def test_a_name_is_not_enough_where_its_bearer_posted_both_boards():
    played = playing("R")
    played.post("anna", played.board((1, 3)))
    assert forum_quote(played, "bernd", "anna", played.board((1, 3))) == "refused unconfirmed"


def test_a_quoted_step_that_is_illegal_anyway_is_context():
    played = playing("R")
    played.post("bernd", played.board((2, 3)))
    assert played.post("clara", quoted(played.board((2, 3)))) == "ignored"


def test_a_waypoint_coloured_in_a_quote_is_a_step():
    played = playing("RRD")
    assert forum_quote(played, "clara", "anna", reddened(played.board(), (3, 3))) == "moved"
    assert forum_quote(played, "dirk", "clara", reddened(BOARD, (3, 3)), "Gut.") == "ignored"


def test_a_waypoint_coloured_in_a_quoted_refused_post_is_context():
    played = playing("RRD")
    red = reddened(played.board(), (3, 3))
    played.post("anna", red, markup=Markup.BBCODE)
    assert forum_quote(played, "bernd", "anna", red, before="Nicht zweimal.") == "ignored"


@anywhere
def test_quoted_boards_of_finished_games_are_context(options):
    played = playing(TO_A_CAT, **options)
    lost, late = played.board(), played.board((4, 2))
    played.post("clara", late)
    assert played.post("dirk", f"Schade.\n\n{quoted(lost)}") == "ignored"
    played.post("dirk", OTHER_BOARD)
    walk(played, "RR")
    assert played.post("dirk", quoted(lost)) == "ignored"
    assert played.post("dirk", quoted(late)) == "ignored"


def test_a_quote_of_the_lost_game_makes_no_step_in_its_replay():
    played = playing(TO_A_CAT)
    played.post("clara", "!nochmal")
    walk(played, "D")
    second_step = with_o(BOARD, (2, 1), (3, 1))
    assert forum_quote(played, "dirk", "bernd", second_step, before="Damals...") == "ignored"
    assert forum_quote(played, "dirk", "clara", second_step, before="Diesmal:") == "moved"


def test_a_quoted_reply_from_before_going_back_does_not_make_its_step_again():
    played = playing(INTO_A_DEAD_END[:-1], by_mail=True)
    played.post("clara", "!runter")
    spoiled = quoted(played.board())
    played.post("dirk", "!zurück")
    assert played.post("dirk", f"Das war knapp.\n\n{spoiled}", reply_to="unknown") == "ignored"


@anywhere
def test_a_quoted_repair_is_context_until_a_first_step_is_typed_into_it(options):
    played = PlayedThread(**options)
    played.post("anna", UNWINNABLE_BOARD)
    repair = str(played.thread.offer.repair.board)
    reply = played.reply(repair)
    assert played.post("bernd", f"Sieht gut aus.\n\n{quoted(repair)}", reply_to=reply) == "ignored"
    assert played.post("anna", quoted(with_o(repair, (1, 2))), reply_to=reply) == "started, moved"


@anywhere
def test_a_quoted_refused_board_with_its_first_step_starts_nothing(options):
    played = playing("R", **options)
    other = with_o(OTHER_BOARD, (1, 2))
    assert played.post("clara", other) == "refused game_running"
    assert played.post("dirk", f"Zu früh.\n\n{quoted(other)}", reply_to="p3") == "ignored"


@anywhere
def test_the_first_step_may_be_typed_into_the_repair_of_a_running_game(options):
    played = playing(board=with_o(UNWINNABLE_BOARD, (1, 2)), **options)
    repair = str(played.thread.offer.repair.board)
    reply = played.reply(f"{repair}\n\n{played.board()}")
    untouched = quoted(f"{repair}\n\n{played.board()}")
    assert played.post("bernd", f"Aha.\n\n{untouched}", reply_to=reply) == "ignored"
    typed = quoted(f"{with_o(repair, (1, 2))}\n\n{played.board()}")
    assert played.post("anna", typed, reply_to=reply) == "started, moved"


def test_an_old_board_that_deep_quoting_has_garbled_does_not_spoil_a_word():
    played = playing("RDRR", by_mail=True)
    garbled = with_rows(with_o(BOARD, (1, 2)), "02. |o|_|_|_|_|_|_|_|_|x|_|_|")
    post = "!rechts\n\n" + quoted(f"{played.board()}\n\n{quoted(garbled)}")
    assert played.post("clara", post, reply_to="p5") == "moved"


@pytest.mark.parametrize(("answered", "ruling"), [("p2", "refused unconfirmed"), ("p3", "ignored")])
def test_a_word_in_a_quote_is_asked_back_unless_the_answered_mail_had_it(answered, ruling):
    played = playing("R", by_mail=True)
    played.post("anna", "!rechts")
    assert played.post("bernd", quoted(f"{played.board()}\n!rechts"), reply_to=answered) == ruling


def test_an_edited_post_is_not_taken_for_a_quote_of_itself():
    played = playing("R")
    step = quoted(played.board((1, 3)))
    assert played.post("bernd", f"!runter\n\n{step}") == "refused several_moves"
    edited = PlayerPost(played.last_id, "bernd", played.now, played.read(step))
    assert judge(played.thread, edited, played.history, played.rules).thread.moment.step == 2


@pytest.mark.parametrize(
    ("heading", "reply_to"), [("Am 01.03.26 um 11:00 schrieb Anna:", None), ("", "p2")]
)
def test_the_same_step_typed_into_a_forums_plain_quote_is_stale(heading, reply_to):
    played = playing("RR")
    post = f"{heading}\n{quoted(played.board())}"
    assert played.post("clara", post, reply_to=reply_to) == "refused stale_board"


def test_chat_about_a_refused_step_is_no_step_whichever_post_it_answers():
    played = playing("R")
    refused = played.board((1, 3))
    assert played.post("anna", refused) == "refused out_of_turn"
    assert played.post("clara", f"{quoted(refused)}\nNicht zweimal!", reply_to="p2") == "ignored"


def test_a_word_below_a_quote_is_stale_once_the_mouse_has_gone_on_to_a_waypoint():
    played = playing("RRD")
    post = f"{quoted(played.board())}\n!runter"
    assert played.post("bernd", post) == "moved"
    assert played.post("clara", post) == "refused stale_board"


def test_a_word_steps_from_a_quoted_waypoint_that_is_red():
    played = playing("RRD")
    board = reddened(played.board(), (3, 3))
    assert played.post("bernd", board, markup=Markup.BBCODE) == "moved"
    assert forum_quote(played, "clara", "bernd", board, before="!runter") == "moved"
