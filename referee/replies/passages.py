"""What a reply says: a passage for each judgement, then how things stand, and last the board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.commands import Command
from referee.game import BEFORE_ANY_GAME, Position
from referee.judging import rulings
from referee.judging.judgement import (
    AboutMail,
    Answer,
    Checked,
    Hopeless,
    Judgement,
    NotInvited,
    Remark,
    ShortHelp,
    StoppedByOther,
    Unproven,
    Welcome,
)
from referee.names import SUBJECT_LENGTH, safe_text
from referee.reading.doubts import Certainty, certainty
from referee.replies import buttons, reasons
from referee.replies.blocks import (
    Alternatives,
    Anchor,
    Block,
    Buttons,
    Footer,
    Marking,
    board_figure,
    typed_figure,
)
from referee.replies.macros import Macros
from referee.replies.pictures import Picture
from referee.replies.template_facts import OtherGame, TemplateFacts, direction_between
from referee.replies.written import Passage
from referee.solving.results import Obstacle, Repair
from referee.threads.state import Request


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
        case rulings.Moderated(players=players, steps=steps):
            topic = "undone_steps" if steps > 1 else "moderated"
            yield from macros.say(topic, ruling, facts, players=[*map(facts.name_of, players)])
        case _:
            yield from macros.say(ruling, facts)


def _unconfirmed(
    macros: Macros, ruling: rulings.Unconfirmed, facts: TemplateFacts
) -> Iterator[Block]:
    yield from macros.say(ruling, facts)
    if ruling.loses and certainty(ruling.doubt) is Certainty.POSSIBLE:
        yield from macros.say("would_lose")
    yield from macros.say("line_to_send", direction=direction_between(facts.mouse, ruling.cell))


def _unconfirmed_round(
    macros: Macros, ruling: rulings.UnconfirmedRound, facts: TemplateFacts
) -> Iterator[Block]:
    request, context = ruling.request, facts.context
    if not facts.has_round or request == Request():
        yield from macros.say("no_round", facts, games=len(context.games) or facts.running)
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
        anchor = buttons.repeating(macros, "new_round_label", tap, BEFORE_ANY_GAME, request)
        yield Buttons("", (anchor,))


def _button(
    macros: Macros, label: str, request: Request, facts: TemplateFacts, said: str = ""
) -> Iterator[Block]:
    if tap := facts.context.tap_to_move:
        moment = facts.thread.moment or BEFORE_ANY_GAME
        yield Buttons("", (buttons.repeating(macros, label, tap, moment, request, said),))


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
        case Answer(command):
            yield from macros.say(f"answer_{command}", facts)
        case Unproven(commands, said, steps, board):
            request = Request(commands=commands, steps=steps, board=board)
            yield from macros.say(remark, facts, words=buttons.lines_of(macros, request))
            yield from _button(macros, "confirm_label", request, facts, said)
        case NotInvited(guests):
            yield from macros.say(remark, guests=[*map(safe_text, guests)])
        case Hopeless():
            yield from _hopeless(macros, remark, facts)
        case Checked(assessment):
            yield from macros.say(remark, assessment, facts, valid=not assessment.faults)
            yield from reasons.assessed(macros, assessment, facts.context)
        case _:
            yield from macros.say(remark, facts)
    if remark in (Answer(Command.STOP), StoppedByOther()):
        yield from _button(macros, "start_label", Request(commands=(Command.START,)), facts)
    if remark == Answer(Command.HELP) and facts.passes_on_chat:
        yield from macros.say("chat_notice")
    if remark in (Answer(Command.HELP), ShortHelp(), Welcome()):
        yield from _forums_limits(macros, facts)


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


def state(macros: Macros, facts: TemplateFacts, passages: Sequence[Passage]) -> Iterator[Block]:
    if facts.thread.paused:
        yield from macros.say("paused")
    elif facts.position and not _is_brief(facts, passages):
        yield from macros.say("state", facts, target=None if facts.hopeless else facts.target)


def closing(macros: Macros, facts: TemplateFacts, passages: Sequence[Passage]) -> Iterator[Block]:
    """The picture, the buttons, the link to the page, and the running game's board."""
    position, context, is_brief = facts.position, facts.context, _is_brief(facts, passages)
    ruled = [ruling for each in passages if each.judgement for ruling in each.judgement.rulings]
    has_ended = any(isinstance(ruling, rulings.Won | rulings.Lost) for ruling in ruled)
    blocks = (block for each in passages for block in each.blocks)
    markings = [each for each in blocks if isinstance(each, Marking) and each.position == position]

    if position and context.picture_url and not markings:
        link = context.page if is_brief else None  # In place of the line below.
        yield from reasons.pictured(macros, Picture.of(position), context, link=link)
    if facts.has_round or not (context.games or _is_about_mail(passages)):
        yield from buttons.buttons(macros, facts)
    for game in context.games:
        yield from _other_game(macros, game, facts)
    if context.page and (facts.running or has_ended) and not is_brief:
        yield Anchor(macros.line("page_label"), context.page)
    if not position:
        return

    marked = markings[-1].cells if markings and not context.picture_url else ()
    if marked:
        yield Alternatives(tuple(macros.say("colour_legend")))
    told = [ruling.thread.moment for ruling in ruled if isinstance(ruling, rulings.Step)]
    if facts.thread.moment not in told:
        yield from macros.say("board_caption", facts)
    elif not is_brief:
        yield from macros.say("copy_caption")
    yield board_figure(position, marked)


