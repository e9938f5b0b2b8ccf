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
    if offered := list(_commands(macros, facts)):
        yield Buttons(
            "", tuple(repeating(macros, label, tap, moment, request) for label, request in offered)
        )


def button(macros: Macros, tap: TapToMove, moment: Moment, direction: Direction) -> Anchor:
    url = _url(tap, moment, [_word(macros, direction)], direction)
    return Anchor(macros.line("tap_label", direction=direction.name.lower()), url)


def repeating(
    macros: Macros, label: str, tap: TapToMove, moment: Moment, request: Request
) -> Anchor:
    """A button that sends the request with a code."""
    lines = lines_of(macros, request)
    lines += str(request.board).splitlines() if request.board else []
    action = next(iter(request.commands), None if request.board else request.direction)
    return Anchor(label, _url(tap, moment, lines, action))


def lines_of(macros: Macros, request: Request) -> list[str]:
    """The request's commands and word, as a player would type them."""
    after = {
        Command.NEW: " ".join(map(macros.typed, filter(None, (request.difficulty, request.size)))),
        Command.SAY: one_line(request.said)[:CHAT_LENGTH],
        Command.NAME: request.name,
        Command.UNDO: request.steps or "",
    }
    lines = [
        f"{macros.line('command_word', command=each)} {after.get(each, '')}".strip()
        for each in request.commands
    ]
    return [*lines, _word(macros, request.direction)] if request.direction else lines


def _url(
    tap: TapToMove, moment: Moment, lines: list[str], action: Direction | Command | None
) -> str:
    name = action.name.lower() if action else None
    code = Code(tap.thread_token, moment, tap.recipient, tap.signature, name)
    return mailto(tap.address, tap.subject, *lines, code)


def mailto(address: str, subject: str, *lines: object) -> str:
    body = "".join(f"{line}\r\n" for line in lines)
    query = f"subject={quote(subject, safe='')}&body={quote(body, safe='')}"
    return f"mailto:{quote(address, '@')}?{query}"


def legal_steps(game: Game) -> list[Direction]:
    """The steps in the order of their buttons. Leaving out deadly ones would give the cats away."""
    position = game.position
    return [way for way in _DIRECTIONS if not position.objection(position.mouse.towards(way))]


def _word(macros: Macros, direction: Direction) -> str:
    return macros.line("tap_word", direction=direction.name.lower())


def _directions(facts: TemplateFacts) -> list[Direction]:
    game = facts.thread.running_game
    is_turn = game and not facts.is_reader(game.last_mover) and not in_dead_end(facts)
    return legal_steps(game) if game and is_turn else []


def _commands(macros: Macros, facts: TemplateFacts) -> Iterator[tuple[str, Request]]:
    """The label and the request of each button besides the directions."""

    def plain(command: Command) -> tuple[str, Request]:
        return macros.line("command_label", command=command), Request(commands=(command,))

    game = facts.thread.game
    if facts.running and not facts.hopeless:
        return
    if in_dead_end(facts):
        yield plain(Command.BACK)
        return
    if game and game.is_lost and facts.is_reader(game.last_mover):
        yield macros.line("take_back_label"), Request(commands=(Command.BACK,))
    if any(facts.is_for(offer.author) for offer in facts.thread.offers):
        yield plain(Command.OK)
    if not game:
        yield macros.line("small_game_label"), Request(commands=(Command.NEW,), size="small")
        return
    if not game.running and game.outcome is not Outcome.WON and was_winnable(game):
        yield plain(Command.AGAIN)
    if not facts.is_winners_time or facts.is_for(game.last_mover):
        yield plain(Command.NEW)


def in_dead_end(facts: TemplateFacts) -> bool:
    """Whether the running game could be won once, and `!back` leads there."""
    return facts.hopeless and was_winnable(facts.game)


def was_winnable(game: Game) -> bool:
    return _is_winnable(game.position.at_step(0))


@lru_cache(maxsize=64)  # Each member's mail would run the solver anew.
def _is_winnable(start: Position) -> bool:
    return bool(solve(start).winnable)
