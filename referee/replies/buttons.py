"""The tap-to-move links of a mail: what its reader can do now, each as a mail ready to send."""

from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import quote

from referee.commands import Command
from referee.game import BEFORE_ANY_GAME, Direction, Game, Moment, Outcome, Position
from referee.names import CHAT_LENGTH, one_line
from referee.reading.codes import Code
from referee.replies.blocks import Alternatives, Anchor, Block, Buttons
from referee.replies.macros import Macros
from referee.replies.template_facts import TapToMove, TemplateFacts
from referee.solving import solve
from referee.threads.state import Request

_DIRECTIONS = (Direction.LEFT, Direction.UP, Direction.DOWN, Direction.RIGHT)


def buttons(macros: Macros, facts: TemplateFacts) -> Iterator[Block]:
    tap, thread = facts.context.tap_to_move, facts.thread
    if not tap or thread.paused or thread.unclear:
        return
    moment = thread.moment or BEFORE_ANY_GAME
    if directions := _directions(facts):
        anchors = tuple(button(macros, tap, moment, each) for each in directions)
        in_words = macros.say("words_to_send", words=[_word(macros, each) for each in directions])
        yield Alternatives((Buttons(macros.line("tap_caption"), anchors),), tuple(in_words))
    anchors = tuple(button(macros, tap, moment, each) for each in _commands(facts))
    if _may_take_back_loss(facts):
        label = macros.line("take_back_label")
        anchors = (button(macros, tap, moment, Command.BACK)._replace(label=label), *anchors)
    if anchors:
        yield Buttons("", anchors)


def button(macros: Macros, tap: TapToMove, moment: Moment, action: Direction | Command) -> Anchor:
    url = _url(tap, moment, [_word(macros, action)], action)
    if isinstance(action, Command):
        return Anchor(macros.line("command_label", command=action), url)
    return Anchor(macros.line("tap_label", direction=action.name.lower()), url)


def repeating(
    macros: Macros, label: str, tap: TapToMove, moment: Moment, request: Request, said: str = ""
) -> Anchor:
    """A button that sends the request again, this time with a code."""
    lines = lines_of(macros, request, one_line(said)[:CHAT_LENGTH])
    lines += str(request.board).splitlines() if request.board else []
    action = next(iter(request.commands), None if request.board else request.direction)
    return Anchor(macros.line(label), _url(tap, moment, lines, action))


def lines_of(macros: Macros, request: Request, said: str = "") -> list[str]:
    """The request's commands and word, as a player would type them."""
    options = " ".join(map(macros.typed, filter(None, (request.difficulty, request.size))))
    after = {Command.NEW: options, Command.SAY: said, Command.UNDO: request.steps or ""}
    lines = [f"!{macros.typed(each)} {after.get(each, '')}".strip() for each in request.commands]
    return [*lines, _word(macros, request.direction)] if request.direction else lines


def _url(
    tap: TapToMove, moment: Moment, lines: list[str], action: Direction | Command | None
) -> str:
    name = action.name.lower() if action else None
    code = Code(tap.thread_token, moment, tap.recipient, tap.signature, name)
    return mailto(tap.address, tap.subject, "".join(f"{line}\r\n" for line in (*lines, code)))


def mailto(address: str, subject: str, body: str) -> str:
    query = f"subject={quote(subject, safe='')}&body={quote(body, safe='')}"
    return f"mailto:{quote(address, '@')}?{query}"


def legal_steps(game: Game) -> list[Direction]:
    """The steps in the order of their buttons. Leaving out deadly ones would give the cats away."""
    position = game.position
    return [way for way in _DIRECTIONS if not position.objection(position.mouse.towards(way))]


def _word(macros: Macros, action: Direction | Command) -> str:
    if isinstance(action, Command):
        return macros.line("command_word", command=action)
    return macros.line("tap_word", direction=action.name.lower())


def _directions(facts: TemplateFacts) -> list[Direction]:
    game = facts.thread.running_game
    return legal_steps(game) if game and not facts.is_reader(game.last_mover) else []


def _commands(facts: TemplateFacts) -> list[Command]:
    thread, context = facts.thread, facts.context
    if facts.running and not facts.hopeless:
        return []
    commands = []
    is_on_list = not context.reader or context.reader.is_list
    if any(is_on_list or facts.is_reader(offer.author) for offer in thread.offers):
        commands.append(Command.OK)
    if not (game := thread.game):
        return [*commands, Command.NEW]
    if game.outcome is not Outcome.WON and _was_winnable(game.position.at_step(0)):
        commands.append(Command.BACK if game.running else Command.AGAIN)
    until = thread.winner_until(context.rules)
    is_winners_time = until and (not context.now or context.now < until)
    if not is_winners_time or is_on_list or facts.is_reader(game.last_mover):
        commands.append(Command.NEW)
    return commands


def _may_take_back_loss(facts: TemplateFacts) -> bool:
    game = facts.thread.game
    return bool(game and game.is_lost and facts.is_reader(game.last_mover))


@lru_cache(maxsize=64)  # After a loss, each member's mail would run the solver anew.
def _was_winnable(start: Position) -> bool:
    return bool(solve(start).winnable)
