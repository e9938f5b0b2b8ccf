from collections import Counter
from itertools import combinations
from random import Random

from referee.game import Cell, Danger, Position
from referee.solving import explain
from referee.solving.results import (
    CrossingLegs,
    DeadlyStop,
    Leg,
    NarrowPassage,
    SingleWayIn,
    Stop,
    WalledOff,
)
from tests.solving import oracle
from tests.support.boards import game_from


def reason(drawing, danger=Danger.NONE):
    return explain(game_from(drawing, danger).position)


def names(legs):
    return [leg.source.mark + leg.target.mark for leg in legs]


def test_a_winnable_board_needs_no_reason():
    assert reason("|S|_|1|_|Z|") is None


def test_a_waypoint_beside_a_danger_is_named_with_its_cat():
    assert reason("|S|_|1|x|_|Z|", Danger.AROUND) == DeadlyStop(Stop("1", Cell(1, 3)), Cell(1, 4))


def test_a_wall_holds_only_the_cells_that_part_the_two_ends():
    assert reason("""
        |S|_|_|x|_|_|_|_|_|
        |_|x|_|_|x|_|_|x|_|
        |_|_|_|x|_|_|_|_|Z|
    """) == WalledOff(
        Leg(Stop("S", Cell(1, 1)), Stop("Z", Cell(3, 9))), (Cell(1, 4), Cell(2, 5), Cell(3, 4))
    )


def test_in_mid_game_the_first_leg_begins_at_the_mouse():
    obstacle = reason("""
        |Z|S|_|
        |_|o|_|
        |_|o|o|
    """)
    assert obstacle.leg.source == Stop("o", Cell(3, 3))


def test_a_waypoint_needs_a_way_in_and_another_out():
    assert reason("""
        |S|_|_|Z|
        |x|_|_|_|
        |1|_|_|_|
    """) == SingleWayIn(Stop("1", Cell(3, 1)), Cell(3, 2))


def test_three_legs_do_not_fit_through_two_cells():
    obstacle = reason("""
        |_|_|_|x|_|_|_|
        |S|_|_|_|_|1|_|
        |_|_|_|x|_|_|_|
        |_|2|_|_|_|_|_|
        |_|_|_|x|_|_|Z|
    """)
    assert len(obstacle.cells) == 2
    assert names(obstacle.legs) == ["S1", "12", "2Z"]


def test_of_legs_that_cross_only_those_that_must_are_named():
    obstacle = reason("""
        |_|_|_|S|_|_|_|
        |_|_|_|_|_|_|_|
        |2|_|_|_|_|_|3|
        |_|_|_|_|_|_|_|
        |_|_|_|1|_|_|Z|
    """)
    assert isinstance(obstacle, CrossingLegs)
    assert names(obstacle.legs) == ["S1", "23"]


def is_true(obstacle, position):
    free, legs = oracle.free_cells(position), oracle.legs_of(position)
    named = [(leg.source.cell, leg.target.cell) for leg in getattr(obstacle, "legs", ())]
    assert len(set(named) & set(legs)) == len(named)
    match obstacle:
        case DeadlyStop(stop, cat):
            ahead = stop.cell in (position.mouse, *position.stops_ahead)
            return ahead and cat in position.board.cats and stop.cell in position.danger.zone(cat)
        case WalledOff((source, target), wall):
            return (
                (source.cell, target.cell) in legs
                and free.isdisjoint(wall)
                and not oracle.joined(source.cell, target.cell, set(position.board) - set(wall))
            )
        case SingleWayIn(stop, way):
            ends = {end for leg in legs if stop.cell in leg for end in leg}
            return len(ends) == 3 and (free | ends).intersection(stop.cell.neighbours()) == {way}
        case NarrowPassage(cells, _):
            need = not any(oracle.joined(*leg, free.difference(cells)) for leg in named)
            return need and free.issuperset(cells) and len(named) > len(cells)
        case CrossingLegs():
            fewer = combinations(legs, len(named) - 1)
            return not oracle.can_walk(named, free) and all(oracle.can_walk(f, free) for f in fewer)


def test_every_reason_on_a_small_board_is_true():
    random, kinds = Random(1), Counter()
    for _ in range(800):
        position = oracle.small_position(random)
        obstacle = explain(position)
        assert is_true(obstacle, position) if obstacle else oracle.winnable(position), position
        kinds[type(obstacle)] += 1
    assert len(kinds) == 6
    assert min(kinds.values()) >= 10


def test_every_reason_on_a_usual_board_that_can_be_checked_at_a_glance_is_true():
    random, checked = Random(2), 0
    for _ in range(80):
        position = Position(oracle.drawn_board(random, Danger.AROUND))
        if isinstance(obstacle := explain(position), WalledOff | SingleWayIn | NarrowPassage):
            assert is_true(obstacle, position), position
            checked += 1
    assert checked > 40
