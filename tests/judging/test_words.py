from dataclasses import replace

import pytest

from referee.game import Direction
from referee.reading.codes import Code
from referee.reading.content import PostContent, Word
from tests.support.games import (
    BOARD,
    INTO_A_DEAD_END,
    INTO_A_TRAP,
    TO_A_CAT,
    playing,
    quoted,
    with_o,
    without_rows,
)


def tapped(moment):
    return PostContent(words=(Word(Direction.RIGHT),), tap=Code("token", moment))


@pytest.mark.parametrize("post", ["!rechts", "!right", "→", "rechts", "Nach rechts!\nGruß, B."])
def test_a_word_is_a_step(post):
    played = playing("R")
    assert played.post("bernd", post) == "moved"
    assert played.mouse == (1, 3)


@pytest.mark.parametrize(
    ("steps", "word", "loss"), [(TO_A_CAT, "runter", "danger"), (INTO_A_TRAP, "hoch", "trapped")]
)
def test_a_bare_word_never_loses_a_game(steps, word, loss):
    played = playing(steps[:-1])
    assert played.post("clara", word) == "refused unconfirmed"
    assert played.post("clara", f"!{word}") == f"lost {loss}"


def test_a_board_confirms_a_bare_word():
    played = playing("DD")
    assert played.post("clara", f"runter\n\n{played.board((4, 1))}") == "lost danger"


def test_a_word_and_a_board_that_agree_are_one_step():
    played = playing("R")
    assert played.post("bernd", f"!runter\n{played.board((2, 2))}") == "moved"
    assert played.game.moment.step == 2


def test_a_word_and_a_board_that_disagree_are_refused():
    played = playing("R")
    assert played.post("bernd", f"!rechts\n{played.board((2, 2))}") == "refused several_moves"
    assert (played.ruling.cells, played.ruling.directions) == (((2, 2),), (Direction.RIGHT,))


@pytest.mark.parametrize("post", ["!rechts\n!runter", "rechts\n!runter"])
def test_two_words_are_two_steps(post):
    assert playing("R").post("bernd", post) == "refused several_moves"


def test_a_bare_word_and_its_command_are_one_step():
    assert playing("R").post("bernd", "rechts\n!rechts") == "moved"


def test_a_word_steps_from_the_players_own_unchanged_board():
    played = playing("R")
    assert played.post("bernd", f"{played.board()}\n!runter") == "moved"


def test_a_board_and_word_that_repeat_the_quicker_players_step_are_stale():
    played = playing("RR")
    assert (
        played.post("clara", f"!rechts\n{played.board()}", after_seconds=9) == "refused stale_board"
    )
    assert played.post("clara", f"!rechts\n{played.board()}", reply_to="p3") == "moved"


def test_a_word_steps_from_the_position_after_the_answered_post():
    played = playing("RR")
    assert played.post("clara", "!runter", reply_to="p2") == "refused stale_board"
    assert played.ruling.seen_step == 1
    assert played.post("clara", "!runter", reply_to=played.last_id) == "moved"


def test_a_word_that_answers_an_earlier_game_is_stale():
    played = playing(TO_A_CAT)
    played.post("clara", "!nochmal")
    assert played.post("dirk", "!rechts", reply_to="p1") == "refused stale_board"


def test_a_tapped_link_says_what_its_writer_saw():
    played = playing("R", by_mail=True, delivers=False)
    seen = played.game.moment
    assert played.post("bernd", tapped(seen)) == "moved"
    assert played.post("clara", tapped(seen)) == "refused stale_board"
    assert played.post("clara", tapped(played.game.moment)) == "moved"


def test_the_answered_post_comes_before_the_link_and_the_link_before_the_quote():
    played = playing("RR", by_mail=True)
    assert played.post("clara", tapped(played.game.moment), reply_to="p2") == "refused stale_board"
    old_quote = played.read(quoted(BOARD)).boards
    assert played.post("clara", replace(tapped(played.game.moment), boards=old_quote)) == "moved"


def test_a_link_goes_stale_when_its_step_is_taken_back_and_made_otherwise():
    played = playing(INTO_A_DEAD_END, by_mail=True)
    seen = played.game.moment
    played.post("clara", "!zurück")
    played.post("clara", "!links")
    assert played.game.moment.step == seen.step
    assert played.post("dirk", tapped(seen)) == "refused stale_board"


def test_else_a_word_steps_from_the_newest_board_that_it_quotes():
    played = playing("RD")
    old = quoted(with_o(BOARD, (1, 2)))
    assert played.post("clara", f"!rechts\n\n{old}") == "refused stale_board"
    both = quoted(f"{played.board()}\n\n{old}")
    assert played.post("clara", f"!rechts\n\n{both}") == "moved"


def test_a_trimmed_quote_does_not_make_a_word_stale():
    played = playing("RRRDD")
    trimmed = quoted(without_rows(played.board(), 3, 4, 5))
    assert played.post("clara", f"!rechts\n\n{trimmed}") == "moved"


def test_a_word_below_a_quote_from_before_going_back_is_stale():
    played = playing(INTO_A_DEAD_END)
    spoiled = quoted(played.board())
    played.post("clara", "!zurück")
    assert played.post("dirk", f"!rechts\n\n{spoiled}") == "refused stale_board"


def test_three_players_who_write_the_same_word_between_two_polls_make_one_step():
    played = playing("R", delivers=False)
    rulings = [
        played.post(player, "!rechts", after_seconds=9) for player in ("bernd", "clara", "dirk")
    ]
    assert rulings == ["moved", "refused stale_board", "refused stale_board"]
    played.reply(played.board())
    assert played.post("clara", "!rechts", after_seconds=1) == "moved"


def test_in_a_forum_a_word_follows_the_word_above_it_after_half_a_minute_and_cannot_lose():
    played = playing("D", delivers=False)
    assert played.post("bernd", "!runter") == "moved"
    assert played.post("clara", "!runter", after_seconds=30) == "refused unconfirmed"
    assert played.post("clara", "!rechts") == "moved"


def test_in_mail_no_waiting_shows_a_step():
    played = playing("D", by_mail=True, delivers=False)
    assert played.post("bernd", "!runter") == "moved"
    assert played.post("clara", "!rechts", after_seconds=600) == "refused stale_board"


def test_an_accepted_board_shows_the_position_without_a_reply():
    played = playing("RR", delivers=False)
    assert played.post("clara", "!rechts", reply_to="unknown") == "moved"


def test_a_word_steps_from_the_board_of_a_saved_reply_that_came_late():
    played = playing("R")
    reply = played.read(played.board())
    assert played.post("bernd", "!rechts") == "moved"
    late = played.reply(reply)
    assert played.post("clara", "!rechts", reply_to=late) == "refused stale_board"
