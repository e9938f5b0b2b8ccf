"""Random games, played once in clean text and once through every kind of editor and program."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

import pytest

from referee.game import Cell, Danger, Position
from referee.solving import new_board, solve
from referee.solving.results import Difficulty
from tests.reading.posts import directions, read_bodies
from tests.support import manglings
from tests.support.manglings import drawn, mangled, red
from tests.support.manglings_programs import COLOURLESS, FORUMS, MAIL
from tests.support.played_thread import TO_ALL, PlayedThread

PLAYERS = ["anna", "bernd", "clara"]
WORDS = {"RIGHT": "rechts", "LEFT": "links", "UP": "hoch", "DOWN": "runter"}
CHAT = ["Rechts wird es eng | oder?", "Ich würde ja !links sagen.", "Grüße", "1) gut 2) besser"]


@dataclass(frozen=True)
class Turn:
    player: str
    seen: Position
    cells: tuple[Cell, ...]
    """Where the player writes a new `o`; nowhere for chat."""
    is_fine: bool = False


@cache
def winning_route(seed):
    position = Position(new_board(seed, Difficulty.EASY, Danger.AROUND))
    return position, solve(position).route[1:]


def turns(position, route, rng):
    """The route, with chat and with posts that must be refused."""
    for step, cell in enumerate(route):
        player, last = PLAYERS[step % 3], PLAYERS[(step - 1) % 3]
        if step and rng.random() < 0.2:
            diagonal = Cell(position.mouse.row + 1, position.mouse.column + 1)
            slips = [Turn(player, position, ()), Turn(last, position, (cell,))]
            slips += [Turn(player, position, route[step : step + 2])] * (step + 1 < len(route))
            slips += [Turn(player, position, (diagonal,))] * is_free(diagonal, position)
            yield rng.choice(slips)
        yield Turn(player, position, (cell,), is_fine=True)
        position = position.after(cell)


def is_free(cell, position):
    return cell in position.board and position.board[cell] == "_" and cell not in position.visited


def rows_of(position, marks=None):
    return position.board.with_marks(dict.fromkeys(position.trail, "o") | (marks or {})).rows


def clean(turn):
    rows = rows_of(turn.seen, dict.fromkeys(turn.cells, "o"))
    return "\n".join(drawn(rows)) if turn.cells else "Spannend!"


def dressed(turn, program, rng):
    """As a board above, below or inside the quote, or as a word."""
    seen, chat = drawn(rows_of(turn.seen)), rng.sample(CHAT, rng.randrange(2))
    if not turn.cells:
        return program(CHAT[:2], mangled(rows_of(turn.seen), rng), [])
    if turn.is_fine and rng.random() < 0.15:
        word = WORDS[turn.seen.mouse.direction_to(turn.cells[0]).name]
        return program([rng.choice([word, f"!{word}"]), *chat], seen, [])
    marks = dict.fromkeys(turn.cells, rng.choice(["o", red("o")]) if turn.is_fine else "o")
    if turn.is_fine and program not in COLOURLESS and not is_free(turn.cells[0], turn.seen):
        marks = {cell: rng.choice(["o", red(turn.seen.board[cell])]) for cell in turn.cells}
    lines = mangled(rows_of(turn.seen, marks), rng, renders=program.__name__.startswith("rendered"))
    places = [([*chat, "", *lines], seen, []), ([], seen, [*lines, "", *chat])]
    return program(*rng.choice(places + [(chat, lines, [])] * turn.is_fine))


def opened(position, **options):
    played = PlayedThread(**options)
    assert played.post("dirk", str(position)) == "started"
    return played


@pytest.mark.parametrize("seed", range(12))
def test_a_mangled_game_gets_the_rulings_of_the_clean_one(seed):
    rng, by_mail = Random(seed), seed % 3 > 0
    position, route = winning_route(seed % 4)
    plain, mangling = (opened(position, by_mail=by_mail) for _ in range(2))
    for turn in turns(position, route, rng):
        program = rng.choice(MAIL if by_mail else FORUMS)
        bodies = dressed(turn, program, rng)
        answered = [played.reply(str(turn.seen)) for played in (plain, mangling)]

        expected = plain.post(turn.player, clean(turn), reply_to=answered[0], recipients=TO_ALL)
        proposal = read_bodies(*bodies)
        if not by_mail:
            proposal = naming(answered[1], proposal)
        ruling = mangling.post(turn.player, proposal, reply_to=answered[1], recipients=TO_ALL)

        assert (ruling, mangling.mouse) == (expected, plain.mouse), bodies[-1].content
    assert ruling == "won"


def naming(post_id, proposal):
    """As if each quote linked to its post, as a forum's button makes it do."""
    boards = (replace(c, quote=c.quote and replace(c.quote, post=post_id)) for c in proposal.boards)
    return replace(proposal, boards=tuple(boards))


@pytest.mark.parametrize("seed", range(8))
def test_no_mangling_turns_a_safe_step_into_a_loss(seed):
    """Here they are piled up without regard to whether anybody could still read the result."""
    rng = Random(seed)
    position, route = winning_route(seed % 4)
    played = opened(position, by_mail=True)
    for step, cell in enumerate(route):
        before = played.thread
        for _ in range(2):
            lines = drawn(rows_of(position, {cell: red("o")}))
            for mangling in rng.sample(manglings.ALL, rng.randint(1, 5)):
                lines = mangling(lines, rng)
            bodies = rng.choice(MAIL + FORUMS)(lines, drawn(rows_of(position)), [])

            ruling = played.post(PLAYERS[step % 3], read_bodies(*bodies))

            assert "lost" not in ruling, bodies[-1].content
            assert ruling != "ignored", bodies[-1].content
            assert played.mouse in (position.mouse, cell), bodies[-1].content
            played.thread = before
        position = position.after(cell)
        played.post(PLAYERS[step % 3], str(position))


@pytest.mark.parametrize("program", MAIL + FORUMS)
@pytest.mark.parametrize("below", [False, True])
def test_only_the_players_own_word_is_a_step(program, below):
    quote = ["!links", *drawn(["S_x1", "x23_", "45xZ"]), "→"]
    above, under = ([], ["Rechts!"]) if below else (["Rechts!"], [])

    proposal = read_bodies(*program(above, quote, under))

    assert directions(proposal) == ["right"]
    assert not proposal.has_chat
    assert not proposal.commands
    assert [copy.quote.depth for copy in proposal.boards] == [1]
