"""Compares a post with the record. The judge's rules read the result, a `ComparedPost`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from referee.matching.context import PostContext
from referee.matching.fingerprints import nearest_first
from referee.matching.quotes import Ownership, ownership_of, sources_of
from referee.matching.which_game import (
    BoardKind,
    ComparedBoard,
    compare_board,
    is_of_this_game,
    looks_like_a_board,
)
from referee.reading.content import PostContent, QuotedWord, TypedBoard, Word
from referee.reading.doubts import Certainty, Doubt
from referee.reading.quotes.phrases import KEPT_PHRASES
from referee.threads.state import ThreadState


@dataclass(frozen=True)
class ComparedPost(PostContext):
    """A post, the record, and what the post's boards are in this state of the thread."""

    own: ComparedBoard | None
    """The board that counts: the last unquoted one, else a quoted one that was typed into."""
    above: tuple[TypedBoard, ...]
    """The player's unquoted boards above `own`, the nearest first. Only a win makes them count."""
    quoted: tuple[ComparedBoard, ...]
    """The quoted boards, the nearest first. Beside an unquoted board, see `quoted_boards`."""
    doubtful: ComparedBoard | None
    """Without `own`: a quoted board that may or may not be the player's."""


def compare(context: PostContext) -> ComparedPost:
    """Lays the post's boards over the thread's games, and finds the player's own among them."""
    unquoted = [typed for typed in nearest_first(context.content.boards) if not typed.quote]
    own, above = _last_unquoted(unquoted, context)
    if own:
        return ComparedPost(**vars(context), own=own, above=above, quoted=(), doubtful=None)
    quoted = _compare_quoted(context)
    own, doubtful = _typed_into(quoted, context)
    return ComparedPost(**vars(context), own=own, above=(), quoted=quoted, doubtful=doubtful)


def compare_anew(compared: ComparedPost, thread: ThreadState) -> ComparedPost:
    """Compares the post again, if a ruling on an earlier part of it has changed the thread."""
    return compared if thread is compared.thread else compare(compared.on(thread))


def understood_as(compared: ComparedPost, content: PostContent) -> ComparedPost:
    """The post with other words or commands, or with the board that its yes stands for."""
    changed = replace(compared, post=replace(compared.post, content=content))
    if content.boards != compared.content.boards:
        return compare(changed.on(changed.thread))
    if not compared.quoted:
        return changed
    # Whose a quoted board is depends on the words and commands beside it.
    own, doubtful = _typed_into(changed.quoted, changed)
    return replace(changed, own=own, doubtful=doubtful)


def quoted_boards(compared: ComparedPost) -> tuple[ComparedBoard, ...]:
    """The quoted boards, even beside an unquoted one, where `compare` leaves them alone."""
    return compared.quoted or _compare_quoted(compared)


def running_board_above(compared: ComparedPost) -> ComparedBoard | None:
    """The player's nearest board of the running game besides `own`. A winner's post has one."""
    for typed in compared.above:
        if (board := compare_board(typed, compared)).kind is BoardKind.RUNNING:
            return board
    quoted, _ = _typed_into(quoted_boards(compared), compared)
    return quoted if quoted and quoted.kind is BoardKind.RUNNING else None


def _last_unquoted(
    grids: list[TypedBoard], context: PostContext
) -> tuple[ComparedBoard | None, tuple[TypedBoard, ...]]:
    """The first of these grids that is a board of this game, and the further ones."""
    for index, typed in enumerate(grids):
        board = compare_board(typed, context)
        if board.copy or looks_like_a_board(typed):
            rest = grids[index + 1 :]
            return board, tuple(each for each in rest if is_of_this_game(each, context.thread))
    return None, ()


def _compare_quoted(context: PostContext) -> tuple[ComparedBoard, ...]:
    boards = nearest_first(context.content.boards)
    return tuple(compare_board(typed, context) for typed in boards if typed.quote)


def _typed_into(
    quoted: Sequence[ComparedBoard], context: PostContext
) -> tuple[ComparedBoard | None, ComparedBoard | None]:
    """The nearest quoted board that is the player's, or else the nearest that may be."""
    doubtful = None
    for board in quoted:
        ownership = ownership_of(board, context)
        if ownership is Ownership.PLAYERS:
            return board, None
        if ownership is Ownership.DOUBTFUL:
            doubtful = doubtful or board
    return None, doubtful


def with_meant_words(compared: ComparedPost) -> ComparedPost:
    """The post with its certain and likely words, or else with the step that it may mean.

    Beside a board or a command, and before the thread's first game, a possible step is chat.
    """
    content = compared.content
    words = tuple(word for word in content.words if word.certainty > Certainty.POSSIBLE)
    if not words and not content.commands and not compared.own and compared.thread.game:
        words = tuple(islice(_possible_words(compared), 1))
    if words == content.words:
        return compared
    return understood_as(compared, replace(content, words=words))


def _possible_words(context: PostContext) -> Iterator[Word]:
    """The steps that the text may mean: a mentioned way, a named cell, a word in a quote."""
    content, game = context.content, context.thread.running_game
    yield from filter(None, (*content.words, content.subject_word))
    if not game:
        return
    mouse = game.position.mouse
    cell = content.named_cell or next(iter(game.position.board.find(content.named_stop)), None)
    if cell and mouse.distance(cell) == 1:
        yield Word(mouse.direction_to(cell), Doubt.MENTIONED)
    for word in content.quoted_words:
        if _is_new_in_quote(word, context):
            yield Word(word.direction, Doubt.QUOTED_WORD)


def _is_new_in_quote(word: QuotedWord, context: PostContext) -> bool:
    """Whether the quoted post is known not to have had the word."""
    sources = sources_of(word.quote, context, of_board=False)
    if context.post.by_mail:
        if not sources or sources[0].quoted is None:
            return False
    elif context.content.chat:
        return False
    else:
        # Some older post has each word, and nobody quotes that one without saying anything.
        sources = [source for source in sources if source.moment == context.thread.moment]
    return not any(
        len(source.phrases) >= KEPT_PHRASES
        or word.phrase in (*source.phrases, *(source.quoted or ()))
        for source in sources
    )
