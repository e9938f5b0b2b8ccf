from typing import get_args

import pytest
from pydantic import TypeAdapter

from referee.game import Board, Cell, Danger, form
from referee.judging import assess
from referee.judging.assessment import Assessment
from referee.reading import read_pasted
from referee.replies import Writer
from referee.solving import Change, Repair, results
from tests.replies.examples import FOUR, OBSTACLES

SOUND = ["S_1_2_3_4_5_Z_x", *["x______________"] * 10]
CAUSES = [*OBSTACLES, results.TooClose(FOUR), results.RowTooLong(3), results.NoRouteFound()]


def problems(rows, language="de", overrides=None):
    """The sentences for the sound board with these rows, by number, in place of its own."""
    lines = (rows.get(number, row) for number, row in enumerate(SOUND, 1))
    (typed,) = read_pasted("".join(f"|{'|'.join(line)}|\n" for line in lines)).boards
    assessment = assess(typed.board, Danger.NONE, with_repair=False, typed=typed.unknown)
    return Writer(language, overrides).problems(assessment)


def test_rows_with_the_same_fault_share_a_sentence():
    assert problems(dict.fromkeys(range(4, 12), "_" * 15)) == [
        "In den Reihen 4 bis 11 fehlt die Katze; in jede Reihe gehört genau ein x."
    ]
    assert problems(dict.fromkeys([2, 3, 4, 7, 8], "x" + "_" * 13), "en") == [
        "Rows 2 to 4, 7 and 8 have 14 cells instead of 15."
    ]


def test_rows_of_many_lengths_share_one_too():
    assert problems({row: "x" + "_" * (8 + row) for row in range(2, 6)}) == [
        "Die Reihen 2 bis 5 sind zu kurz oder zu lang; jede braucht 15 Felder."
    ]


def test_too_few_and_too_many_waypoints_are_told_the_number():
    assert problems({1: "S_1_2_3_______x"}) == [
        "Die Zwischenziele 4 und 5 fehlen; es gibt genau fünf Zwischenziele.",
        "Das Ziel Z fehlt.",
    ]
    assert problems({2: "x___6__________"}, "en") == [
        "There can be no waypoint 6 (row 2, column 5): a board has exactly five, 1 to 5."
    ]


@pytest.mark.parametrize("character", "K#@!?ß🧀")
def test_an_odd_character_is_named(character):
    (sentence,) = problems({2: f"x___{character}__________"})
    assert sentence.startswith(f"„{character}“ (Reihe 2, Spalte 5) kenne ich nicht")


def test_a_character_that_cannot_be_shown_is_only_located():
    assert problems({2: "x___→__________"}, "en") == [
        "I do not recognise the character at row 2, column 5."
    ]


def test_longer_text_in_a_cell_becomes_no_mention():
    faults = (form.UnknownMark(Cell(2, 2), "@bo"),)
    (sentence,) = Writer("de").problems(Assessment(Board(()), faults))
    assert "bo“" in sentence
    assert "@bo" not in sentence


def test_many_odd_characters_take_one_sentence():
    (sentence,) = problems({2: "x_a_b_c________", 3: "x_d_e__________"}, "en")
    assert "(five times, first at row 2, column 3)" in sentence


def test_a_maintainers_sentence_for_one_fault_is_used_for_each(tmp_path):
    (tmp_path / "de").mkdir()
    macro = "{% macro wrong_cat_count(row, cats) %}Miau {{ row }}{% endmacro %}"
    (tmp_path / "de/boards.j2").write_text(macro)
    rows = dict.fromkeys([4, 5], "_" * 15)
    assert problems(rows, overrides=tmp_path) == ["Miau 4", "Miau 5"]


def moved(cause):
    return Repair(Board(()), (Change("1", Cell(1, 4), Cell(2, 6), cause),))


@pytest.mark.parametrize("language", ["de", "en"])
def test_each_cause_adds_a_sentence_of_its_own(language):
    assert set(map(type, CAUSES)) == set(get_args(results.Cause))
    writer = Writer(language)
    (plain,) = writer.changes(moved(None))
    lines = {writer.changes(moved(cause))[0] for cause in CAUSES}
    assert len(lines - {plain}) == len(CAUSES)
    assert all(line.startswith(plain) and line.count(".") == 2 for line in lines)


def test_a_stored_repair_is_worded_with_its_cause_or_without():
    stored = TypeAdapter(Repair)
    for cause in CAUSES:
        loaded = stored.validate_json(stored.dump_json(moved(cause)), extra="forbid")
        assert loaded.changes[0].cause == cause
    released = '{"board":{"rows":[]},"changes":[{"mark":"1","source":[1,4],"target":[2,6]}]}'
    sentence = "Waypoint 1 moves from row 1, column 4 to row 2, column 6."
    assert Writer("en").changes(stored.validate_json(released)) == [sentence]
    assert Writer("en").changes(moved(OBSTACLES[2])) == [
        f"{sentence} Otherwise it would have only one way in."
    ]


def test_many_added_cats_and_removed_marks_are_summed_up():
    added = [Change("x", None, Cell(row, 1)) for row in range(4, 12)]
    removed = [Change("?", Cell(1, column), None) for column in range(1, 6)]
    assert Writer("de").changes(Repair(Board(()), (*added, *removed))) == [
        "Die Reihen 4 bis 11 bekommen je eine Katze.",
        "5 überzählige Zeichen fallen weg.",
    ]
