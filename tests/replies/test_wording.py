"""What a reply says."""

import re
from dataclasses import replace

import pytest

from referee.commands import Command
from referee.game import Board, Cell, Game, Position
from referee.judging import judgement, rulings
from referee.judging.judgement import Judgement
from referee.posts import Markup
from referee.replies import Score, Writer
from referee.replies.template_facts import Reader
from referee.threads.state import DeadEndPolicy, Rules, ThreadState
from tests.replies.examples import (
    BEGUN_IN_VAIN,
    EXAMPLES,
    FORUM,
    FRESH,
    MAIL,
    NO_FORM,
    OBSTACLES,
    OFFERED,
    REPAIR,
    RUNNING,
    SCORES,
    WON,
    played,
    remarked,
    ruled,
    text,
)
from tests.support.boards import game_from


def test_a_plain_step_in_a_forum_is_one_line_and_the_board():
    game = game_from("""
        |S|o|_|1|_|x|
        |x|_|2|3|4|5|
        |_|_|_|x|_|Z|
    """)
    judgement = ruled(rulings.Moved, ThreadState(game.step("bernd", Cell(1, 3))))
    assert text(judgement, "de", FORUM, "Bernd") == (
        "Zug 2: Bernd zieht nach rechts auf Reihe 1, Spalte 3.\n\n"
        "  01. |S|o|O|1|_|x|\n"
        "  02. |x|_|2|3|4|5|\n"
        "  03. |_|_|_|x|_|Z|\n"
    )


@pytest.mark.parametrize(
    ("example", "facts"),
    [
        (
            "moved to a waypoint",
            ["Waypoint 1 is done", "rows 2 and 7", "waypoint 2 (row 1, column 9)"],
        ),
        ("won", ["25 steps", "Anna (9 steps), Bernd (8 steps) and Clara (8 steps)", "3 days"]),
        ("caught", ["cat at row 3, column 3", "4 steps, 1 of 5", "Until this step", "!again"]),
        ("lost in a dead end", ["after step 2 (row 1, column 3)"]),
        ("spoiled", ["from 2 to 3 would have to cross the way from 4 to 5", "!back"]),
        ("stale", ["Anna was quicker", "at step 4"]),
        ("jump", ["leads to row 2, column 8", "mouse is at row 1, column 5"]),
        ("off board", ["Going up from row 1, column 5"]),
        ("order", ["waypoint 4 (row 1, column 6)", "waypoint 2 comes first"]),
        ("cell and word", ["row 1, column 6", "go down"]),
        ("not winner", ["Clara won", "2026-03-04 at 10:07 UTC"]),
        ("answer board after a win", ["was won", "For 3 days after the win, that is up to Anna"]),
        ("uneven", ["Only free cells"]),
        ("started in vain", ["cannot be won", "Anna can accept this suggestion"]),
    ],
)
def test_a_reply_names_the_facts(example, facts):
    said = text(EXAMPLES[example])
    assert [fact for fact in facts if fact not in said] == []


def test_a_board_that_could_never_be_won_is_not_offered_for_a_replay():
    assert "!again" not in text(EXAMPLES["trapped"])


def test_a_win_with_the_next_board_in_the_same_post_does_not_ask_for_one():
    second = ThreadState(replace(FRESH.game, number=2))
    said = text(Judgement(second, (rulings.Won(WON), rulings.Started(second))))
    assert said.index("That was game 1") < said.index("Game 2 begins")
    assert "What next" not in said


def test_the_end_of_the_winners_time_is_told_before_the_referees_own_board():
    started = rulings.Started(FRESH, rulings.BoardSource.REFEREE)
    said = text(Judgement(FRESH, (started,), (judgement.WinnersTimeOver(),)), name=None)
    assert said.index("is over") < said.index("I drew the board")
    assert "anybody may post" not in said


