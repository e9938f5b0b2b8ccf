"""What a reply says about one judgement."""

from collections.abc import Iterator
from dataclasses import replace

from referee.commands import Command
from referee.game import BEFORE_ANY_GAME, Position
from referee.judging import rulings
from referee.judging.judgement import (
    Answer,
    Checked,
    DidYouMean,
    Hopeless,
    Judgement,
    NotInvited,
    Remark,
    Reminder,
    ShortHelp,
    StoppedByOther,
    Unproven,
    WantsOut,
    Welcome,
)
from referee.names import safe_text
from referee.reading.doubts import Certainty, certainty
from referee.replies import buttons, reasons
from referee.replies.blocks import (
    Anchor,
    Block,
    Buttons,
    typed_figure,
)
from referee.replies.macros import Macros
from referee.replies.pictures import Picture
from referee.replies.template_facts import TemplateFacts, direction_between
from referee.solving.results import Obstacle, Repair
from referee.threads.state import ABANDONED_AFTER, Request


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
        yield from reasons.repair_in_words(macros, repair, facts)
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
        case rulings.Refusal():
            yield from _refusal(macros, ruling, facts)
        case rulings.Started(source=rulings.BoardSource.REPAIR) if facts.step:
            yield from macros.say("steps_kept", facts)
        case rulings.Moderated(by_opener=True):
            yield from macros.say("ended_by_opener", facts)
        case rulings.Moderated(players=players, steps=steps):
            topic = "undone_steps" if steps > 1 else "moderated"
            yield from macros.say(topic, ruling, facts, players=[*map(facts.name_of, players)])
        case _:
            yield from macros.say(ruling, facts)


def _refusal(macros: Macros, ruling: rulings.Refusal, facts: TemplateFacts) -> Iterator[Block]:
    match ruling:
        case rulings.Illegal(objection=objection):
            direction = direction_between(facts.mouse, objection.cell)
            yield from macros.say(objection, facts, direction=direction)
        case rulings.SeveralMoves(directions=directions):
            yield from macros.say(ruling, facts, ways=[way.name.lower() for way in directions])
        case rulings.Unconfirmed():
            yield from _unconfirmed(macros, ruling, facts)
        case rulings.UnconfirmedRound():
            yield from _unconfirmed_round(macros, ruling, facts)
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
        case rulings.GameRunning():
            yield from macros.say(ruling, facts)
            yield from macros.say("ways_to_replace", facts, days=ABANDONED_AFTER.days)
        case _:
            yield from macros.say(ruling, facts)


def _unconfirmed(
    macros: Macros, ruling: rulings.Unconfirmed, facts: TemplateFacts
) -> Iterator[Block]:
    direction = direction_between(facts.mouse, ruling.cell)
    yield from macros.say(ruling, facts)
    if ruling.loses and certainty(ruling.doubt) is Certainty.POSSIBLE:
        yield from macros.say("would_lose")
    yield from macros.say("line_to_send", direction=direction)


def _unconfirmed_round(
    macros: Macros, ruling: rulings.UnconfirmedRound, facts: TemplateFacts
) -> Iterator[Block]:
    request, context = ruling.request, facts.context
    if not facts.has_round or request == Request():
        yield from macros.say("no_round", facts, games=len(context.games) or facts.running)
        if not facts.has_round and not context.games:
            yield from _how_to_join(macros, facts)
        return
    words = buttons.lines_of(macros, request)
    yield from macros.say(ruling, facts, words=words, has_board=bool(request.board))
    if ruling.loses:
        yield from macros.say("would_lose")
    if request.board:
        yield typed_figure(request.board)
    if context.new_round:
        yield from macros.say("or_new_round")
    yield from _button(macros, "confirm_label", request, facts)
    if tap := context.new_round:
        label = macros.line("new_round_label")
        yield Buttons("", (buttons.repeating(macros, label, tap, BEFORE_ANY_GAME, request),))


def _button(macros: Macros, label: str, request: Request, facts: TemplateFacts) -> Iterator[Block]:
    if tap := facts.context.tap_to_move:
        moment = facts.thread.moment or BEFORE_ANY_GAME
        yield Buttons("", (buttons.repeating(macros, macros.line(label), tap, moment, request),))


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
            yield from macros.say("may_take_back", facts)
        elif isinstance(ruling, rulings.Won):
            yield from macros.say("after_win", facts)


