"""Seeded games on full-size boards, written down in every way that the rules allow."""

import random
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from referee.game import Danger
from referee.reading.content import PostContent, Quote, Row, TypedBoard, Word
from referee.reading.doubts import Doubt
from referee.solving import Difficulty, new_board
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState
from tests.support.played_thread import PlayedThread

PLAYERS = ("anna", "bernd", "clara")
seeded = pytest.mark.parametrize("seed", range(6))


def begin(seed, **options):
    played = PlayedThread(danger=list(Danger)[seed % 3], **options)
    played.post("anna", str(new_board(seed, Difficulty.NORMAL, played.rules.danger)))
    return random.Random(seed), played


def copy_of(board, cells, quote=None):
    rows = board.with_marks(dict.fromkeys(cells, "o")).rows
    return TypedBoard(tuple(Row(marks, number) for number, marks in enumerate(rows, 1)), quote)


def slipped(copy, rng):
    """With a lost or extra cell, a lost cat or a missing row in up to three rows."""
    rows = list(copy.rows)
    for index in sorted(rng.sample(range(len(rows)), rng.randint(1, 3)), reverse=True):
        marks = rows[index].marks
        at = rng.choice([i for i, mark in enumerate(marks) if mark == "_"] or [0])
        faulty = [
            marks[:at] + marks[at + 1 :],
            f"{marks[:at]}_{marks[at:]}",
            marks.replace("x", "_"),
        ]
        if marks := rng.choice([*faulty, None]):
            rows[index] = replace(rows[index], marks=marks)
        else:
            del rows[index]
    if rng.random() < 0.5:
        rows = [replace(row, number=None) for row in rows]
    return TypedBoard(tuple(rows))


def dressed(position, cell, rng):
    board, trail = position.board, position.trail
    digits = [walked for walked in trail if walked not in board.marks]
    word = Word(position.mouse.direction_to(cell), rng.choice([None, Doubt.BARE_WORD]))
    context = copy_of(board, trail, Quote())
    return rng.choice(
        [
            PostContent((copy_of(board, (*trail, cell)),)),
            PostContent((copy_of(board, (*digits, cell)), context)),
            PostContent((copy_of(board, (cell,)),)),
            PostContent((copy_of(board, (*trail, cell), Quote()),), has_chat=True),
            PostContent((copy_of(board, (*trail, cell)),), words=(word,)),
            PostContent((context,), words=(word,)),
        ]
    )


def play_on(played, rng):
    """Yields the position and a winning route's next cell, until the game is over."""
    while game := played.thread.running_game:
        player = rng.choice([player for player in PLAYERS if player != game.last_mover])
        yield player, game.position, played.thread.route[game.moment.step + 1]


@seeded
def test_every_dress_of_a_step_is_that_step_and_a_race_is_always_stale(seed):
    rng, played = begin(seed, by_mail=seed % 2 == 0)
    answered = played.last_id
    for player, position, cell in play_on(played, rng):
        ruled = played.post(player, dressed(position, cell, rng), reply_to=answered)
        assert (ruled, played.mouse) in (("moved", cell), ("won", cell))
        slow, answered = answered, played.last_id
        if ruled == "moved":
            late = dressed(position, rng.choice(position.safe_steps()), rng)
            expected = ("refused stale_board", "ignored" if late.has_chat else None)
            assert played.post("dirk", late, reply_to=slow) in expected
    assert ruled == "won"


@seeded
def test_slips_never_turn_a_safe_step_into_a_loss_or_into_another_step(seed):
    rng, played = begin(seed)
    mended = 0
    for player, position, cell in play_on(played, rng):
        clean, answered = copy_of(position.board, (*position.trail, cell)), played.last_id
        ruled = played.post(player, PostContent((slipped(clean, rng),)), reply_to=answered)
        if ruled.startswith("refused"):
            played.post(player, PostContent((clean,)))
        else:
            mended += 1
        assert played.game.position.trail == (*position.trail, cell)
    assert mended > 0.8 * played.game.moment.step


@seeded
def test_following_with_gaps_finds_the_mouse_or_says_that_it_cannot(seed):
    rng, played = begin(seed)
    board, trail = played.game.position.board, played.thread.route[1:-1]
    follower, found = PlayedThread(danger=played.rules.danger), 0
    seen = [n for n in range(rng.randrange(len(trail) // 2), len(trail)) if rng.random() < 0.7]
    for step in seen:
        follower.follow(PLAYERS[step % 3], PostContent((copy_of(board, trail[: step + 1]),)))
        if not follower.thread.unclear:
            assert follower.mouse == trail[step]
            assert set(follower.game.position.trail) == set(trail[: step + 1])
            found += 1
    assert found > 0.8 * len(seen)


@seeded
def test_all_that_is_stored_survives_json_whatever_is_posted(seed):
    rng, played = begin(seed)
    threads, shown = TypeAdapter(ThreadState), TypeAdapter(PostFingerprint)
    posts = ["!rechts", "!links", "!hoch", "!runter"] * 3 + ["!zurück", "!nochmal", "!undo"]
    for _ in range(60):
        board = played.board(*rng.sample(list(played.game.position.board), rng.randint(0, 3)))
        post = rng.choice([played.post] * 5 + [played.follow])
        post(rng.choice(PLAYERS), rng.choice([*posts, board, board]), moderator=True)
        played.settle()
        assert (
            threads.validate_json(threads.dump_json(played.thread, by_alias=True)) == played.thread
        )
        kept = played.history.post(played.last_id)
        assert shown.validate_json(shown.dump_json(kept)) == kept
        assert len(shown.dump_json(kept)) < 450
