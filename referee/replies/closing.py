"""The end of every reply: how things stand, what the reader can do, and last the board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.commands import Command
from referee.judging import rulings
from referee.judging.judgement import AboutMail, Answer
from referee.names import SUBJECT_LENGTH, safe_text
from referee.replies import figures, reasons
from referee.replies.blocks import Alternatives, Anchor, Block, Footer, Marking
from referee.replies.buttons import buttons
from referee.replies.macros import Macros
from referee.replies.passages import repairs_in
from referee.replies.pictures import Picture
from referee.replies.template_facts import OtherGame, TemplateFacts
from referee.replies.written import Passage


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
        yield from buttons(macros, facts)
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
    yield figures.board(position, marked)


def _other_game(macros: Macros, game: OtherGame, facts: TemplateFacts) -> Iterator[Block]:
    """One of several games with its buttons. Plain text has none, and an answer names no game."""
    context = replace(facts.context, names=game.names, tap_to_move=game.tap_to_move)
    facts = replace(facts, thread=game.thread, context=context)
    subject = safe_text(game.subject, SUBJECT_LENGTH) or macros.line("default_subject")
    yield from macros.say("other_game", facts, subject=subject)
    yield from state(macros, facts, [])
    for block in buttons(macros, facts):
        yield Alternatives(block.rich) if isinstance(block, Alternatives) else block
    yield figures.board(facts.game.position)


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
