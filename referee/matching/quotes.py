"""Tells a quoted board that the player has typed into from one that is only quoted."""

from enum import Enum, auto

from referee.game import form
from referee.matching.context import PostContext
from referee.matching.fingerprints import QuoteFingerprint, repeats
from referee.matching.readings import Reading
from referee.matching.red import bold_step, red_steps
from referee.matching.which_game import (
    BoardCopy,
    BoardKind,
    ComparedBoard,
    looks_like_a_board,
    typed_cells,
)
from referee.reading.content import Quote, Row, TypedBoard
from referee.threads.history import PostFingerprint


class Ownership(Enum):
    PLAYERS = auto()
    CONTEXT = auto()
    DOUBTFUL = auto()
    """An earlier post showed this step, but the player may have typed it again."""


def ownership_of(board: ComparedBoard, context: PostContext) -> Ownership:
    """Whose a quoted board is: the player's, if it has a step that the quoted post didn't show.

    the quoted post    the quote
    |S|o|_|x|          > |S|o|_|x|     context
    |S|o|_|x|          > |S|o|o|x|     the player's
    unknown            > |S|o|o|x|     doubtful, if any earlier post showed this step
    """
    typed, copy = board.typed, board.copy
    quote = typed.quote or Quote()
    sources = sources_of(quote, context, of_board=True)
    has_red = any(row.red or row.bold for row in typed.rows)
    if len(sources) == 1 and not has_red and repeats(typed, sources[0]):
        return Ownership.CONTEXT
    if not copy or (copy.overlay.faulty_rows and _is_a_variation(board)):
        return _of_new_board(board, sources, context)
    if _is_mangled_by_quoting(copy, quote, context):
        return Ownership.CONTEXT
    if all(reading.new for reading in copy.readings):
        return _by_step(board, copy, sources, context)
    running = copy.game is context.thread.running_game
    if has_red and running and (ownership := _by_red(copy.reading, sources, context)):
        return ownership
    # A position on record is the player's only if the quoted post was too early to show it.
    then = sources[0].moment if sources else None
    if then and then.game == copy.game.number and then.step < copy.reading.steps_shown().start:
        return _by_step(board, copy, sources, context)
    return Ownership.CONTEXT


def _is_a_variation(board: ComparedBoard) -> bool:
    """Whether a board much like a known one is a new one all the same, as a repair is."""
    return board.kind is BoardKind.NEW and not form.faults(board.typed.board)


def _of_new_board(
    board: ComparedBoard, sources: list[PostFingerprint], context: PostContext
) -> Ownership:
    """A new board is the player's if they stepped on it, or if no game runs and it is unseen."""
    thread, typed = context.thread, board.typed
    steps = len(typed_cells(typed))
    if steps > 2 or not (board.copy or looks_like_a_board(typed)):
        return Ownership.CONTEXT
    if steps:
        return _by_step(board, None, sources, context)
    is_offered = any(offer.repair.board == typed.board for offer in thread.offers)
    if thread.running_game or is_offered or context.content.commands:
        return Ownership.CONTEXT
    may_be_worn = sources or typed.quote != Quote()
    if form.faults(typed.board) and may_be_worn and not _showed_empty_board(sources, context):
        return Ownership.CONTEXT  # Quoting may have worn it past recognition.
    return _by_step(board, None, sources, context)


def _showed_empty_board(sources: list[PostFingerprint], context: PostContext) -> bool:
    """Whether the quoted post is the one that gave the winner a board to fill in."""
    game = context.thread.game
    empty = game and TypedBoard(tuple(map(Row, game.position.board.emptied().rows)))
    return bool(empty and sources and repeats(empty, sources[0]))


def _is_mangled_by_quoting(copy: BoardCopy, quote: Quote, context: PostContext) -> bool:
    """Whether deep quoting may have moved an `o`, as each level wraps the rows anew."""
    overlay = copy.overlay
    if not overlay.mendable and not (overlay.is_excerpt and quote.depth == 1):
        return quote.depth > 1 or bool(context.content.words)
    if not overlay.faulty_rows or quote.depth == 1:
        return False
    return len(overlay.position.trail) not in copy.reading.steps_shown()


