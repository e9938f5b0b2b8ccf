"""A ruling stands when its post is edited. This finds the players whom such an edit misleads."""

from referee.game import Cell, Moment
from referee.matching.context import PostContext
from referee.matching.fingerprints import nearest_first
from referee.matching.overlay import overlay_of
from referee.matching.readings import readings_of
from referee.matching.which_game import ComparedBoard, copy_of
from referee.reading.content import PostContent
from referee.reading.doubts import Certainty
from referee.threads.state import ThreadState


def cells_off_the_record(
    edited: PostContent, moment: Moment | None, thread: ThreadState
) -> tuple[Cell, ...]:
    """The steps that a post shows after an edit, and that were never made."""
    game = thread.running_game
    if not game or not moment or not moment.step or not game.has_passed(moment):
        return ()
    before, position = game.position.walk[moment.step - 1], game.position.at_step(moment.step)
    firm = (word for word in edited.words if word.certainty > Certainty.POSSIBLE)
    cells = {before.towards(word.direction) for word in firm} - {position.mouse}
    for typed in nearest_first(edited.boards)[:1]:
        if overlay := overlay_of(typed, position):
            cells |= readings_of(overlay)[0].new
    return tuple(sorted(cells))


def edited_step(board: ComparedBoard | None, context: PostContext) -> int | None:
    """The step whose edited post the board was copied from, or that a word follows at once."""
    game = context.thread.running_game
    if not game or context.post.by_mail:
        return None
    copy = board.copy if board else None
    if board and copy and copy.game is not game:
        copy = copy_of(board.typed, game)
    for post in context.earlier.of_current_game(context.thread):
        cells, moment = post.fingerprint.edited, post.fingerprint.moment
        if not cells or not moment:
            continue
        if copy.reading.new.issuperset(cells) if copy else moment == game.moment:
            return moment.step
    return None


def shows_last_step(content: PostContent, thread: ThreadState) -> bool:
    """Whether a word or a board in the post makes the game's last step."""
    if not thread.game or not thread.game.position.trail:
        return False
    position = thread.game.position
    if any(position.walk[-2].towards(word.direction) == position.mouse for word in content.words):
        return True
    overlays = filter(None, (overlay_of(each, position) for each in nearest_first(content.boards)))
    return any(len(position.trail) in readings_of(each)[0].steps_shown() for each in overlays)
