"""Tells the boards that a player typed into from those that are only quoted."""

from dataclasses import dataclass
from enum import Enum, auto

from referee.game import Game, form
from referee.matching.context import PostContext
from referee.matching.fingerprints import QuoteFingerprint, nearest_first, repeats
from referee.matching.overlay import Overlay, Reading
from referee.matching.red import bold_step, red_steps
from referee.matching.which_game import (
    BoardKind,
    is_of_this_game,
    kind_of,
    likeliest_game,
    typed_cells,
)
from referee.reading.content import Quote, TypedBoard
from referee.threads.history import PostFingerprint


class Ownership(Enum):
    PLAYERS = auto()
    CONTEXT = auto()
    DOUBTFUL = auto()
    """An earlier post showed this step, but the player may have typed it again."""


@dataclass(frozen=True)
class OwnBoards:
    boards: tuple[TypedBoard, ...] = ()
    """The one that counts stands last."""
    doubtful: TypedBoard | None = None


def own_boards(context: PostContext) -> OwnBoards:
    """The unquoted boards, else the quoted one that the player typed into."""
    unquoted = [typed for typed in nearest_first(context.content.boards) if not typed.quote]
    if ours := [typed for typed in unquoted if is_of_this_game(typed, context.thread)]:
        return OwnBoards(tuple(reversed(ours)))
    return typed_into_quote(context)


def typed_into_quote(context: PostContext) -> OwnBoards:
    doubtful = None
    for typed in quoted_boards(context):
        ownership = _ownership(typed, context)
        if ownership is Ownership.PLAYERS:
            return OwnBoards((typed,))
        if ownership is Ownership.DOUBTFUL:
            doubtful = doubtful or typed
    return OwnBoards(doubtful=doubtful)


def quoted_boards(context: PostContext) -> list[TypedBoard]:
    return [typed for typed in nearest_first(context.content.boards) if typed.quote]


def _ownership(typed: TypedBoard, context: PostContext) -> Ownership:
    quote = typed.quote or Quote()
    sources = sources_of(quote, context, of_board=True)
    has_red = any(row.red or row.bold for row in typed.rows)
    if len(sources) == 1 and not has_red and repeats(typed, sources[0]):
        return Ownership.CONTEXT
    game, overlay = likeliest_game(typed, context.thread) or (None, None)
    running = game is context.thread.running_game
    if not game or not overlay or (overlay.faulty_rows and _is_a_variation(typed, context)):
        return _of_new_board(typed, sources, context)
    if _is_mangled_by_quoting(overlay, quote, context):
        return Ownership.CONTEXT
    if all(reading.new for reading in overlay.readings):
        return _by_step(typed, game, sources, context)
    if has_red and running and (ownership := _by_red(overlay.reading, sources, context)):
        return ownership
    # A position on record is the player's only if the quoted post was too early to show it.
    then = sources[0].moment if sources else None
    if then and then.game == game.number and then.step < overlay.reading.steps_shown.start:
        return _by_step(typed, game, sources, context)
    return Ownership.CONTEXT


def _is_a_variation(typed: TypedBoard, context: PostContext) -> bool:
    """Whether a board much like a known one is a new one all the same, as a repair is."""
    return kind_of(typed, context) is BoardKind.NEW and not form.faults(typed.board)


def _of_new_board(
    typed: TypedBoard, sources: list[PostFingerprint], context: PostContext
) -> Ownership:
    """It is the player's if they stepped on it, or if no game runs and no post has shown it."""
    thread, steps = context.thread, len(typed_cells(typed))
    if steps > 2 or not is_of_this_game(typed, thread):
        return Ownership.CONTEXT
    if steps:
        return _by_step(typed, None, sources, context)
    is_offered = any(offer.repair.board == typed.board for offer in thread.offers)
    if thread.running_game or is_offered or context.content.commands:
        return Ownership.CONTEXT
    if form.faults(typed.board) and (sources or typed.quote != Quote()):
        return Ownership.CONTEXT  # Quoting may have worn it past recognition.
    return _by_step(typed, None, sources, context)


def _is_mangled_by_quoting(overlay: Overlay, quote: Quote, context: PostContext) -> bool:
    """Whether deep quoting may have moved an `o`, as each level wraps the rows anew."""
    if not overlay.mendable and not (overlay.is_excerpt and quote.depth == 1):
        return quote.depth > 1 or bool(context.content.words)
    if not overlay.faulty_rows or quote.depth == 1:
        return False
    return len(overlay.position.trail) not in overlay.reading.steps_shown


def _by_step(
    typed: TypedBoard, game: Game | None, sources: list[PostFingerprint], context: PostContext
) -> Ownership:
    """For a quoted board with a step: whether the quoted post had that step already."""
    fingerprint = QuoteFingerprint(typed, game.position if game else None)
    running = game is not None and game is context.thread.running_game
    if sources:
        ownership = _decide({source: fingerprint.is_in(source) for source in sources}, context)
        # A name alone was looked for in this game only.
        if running or context.post.by_mail or ownership is not Ownership.PLAYERS:
            return ownership
    posts = context.earlier_posts if running else context.all_posts()
    seen = any(fingerprint.is_in(post.fingerprint) for post in posts) or _was_undone(typed, context)
    return Ownership.DOUBTFUL if seen else Ownership.PLAYERS


def _by_red(
    reading: Reading, sources: list[PostFingerprint], context: PostContext
) -> Ownership | None:
    """For a quote without a new `o`: whether the player stepped on a mark by colouring it."""
    coloured = red_steps(reading, context) - reading.position.visited
    if not coloured:
        is_all = not context.content.has_chat and reading.position.trail
        return Ownership.PLAYERS if is_all and bold_step(reading, context) else None
    if sources:
        return _decide({source: not coloured.isdisjoint(source.red) for source in sources}, context)
    seen = any(not coloured.isdisjoint(post.fingerprint.red) for post in context.earlier_posts)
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
        return []  # It names where the board began, not the post that has typed into it since.
    if quote.post and (named := context.history.post(quote.post)):
        return [named]
    if sources := _named_or_repeated(quote, context, of_board):
        return sources
    # Beside chat, the answered post may well be another than the quoted one.
    return [context.answered] if context.answered and not context.content.has_chat else []


def _named_or_repeated(quote: Quote, context: PostContext, of_board: bool) -> list[PostFingerprint]:
    if not quote.author and not quote.phrases:
        return []
    name = quote.author.casefold() if quote.author else None
    posts = list(context.all_posts()) if context.thread.replayed_trails else context.earlier_posts
    by_name = [post for post in posts if name == (post.author_name or "").casefold()]
    repeated = [p for p in by_name or posts if quote.phrases.intersection(p.fingerprint.phrases)]
    repeated = [post for post in repeated if post.fingerprint.boards or not of_board]
    answered = [post for post in repeated or by_name if post.id == context.post.reply_to]
    return [post.fingerprint for post in answered or repeated or by_name]


def _was_undone(typed: TypedBoard, context: PostContext) -> bool:
    """Whether the mouse once stood so, which a reply may have shown and no post on record."""
    if not (found := likeliest_game(typed, context.thread)):
        return False
    reading = found[1].reading
    return any(
        reading.typed <= set(trail[: reading.length_shown(trail)])
        for trail in context.thread.abandoned_trails
    )