def _remark(macros: Macros, remark: Remark, facts: TemplateFacts) -> Iterator[Block]:
    match remark:
        case Answer():
            yield from _answer(macros, remark, facts)
        case Unproven(request):
            words = buttons.lines_of(macros, replace(request, said="", name=""))
            yield from macros.say(remark, facts, words=words)
            yield from _button(macros, "confirm_label", request, facts)
        case DidYouMean():
            yield from _did_you_mean(macros, remark, facts)
        case NotInvited(guests):
            yield from macros.say(remark, guests=[*map(safe_text, guests)])
        case Hopeless():
            yield from _hopeless(macros, remark, facts)
        case Checked(assessment):
            yield from macros.say(remark, assessment, facts, valid=not assessment.faults)
            yield from reasons.assessed(macros, assessment, facts.context)
        case _:
            yield from macros.say(remark, facts)
            yield from _addition(macros, remark, facts)


def _answer(macros: Macros, answer: Answer, facts: TemplateFacts) -> Iterator[Block]:
    command, context = answer.command, facts.context
    direction = answer.direction.name.lower() if answer.direction else None
    by_mail = facts.by_mail and not (command is Command.HELP and context.mailing_list)
    yield from macros.say(f"answer_{command}", facts, direction=direction, by_mail=by_mail)
    match command:
        case Command.STOP:
            if context.feed_has_list:
                yield from macros.say("lists_mail")
            yield from _button(macros, "start_label", Request(commands=(Command.START,)), facts)
        case Command.HELP:
            yield from _chat_notice(macros, facts)
            yield from _forums_limits(macros, facts)
        case Command.RULES if context.is_public and not (context.reader and context.reader.is_new):
            yield from macros.say("public_notice")


def _did_you_mean(macros: Macros, remark: DidYouMean, facts: TemplateFacts) -> Iterator[Block]:
    yield from macros.say(remark, facts)
    if remark.has_moved_on:
        yield from macros.say("has_moved_on")
    if remark.loses:
        yield from macros.say("would_lose")
    if remark.request and facts.has_round:
        yield from macros.say("yes_will_do")
        yield from _button(macros, "confirm_label", remark.request, facts)


def _addition(macros: Macros, remark: Remark, facts: TemplateFacts) -> Iterator[Block]:
    """What follows the remark's own words."""
    match remark:
        case StoppedByOther():
            yield from _button(macros, "start_label", Request(commands=(Command.START,)), facts)
        case WantsOut():
            yield from _button(macros, "stop_label", Request(commands=(Command.STOP,)), facts)
        case Reminder() if facts.is_reader(facts.game.last_mover) and facts.thread.winnable:
            yield from macros.say("may_call_referee")
        case ShortHelp():
            yield from _chat_notice(macros, facts)
            yield from _forums_limits(macros, facts)
        case Welcome():
            yield from _how_to_join(macros, facts)
            yield from _forums_limits(macros, facts)


def _how_to_join(macros: Macros, facts: TemplateFacts) -> Iterator[Block]:
    page = facts.context.public_page
    if facts.by_mail and not facts.context.mailing_list:
        yield from macros.say("how_to_join", has_page=bool(page))
        if page:
            yield Anchor(macros.line("public_page_label"), page)


def _chat_notice(macros: Macros, facts: TemplateFacts) -> Iterator[Block]:
    """Explains `!say`, unless the mail's closing does."""
    reader = facts.context.reader
    if facts.passes_on_chat and not (reader and reader.needs_chat_notice):
        yield from macros.say("chat_notice")


def _forums_limits(macros: Macros, facts: TemplateFacts) -> Iterator[Block]:
    """How to word a command that the forum would refuse as too short, or as a repeat."""
    if (shortest := facts.context.shortest_post) > len("!ok"):
        yield from macros.say("padding", shortest=shortest)
    if facts.context.refuses_repeats:
        yield from macros.say("repeating")


def repairs_in(judgement: Judgement) -> list[Repair]:
    assessments = [
        *(r.unwinnable for r in judgement.rulings if isinstance(r, rulings.Started)),
        *(r.assessment for r in judgement.rulings if isinstance(r, rulings.BadBoard)),
        *(r.unwinnable for r in judgement.remarks if isinstance(r, Hopeless)),
        *(r.assessment for r in judgement.remarks if isinstance(r, Checked)),
    ]
    return list(dict.fromkeys(a.repair for a in assessments if a and a.repair))
