"""What is said about one judgement: notices, then rulings, then answers, and last a repair."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC

from referee.game import Position
from referee.judging import rulings
from referee.judging.judgement import Answer, Checked, Judgement, Remark
from referee.replies import closing, figures, reasons
from referee.replies.blocks import Block
from referee.replies.macros import Wording
from referee.replies.template_facts import TemplateFacts, direction_between
from referee.solving.obstacles import Obstacle
from referee.solving.results import Repair


def passage(wording: Wording, judgement: Judgement, facts: TemplateFacts) -> Iterator[Block]:
    for notice in judgement.public().remarks:
        yield from wording.say(notice, facts)
    for ruling in judgement.rulings:
        yield from _ruling(wording, ruling, replace(facts, thread=ruling.thread))
    for ruling in judgement.rulings:
        # After the board's first step, so that the reason stands next to the repair.
        if isinstance(ruling, rulings.Started) and ruling.unwinnable:
            yield from wording.say("begun_in_vain")
            yield from reasons.assessed(wording, ruling.unwinnable, facts.danger)
    if not facts.running:
        yield from _outlook(wording, judgement, facts)
    for remark in judgement.private().remarks:
        yield from _remark(wording, remark, facts)
    for repair in _repairs(judgement):
        authors = [offer.author for offer in facts.thread.offers if offer.repair == repair]
        author = facts.name_of(authors[-1]) if authors else None
        yield from reasons.repair_offer(wording, repair, author=author, running=facts.running)


def _ruling(wording: Wording, ruling: rulings.Ruling, facts: TemplateFacts) -> Iterator[Block]:
    match ruling:
        case rulings.Answered() | rulings.Ignored():
            pass
        case rulings.Step():
            yield from _step(wording, ruling, facts)
        case rulings.Illegal(objection=objection):
            direction = direction_between(facts.mouse, objection.cell)
            yield from wording.say(objection, facts, direction=direction)
        case rulings.SeveralMoves(directions=directions):
            yield from wording.say(ruling, facts, ways=[way.name.lower() for way in directions])
        case rulings.NotWinner(winner=winner, until=until):
            yield from wording.say(
                ruling, facts, winner=facts.name_of(winner), until=until.astimezone(UTC)
            )
        case rulings.DeadEnd(cell=cell, obstacle=obstacle):
            yield from wording.say(ruling, facts)
            yield from _why(wording, obstacle, facts.game.position.after(cell))
        case rulings.BadBoard(assessment=assessment):
            yield from wording.say(ruling, facts)
            yield from reasons.assessed(wording, assessment, facts.context.rules.danger)
        case rulings.Moderated(players=players):
            yield from wording.say(ruling, facts, players=[*map(facts.name_of, players)])
        case _:
            yield from wording.say(ruling, facts)


def _step(wording: Wording, ruling: rulings.Step, facts: TemplateFacts) -> Iterator[Block]:
    position = facts.game.position
    yield from wording.say(ruling, facts)
    if ruling.slips:
        yield from wording.say("slips", ruling, facts)
    match ruling:
        case rulings.Moved(spoiled=True, obstacle=obstacle):
            yield from wording.say("spoiled")
            yield from _why(wording, obstacle, position)
            yield from wording.say("ways_out")
        case rulings.Lost(obstacle=obstacle) if obstacle and not facts.cat:
            yield from _why(wording, obstacle, position)
        case rulings.Lost() | rulings.Won():
            marked = [facts.mouse, facts.cat] if facts.cat else [facts.mouse]
            yield from wording.say("final_legend")
            yield figures.sketch(position, marked)
    if isinstance(ruling, rulings.Lost):
        step = ruling.last_winnable_step
        cell = None if step is None else position.walk[step]
        yield from wording.say("last_chance", ruling, facts, cell=cell)
    if not facts.running:
        yield from wording.say("summary", facts)


def _why(wording: Wording, obstacle: Obstacle | None, position: Position) -> Iterator[Block]:
    if obstacle:
        yield from reasons.obstructed(wording, obstacle, position)


def _outlook(wording: Wording, judgement: Judgement, facts: TemplateFacts) -> Iterator[Block]:
    """What follows a win or a loss, unless the same post has begun the next game."""
    for ruling in judgement.rulings:
        if isinstance(ruling, rulings.Lost):
            yield from wording.say("after_loss", replayable=ruling.last_winnable_step is not None)
        elif isinstance(ruling, rulings.Won):
            yield from wording.say("after_win", facts)
        if isinstance(ruling, rulings.Lost | rulings.Won):
            yield from closing.page_link(wording, facts)


def _remark(wording: Wording, remark: Remark, facts: TemplateFacts) -> Iterator[Block]:
    match remark:
        case Answer(command):
            yield from wording.say(f"answer_{command}", facts)
        case Checked(assessment):
            yield from wording.say(remark, assessment, facts, valid=not assessment.faults)
            yield from reasons.assessed(wording, assessment, facts.context.rules.danger)
        case _:
            yield from wording.say(remark, facts)


def _repairs(judgement: Judgement) -> list[Repair]:
    assessments = [
        *(r.unwinnable for r in judgement.rulings if isinstance(r, rulings.Started)),
        *(r.assessment for r in judgement.rulings if isinstance(r, rulings.BadBoard)),
        *(r.assessment for r in judgement.remarks if isinstance(r, Checked)),
    ]
    return list(dict.fromkeys(a.repair for a in assessments if a and a.repair))