def test_several_passages_share_one_state_and_one_board():
    writer = Writer("en")
    steps = [(played("r"), "Anna"), (played("rr"), "Bernd")]
    passages = [writer.passage(ruled(rulings.Moved, t), n, MAIL, Markup) for t, n in steps]
    (body,) = writer.reply(passages, played("rr"), MAIL, [Markup.TEXT])
    assert body.content.index("Step 1: Anna") < body.content.index("Step 2: Bernd")
    assert body.content.count("01. |") == body.content.count("Anybody but Bernd") == 1


def test_a_dead_end_is_not_told_where_the_maintainer_chose_to_ignore_it():
    asked = remarked(replace(RUNNING, winnable=False), judgement.Answer(Command.BOARD))
    assert "cannot be won" in text(asked)
    ignoring = replace(MAIL, rules=Rules(dead_end=DeadEndPolicy.IGNORE))
    assert "cannot be won" not in text(asked, context=ignoring)


def test_the_rules_name_the_danger_that_is_played():
    asked = remarked(ThreadState(), judgement.Answer(Command.RULES))
    assert "the four" in text(asked, context=replace(MAIL, rules=Rules(danger="beside")))


def test_the_leaderboard_gives_the_best_ten_without_noughts():
    scores = (*SCORES, *(Score(f"Guest {n}", 0, 1, 0, 0) for n in range(3, 20)))
    said = text(EXAMPLES["answer scores"], context=replace(MAIL, scores=scores))
    assert "No. 1: Clara (2 wins, 41 steps, 1 board)\n" in said
    assert "Guest 10" in said
    assert "Guest 11" not in said


def test_an_adopted_game_with_a_jump_and_no_goal_can_be_told():
    game = Game(Position(Board(("S__1", "x_")), trail=(Cell(1, 4),)), movers=(None,))
    said = text(ruled(rulings.Moved, ThreadState(game)))
    assert "moves to row 1, column 4" in said
    assert said.endswith("  01. |S|_|_|O|\n  02. |x|_|\n")


def test_no_board_is_shown_while_the_position_is_unclear():
    assert "|" not in text(EXAMPLES["joined unclear"])


def test_an_invitation_holds_no_name_but_the_inviters():
    for body in Writer("en").invitation("Clara", "Friday game", RUNNING, MAIL):
        assert "Clara invites you" in body.content
        assert "Friday game" in body.content
        assert "01. |S|o|o|o|" in body.content
        assert "Anna" not in body.content


def test_an_invitation_shows_nobody_elses_repair():
    assert all("|" not in b.content for b in Writer("de").invitation("Clara", "", OFFERED, MAIL))


def test_the_sentences_for_other_commands_are_plain_lines():
    writer = Writer("de")
    assert writer.why(OBSTACLES[2]).startswith("Zwischenziel 1 (Reihe 1, Spalte 4) hat nur einen")
    assert writer.changes(REPAIR) == [
        "Zwischenziel 5 rückt von Reihe 9, Spalte 9 nach Reihe 9, Spalte 13."
    ]
    assert "Reihe 4 hat 11 Felder statt 9." in writer.problems(NO_FORM)


def test_an_invitation_warns_of_a_board_that_cannot_be_won():
    for body in Writer("en").invitation("Clara", "", BEGUN_IN_VAIN, MAIL):
        assert "cannot be won" in body.content
        assert MAIL.page in body.content


@pytest.mark.parametrize("language", ["de", "en"])
def test_no_single_direction_is_given_as_an_example(language):
    for name, example in EXAMPLES.items():
        words = set(
            re.findall(
                r"!(left|right|up|down|links|rechts|hoch|runter)\b", text(example, language, FORUM)
            )
        )
        assert len(words) in (0, 4) or name.startswith(("unconfirmed", "did you mean")), name


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("example", EXAMPLES)
def test_a_mail_names_its_reader_only_to_address_them(example, language):
    writer, judged = Writer(language), EXAMPLES[example]
    context = replace(MAIL, reader=Reader("anna"))
    passage = writer.passage(judged, "Anna", context, Markup, author="anna")
    (body,) = writer.reply([passage], judged.thread, context, [Markup.TEXT])
    if not example.startswith("moderated"):
        assert "Anna" not in re.sub(r"(, |H[ae]llo )Anna[.,!?]", "", body.content)