def _by_step(
    board: ComparedBoard,
    copy: BoardCopy | None,
    sources: list[PostFingerprint],
    context: PostContext,
) -> Ownership:
    """Whose a quoted board with a step is: context, if the quoted post had that step already.

    `copy` is None for a board that is taken as a new one.
    """
    thread, typed = context.thread, board.typed
    fingerprint = (
        QuoteFingerprint(typed, copy.overlay, copy.readings) if copy else QuoteFingerprint(typed)
    )
    running = copy is not None and copy.game is thread.running_game
    if sources:
        ownership = _decide({source: fingerprint.is_in(source) for source in sources}, context)
        # A name alone was looked for in this game only.
        if running or context.post.by_mail or ownership is not Ownership.PLAYERS:
            return ownership
    posts = (
        context.earlier.of_current_game(thread) if running else context.earlier.of_all_games(thread)
    )
    seen = any(fingerprint.is_in(post.fingerprint) for post in posts) or _was_undone(board, context)
    return Ownership.DOUBTFUL if seen else Ownership.PLAYERS


def _by_red(
    reading: Reading, sources: list[PostFingerprint], context: PostContext
) -> Ownership | None:
    """Whose a quoted board without a new `o` is, if colour steps on a mark in it. Else None."""
    coloured = red_steps(reading, context) - reading.position.visited
    if not coloured:
        is_all = not context.content.has_chat and reading.position.trail
        return Ownership.PLAYERS if is_all and bold_step(reading, context) else None
    if sources:
        return _decide({source: not coloured.isdisjoint(source.red) for source in sources}, context)
    posts = context.earlier.of_current_game(context.thread)
    seen = any(not coloured.isdisjoint(post.fingerprint.red) for post in posts)
    return Ownership.DOUBTFUL if seen else Ownership.PLAYERS


def _decide(showed_it: dict[PostFingerprint, bool], context: PostContext) -> Ownership:
    """Whose the step is, given which sources showed it. One author may have posted both."""
    if not any(showed_it.values()):
        return Ownership.PLAYERS
    now = context.thread.moment
    rival = any(source.moment == now and not showed for source, showed in showed_it.items())
    return Ownership.DOUBTFUL if rival else Ownership.CONTEXT


def sources_of(quote: Quote, context: PostContext, *, of_board: bool) -> list[PostFingerprint]:
    """The posts that may be the quoted one, newest first. Empty if that can't be told."""
    if context.post.by_mail:
        return [context.answered] if context.answered else []
    if quote.depth > 1:
        # An inner quote names where the board began, not the post that has typed into it since.
        return []
    if quote.post and (named := context.earlier.named(quote.post)):
        return [named]
    if sources := _named_or_repeated(quote, context, of_board):
        return sources
    # Beside chat, the answered post may well be another than the quoted one.
    return [context.answered] if context.answered and not context.content.has_chat else []


def _named_or_repeated(quote: Quote, context: PostContext, of_board: bool) -> list[PostFingerprint]:
    """The posts whose author the quote names, or whose lines it repeats."""
    if not quote.author and not quote.phrases:
        return []
    name = quote.author.casefold() if quote.author else None
    thread, earlier = context.thread, context.earlier
    is_replay = bool(thread.replayed_trails)
    posts = list(earlier.of_all_games(thread)) if is_replay else earlier.of_current_game(thread)
    by_name = [post for post in posts if name == (post.author_name or "").casefold()]
    repeated = [p for p in by_name or posts if quote.phrases.intersection(p.fingerprint.phrases)]
    repeated = [post for post in repeated if post.fingerprint.boards or not of_board]
    answered = [post for post in repeated or by_name if post.id == context.post.reply_to]
    return [post.fingerprint for post in answered or repeated or by_name]


def _was_undone(board: ComparedBoard, context: PostContext) -> bool:
    """Whether the mouse once stood so, which a reply may have shown and no post on record."""
    if not board.copy:
        return False
    reading = board.copy.reading
    return any(
        reading.typed <= set(trail[: reading.length_shown(trail)])
        for trail in context.thread.abandoned_trails
    )
