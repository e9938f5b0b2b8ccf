"""Puts together what a post's board and its words say about the step."""

from dataclasses import replace

from referee.game import Cell, Game
from referee.game.board import FREE
from referee.matching.board_steps import step_on_board
from referee.matching.context import PostContext
from referee.matching.intended_step import Doubt, IntendedStep
from referee.matching.overlay import overlay_of
from referee.matching.staleness import out_of_sight
from referee.matching.which_game import typed_cells
from referee.reading.content import TypedBoard, Word


def find_step(typed: TypedBoard | None, game: Game, context: PostContext) -> IntendedStep:
    """In a running game. The copy, if there is one, is the player's own and of this game."""
    words = context.content.words
    overlay = overlay_of(typed, game.position) if typed else None
    if not typed or not overlay:
        return out_of_sight(game, context) or _with_words(
            IntendedStep(), words, game.position.mouse
        )
    intended = step_on_board(overlay, game, context)
    if intended.on_board and game.position.visited.issuperset(intended.cells):
        intended = _somebody_was_quicker(typed, game, context) or intended
    return _with_words(intended, words, game.position.mouse) if intended.on_board else intended


def find_first_step(typed: TypedBoard, words: tuple[Word, ...], start: Cell) -> IntendedStep | None:
    """On a new board, where red on a mark counts only if nothing else is red."""
    cells = typed_cells(typed)
    red = [Cell(n, column) for n, row in enumerate(typed.rows, 1) for column in row.red]
    if not cells and len(red) == 1 and start.distance(red[0]) == 1:
        cells = [cell for cell in red if typed.board[cell] != FREE]
    if not cells and not words:
        return None
    intended = _with_words(IntendedStep(tuple(cells), on_board=True), words, start)
    return replace(intended, doubt=Doubt.FIRST_STEP)


def _with_words(intended: IntendedStep, words: tuple[Word, ...], mouse: Cell) -> IntendedStep:
    """A word that agrees with the board, or a bare one with a marked one, is the same step."""
    if not words:
        return intended
    marked = [word.direction for word in words if not word.bare]
    directions = [*(w.direction for w in words if w.bare and w.direction not in marked), *marked]
    spoken = [mouse.towards(direction) for direction in directions]
    agrees = intended.cells == tuple(spoken)
    only_bare = not marked and not agrees
    return replace(
        intended,
        cells=intended.cells if agrees else (*intended.cells, *spoken),
        directions=tuple(directions),
        on_board=bool(intended.cells),
        doubt=Doubt.BARE_WORD if only_bare else intended.doubt,
    )


def _somebody_was_quicker(
    typed: TypedBoard, game: Game, context: PostContext
) -> IntendedStep | None:
    """A board with nothing new may be the same step that another player has just made."""
    if not game.position.trail:
        return None
    before, mouse = game.position.walk[-2:]
    words = () if context.answers else context.content.words
    if typed.quote or any(before.towards(word.direction) == mouse for word in words):
        return IntendedStep(stale=True, seen_step=game.moment.step - 1)
    return None if words else out_of_sight(game, context)
