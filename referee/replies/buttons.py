"""The tap-to-move links of a mail: what its reader can do now, each as a mail ready to send."""

from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import quote

from referee.game import BEFORE_ANY_GAME, Direction, Game, Moment, Outcome, Position
from referee.reading.content import Command, Link
from referee.replies.blocks import Alternatives, Anchor, Block, Buttons
from referee.replies.macros import Macros
from referee.replies.template_facts import TapToMove, TemplateFacts
from referee.solving import solve

_DIRECTIONS = (Direction.LEFT, Direction.UP, Direction.DOWN, Direction.RIGHT)


def buttons(macros: Macros, facts: TemplateFacts) -> Iterator[Block]:
    tap, thread = facts.context.tap_to_move, facts.thread
    if not tap or thread.paused or thread.unclear:
        return
    moment = thread.moment or BEFORE_ANY_GAME
    if directions := _directions(facts):
        anchors = tuple(button(macros, tap, moment, each) for each in directions)
        in_words = macros.say("words_to_send", words=[_word(macros, each) for each in directions])
        yield Alternatives((Buttons(macros.label("tap_caption"), anchors),), tuple(in_words))
    if commands := _commands(facts):
        yield Buttons("", tuple(button(macros, tap, moment, each) for each in commands))


def button(macros: Macros, tap: TapToMove, moment: Moment, action: Direction | Command) -> Anchor:
    body = f"{_word(macros, action)}\r\n{Link(tap.thread_token, moment, action)}\r\n"
    url = mailto(tap.address, tap.subject, body)
    if isinstance(action, Command):
        return Anchor(macros.label("command_label", command=action), url)
    return Anchor(macros.label("tap_label", direction=action.name.lower()), url)


def mailto(address: str, subject: str, body: str) -> str:
    query = f"subject={quote(subject, safe='')}&body={quote(body, safe='')}"
    return f"mailto:{quote(address, '@')}?{query}"


def legal_steps(game: Game) -> list[Direction]:
    """In the order of the buttons. Deadly ones are among them, or the cats would be given away."""
    position = game.position
    return [way for way in _DIRECTIONS if not position.objection(position.mouse.towards(way))]


def _word(macros: Macros, action: Direction | Command) -> str:
    if isinstance(action, Command):
        return macros.label("command_word", command=action)
    return macros.label("tap_word", direction=action.name.lower())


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


@lru_cache(maxsize=64)
def _was_winnable(start: Position) -> bool:
    return bool(solve(start).winnable)