def _other_game(macros: Macros, game: OtherGame, facts: TemplateFacts) -> Iterator[Block]:
    """One of several games with its buttons. Plain text has none, and an answer names no game."""
    context = replace(facts.context, names=game.names, tap_to_move=game.tap_to_move)
    facts = replace(facts, thread=game.thread, context=context)
    subject = safe_text(game.subject, SUBJECT_LENGTH) or macros.line("default_subject")
    yield from macros.say("other_game", facts, subject=subject)
    yield from state(macros, facts, [])
    for block in buttons.buttons(macros, facts):
        yield Alternatives(block.rich) if isinstance(block, Alternatives) else block
    yield board_figure(facts.game.position)


def _is_about_mail(passages: Sequence[Passage]) -> bool:
    """Whether somebody wants more or less mail, and so has no use for a new game."""
    remarks = (remark for each in passages if each.judgement for remark in each.judgement.remarks)
    subscriptions = [Answer(each) for each in Command if each.is_subscription]
    return any(isinstance(remark, AboutMail) or remark in subscriptions for remark in remarks)


def _is_brief(facts: TemplateFacts, passages: Sequence[Passage]) -> bool:
    """Whether the reply is a forum's to plain steps, which only the board follows."""
    are_plain = (each.judgement and each.judgement.is_plain_step for each in passages)
    return not facts.by_mail and bool(passages) and all(are_plain)


def last_repair(
    macros: Macros, facts: TemplateFacts, passages: Sequence[Passage]
) -> tuple[list[Block], list[Block]]:
    """With no game running: the repair in words, unless a passage has them, and then to copy."""
    told = [repair for each in passages if each.judgement for repair in repairs_in(each.judgement)]
    repair = offer.repair if (offer := facts.thread.offer) else told[-1] if told else None
    if facts.running or not repair:
        return [], []
    words = (
        [] if repair in told else reasons.repair_in_words(macros, repair, facts.author_of(repair))
    )
    return words, reasons.repair_to_copy(macros, repair, facts)


def introduction(macros: Macros, facts: TemplateFacts) -> Iterator[Block]:
    """What a reader is told once in a thread."""
    if reader := facts.context.reader:
        if reader.needs_rules:
            yield from macros.say("short_rules", facts)
        if reader.needs_chat_notice:
            yield from macros.say("chat_notice")


def footer(macros: Macros, facts: TemplateFacts) -> Iterator[Block]:
    if reader := facts.context.reader:
        yield Footer(macros.line("footer", subscription=reader.subscription))
