"""What is said about one judgement."""

from collections.abc import Iterator
from dataclasses import replace

from referee.game import Position
from referee.judging import rulings
from referee.judging.judgement import (
    Answer,
    Checked,
    Hopeless,
    Judgement,
    Remark,
    ShortHelp,
    Welcome,
)
from referee.reading.content import Command
from referee.reading.doubts import Doubt
from referee.replies import reasons
from referee.replies.blocks import Anchor, Block
from referee.replies.macros import Macros
from referee.replies.pictures import Picture
from referee.replies.template_facts import TemplateFacts, direction_between
from referee.solving.results import Obstacle, Repair

_NO_LINE_TO_SEND = (Doubt.FIRST_STEP, Doubt.QUOTED_BOARD)


def passage(
    macros: Macros, judgement: Judgement, facts: TemplateFacts, post_url: str | None
) -> Iterator[Block]:
    for notice in judgement.public().remarks:
        yield from _remark(macros, notice, facts)
    for ruling in judgement.rulings:
        if not isinstance(ruling, rulings.Answered | rulings.Ignored):
            yield from _ruling(macros, ruling, replace(facts, thread=ruling.thread))
    is_refusal = any(isinstance(ruling, rulings.Refusal) for ruling in judgement.rulings)
    if is_refusal and post_url and post_url.startswith(("https://", "http://")):
        yield Anchor(macros.line("post_label", facts), post_url)
    for ruling in judgement.rulings:
        # After the board's first step, so that the reason stands next to the repair.
        if isinstance(ruling, rulings.Started) and ruling.unwinnable:
            yield from macros.say("begun_in_vain")
            yield from reasons.assessed(
                macros, ruling.unwinnable, facts.context, facts.game.position
            )
    if not facts.running:
        yield from _outlook(macros, judgement, facts)
    for remark in judgement.private().remarks:
        yield from _remark(macros, remark, facts)
    for repair in repairs_in(judgement):
        yield from reasons.repair_in_words(macros, repair, facts.author_of(repair))
        yield from reasons.repair_to_copy(macros, repair, facts)


def _hopeless(macros: Macros, notice: Hopeless, facts: TemplateFacts) -> Iterator[Block]:
    yield from macros.say(notice, facts)
    if notice.unwinnable:
        yield from reasons.assessed(macros, notice.unwinnable, facts.context, facts.game.position)
    else:
        yield from _why(macros, notice.obstacle, facts.game.position, facts)
        yield from macros.say("ways_out")


def _ruling(macros: Macros, ruling: rulings.Ruling, facts: TemplateFacts) -> Iterator[Block]:
    match ruling:
        case rulings.Step():
            yield from _step(macros, ruling, facts)
        case rulings.Illegal(objection=objection):
            direction = direction_between(facts.mouse, objection.cell)
            yield from macros.say(objection, facts, direction=direction)
        case rulings.SeveralMoves(directions=directions):
            yield from macros.say(ruling, facts, ways=[way.name.lower() for way in directions])
        case rulings.Unconfirmed(doubt=doubt, cell=cell) if doubt not in _NO_LINE_TO_SEND:
            yield from macros.say(ruling, facts)
            yield from macros.say("line_to_send", direction=direction_between(facts.mouse, cell))
        case rulings.NotWinner(winner=winner, until=until):
            yield from macros.say(
                ruling,
                facts,
                winner=facts.name_of(winner),
                until=until.astimezone(facts.context.timezone),
            )
        case rulings.DeadEnd(cell=cell, obstacle=obstacle):
            yield from macros.say(ruling, facts)
            yield from _why(macros, obstacle, facts.game.position.after(cell), facts)
        case rulings.BadBoard(assessment=assessment):
            yield from macros.say(ruling, facts)
            yield from reasons.assessed(macros, assessment, facts.context)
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
            yield from _why(macros, obstacle, position, facts)
            yield from macros.say("ways_out")
        case rulings.Lost(obstacle=obstacle) if obstacle and not facts.cat:
            yield from _why(macros, obstacle, position, facts)
        case rulings.Lost() | rulings.Won():
            picture = Picture.of(position, [facts.cat] if facts.cat else [])
            yield from reasons.pictured(macros, picture, facts.context, macros.fill("final_legend"))
    if isinstance(ruling, rulings.Lost):
        step = ruling.last_winnable_step
        cell = None if step is None else position.walk[step]
        yield from macros.say("last_chance", ruling, facts, cell=cell)
    if not facts.running:
        yield from macros.say("summary", facts)


def _why(
    macros: Macros, obstacle: Obstacle | None, position: Position, facts: TemplateFacts
) -> Iterator[Block]:
    if obstacle:
        yield from reasons.obstructed(macros, obstacle, position, facts.context)


def _outlook(macros: Macros, judgement: Judgement, facts: TemplateFacts) -> Iterator[Block]:
    """What follows a win or a loss, unless the same post has begun the next game."""
    for ruling in judgement.rulings:
        if isinstance(ruling, rulings.Lost):
            yield from macros.say("after_loss", replayable=ruling.last_winnable_step is not None)
        elif isinstance(ruling, rulings.Won):
            yield from macros.say("after_win", facts)


def _remark(macros: Macros, remark: Remark, facts: TemplateFacts) -> Iterator[Block]:
    match remark:
        case Answer(command):
            yield from macros.say(f"answer_{command}", facts)
        case Hopeless():
            yield from _hopeless(macros, remark, facts)
        case Checked(assessment):
            yield from macros.say(remark, assessment, facts, valid=not assessment.faults)
            yield from reasons.assessed(macros, assessment, facts.context)
        case _:
            yield from macros.say(remark, facts)
    shortest = facts.context.shortest_post
    if remark in (Answer(Command.HELP), ShortHelp(), Welcome()) and shortest > len("!hoch"):
        yield from macros.say("padding", shortest=shortest)


def repairs_in(judgement: Judgement) -> list[Repair]:
    assessments = [
        *(r.unwinnable for r in judgement.rulings if isinstance(r, rulings.Started)),
        *(r.assessment for r in judgement.rulings if isinstance(r, rulings.BadBoard)),
        *(r.unwinnable for r in judgement.remarks if isinstance(r, Hopeless)),
        *(r.assessment for r in judgement.remarks if isinstance(r, Checked)),
    ]
    return list(dict.fromkeys(a.repair for a in assessments if a and a.repair))
