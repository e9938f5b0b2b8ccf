"""What a reply says: a passage for each judgement, then how things stand, and last the board."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC
from urllib.parse import quote

from referee.game import Direction, Moment, Position
from referee.judging import rulings
from referee.judging.judgement import Answer, Checked, Judgement, Remark
from referee.reading.content import Link
from referee.replies import figures, reasons
from referee.replies.blocks import Anchor, Block, Buttons
from referee.replies.macros import Macros
from referee.replies.template_facts import TapToMove, TemplateFacts, direction_between
from referee.solving.results import Obstacle, Repair

_BUTTONS = (Direction.LEFT, Direction.UP, Direction.DOWN, Direction.RIGHT)


def passage(macros: Macros, judgement: Judgement, facts: TemplateFacts) -> Iterator[Block]:
    for notice in judgement.public().remarks:
        yield from macros.say(notice, facts)
    for ruling in judgement.rulings:
        yield from _ruling(macros, ruling, replace(facts, thread=ruling.thread))
    for ruling in judgement.rulings:
        # After the board's first step, so that the reason stands next to the repair.
        if isinstance(ruling, rulings.Started) and ruling.unwinnable:
            yield from macros.say("begun_in_vain")
            yield from reasons.assessed(macros, ruling.unwinnable, facts.danger)
    if not facts.running:
        yield from _outlook(macros, judgement, facts)
    for remark in judgement.private().remarks:
        yield from _remark(macros, remark, facts)
    for repair in _repairs(judgement):
        authors = [offer.author for offer in facts.thread.offers if offer.repair == repair]
        author = facts.name_of(authors[-1]) if authors else None
        yield from reasons.repair_offer(macros, repair, author=author, running=facts.running)


def _ruling(macros: Macros, ruling: rulings.Ruling, facts: TemplateFacts) -> Iterator[Block]:
    match ruling:
        case rulings.Answered() | rulings.Ignored():
            pass
        case rulings.Step():
            yield from _step(macros, ruling, facts)
        case rulings.Illegal(objection=objection):
            direction = direction_between(facts.mouse, objection.cell)
            yield from macros.say(objection, facts, direction=direction)
        case rulings.SeveralMoves(directions=directions):
            yield from macros.say(ruling, facts, ways=[way.name.lower() for way in directions])
        case rulings.NotWinner(winner=winner, until=until):
            yield from macros.say(
                ruling, facts, winner=facts.name_of(winner), until=until.astimezone(UTC)
            )
        case rulings.DeadEnd(cell=cell, obstacle=obstacle):
            yield from macros.say(ruling, facts)
            yield from _why(macros, obstacle, facts.game.position.after(cell))
        case rulings.BadBoard(assessment=assessment):
            yield from macros.say(ruling, facts)
            yield from reasons.assessed(macros, assessment, facts.context.rules.danger)
        case rulings.Moderated(players=players):
            yield from macros.say(ruling, facts, players=[*map(facts.name_of, players)])
        case _:
            yield from macros.say(ruling, facts)


def _step(macros: Macros, ruling: rulings.Step, facts: TemplateFacts) -> Iterator[Block]:
    position = facts.game.position
    yield from macros.say(ruling, facts)
    if ruling.slips:
        yield from macros.say("slips", ruling, facts)
    match ruling:
        case rulings.Moved(spoiled=True, obstacle=obstacle):
            yield from macros.say("spoiled")
            yield from _why(macros, obstacle, position)
            yield from macros.say("ways_out")
        case rulings.Lost(obstacle=obstacle) if obstacle and not facts.cat:
            yield from _why(macros, obstacle, position)
        case rulings.Lost() | rulings.Won():
            marked = [facts.mouse, facts.cat] if facts.cat else [facts.mouse]
            yield from macros.say("final_legend")
            yield figures.sketch(position, marked)
    if isinstance(ruling, rulings.Lost):
        step = ruling.last_winnable_step
        cell = None if step is None else position.walk[step]
        yield from macros.say("last_chance", ruling, facts, cell=cell)
    if not facts.running:
        yield from macros.say("summary", facts)


def _why(macros: Macros, obstacle: Obstacle | None, position: Position) -> Iterator[Block]:
    if obstacle:
        yield from reasons.obstructed(macros, obstacle, position)


def _outlook(macros: Macros, judgement: Judgement, facts: TemplateFacts) -> Iterator[Block]:
    """What follows a win or a loss, unless the same post has begun the next game."""
    for ruling in judgement.rulings:
        if isinstance(ruling, rulings.Lost):
            yield from macros.say("after_loss", replayable=ruling.last_winnable_step is not None)
        elif isinstance(ruling, rulings.Won):
            yield from macros.say("after_win", facts)
        if isinstance(ruling, rulings.Lost | rulings.Won):
            yield from page_link(macros, facts)


def _remark(macros: Macros, remark: Remark, facts: TemplateFacts) -> Iterator[Block]:
    match remark:
        case Answer(command):
            yield from macros.say(f"answer_{command}", facts)
        case Checked(assessment):
            yield from macros.say(remark, assessment, facts, valid=not assessment.faults)
            yield from reasons.assessed(macros, assessment, facts.context.rules.danger)
        case _:
            yield from macros.say(remark, facts)


def _repairs(judgement: Judgement) -> list[Repair]:
    assessments = [
        *(r.unwinnable for r in judgement.rulings if isinstance(r, rulings.Started)),
        *(r.assessment for r in judgement.rulings if isinstance(r, rulings.BadBoard)),
        *(r.assessment for r in judgement.remarks if isinstance(r, Checked)),
    ]
    return list(dict.fromkeys(a.repair for a in assessments if a and a.repair))


def state(macros: Macros, facts: TemplateFacts) -> Iterator[Block]:
    thread, tap = facts.thread, facts.context.tap_to_move
    if thread.paused:
        yield from macros.say("paused")
    elif facts.running and not thread.unclear:
        yield from macros.say("state", facts)
        if tap:
            anchors = (_button(macros, way, tap, facts.game.moment) for way in _BUTTONS)
            yield Buttons(macros.label("tap_caption"), tuple(anchors))
    if facts.running:
        yield from page_link(macros, facts)


def page_link(macros: Macros, facts: TemplateFacts) -> Iterator[Block]:
    if facts.context.page:
        yield Anchor(macros.label("page_label"), facts.context.page)


def running_board(macros: Macros, facts: TemplateFacts) -> Iterator[Block]:
    if facts.running and not facts.unclear:
        yield from macros.say("board_caption", facts)
        yield figures.board(facts.game.position)


def offered_repair(macros: Macros, facts: TemplateFacts) -> list[Block]:
    if facts.running or not (offer := facts.thread.offer):
        return []
    author = facts.name_of(offer.author)
    return reasons.repair_offer(macros, offer.repair, author=author, running=False)


def _button(macros: Macros, direction: Direction, tap: TapToMove, moment: Moment) -> Anchor:
    way = direction.name.lower()
    body = f"{macros.label('tap_word', direction=way)}\r\n{Link(tap.thread_token, moment)}\r\n"
    query = f"subject={quote(tap.subject, safe='')}&body={quote(body, safe='')}"
    return Anchor(
        macros.label("tap_label", direction=way), f"mailto:{quote(tap.address, '@')}?{query}"
    )
