"""The end of every reply: how things stand, what the reader can do, and last the board."""

from collections.abc import Iterator, Sequence

from referee.judging import rulings
from referee.replies import figures, reasons
from referee.replies.blocks import Alternatives, Anchor, Block, Footer, Marking
from referee.replies.buttons import buttons
from referee.replies.macros import Macros
from referee.replies.passages import repairs_in
from referee.replies.pictures import Picture
from referee.replies.template_facts import TemplateFacts
from referee.replies.written import Passage


def closing(macros: Macros, facts: TemplateFacts, passages: Sequence[Passage]) -> Iterator[Block]:
    """After plain steps in a forum it is only the board, unless a maintainer has worded more."""
    judgements = [each.judgement for each in passages if each.judgement]
    ruled = [ruling for each in judgements for ruling in each.rulings]
    is_brief = not facts.by_mail and bool(judgements) and all(j.is_plain_step for j in judgements)
    has_ended = any(isinstance(ruling, rulings.Won | rulings.Lost) for ruling in ruled)
    position = facts.game.position if facts.running and not facts.unclear else None
    blocks = (block for each in passages for block in each.blocks)
    markings = [each for each in blocks if isinstance(each, Marking) and each.position == position]

    if facts.thread.paused:
        yield from macros.say("paused")
    elif position and (not is_brief or macros.is_overridden("state")):
        yield from macros.say("state", facts)
    if position and not markings:
        yield from reasons.pictured(macros, Picture.of(position), facts.context)
    yield from buttons(macros, facts)
    if facts.context.page and (facts.running or has_ended) and not is_brief:
        yield Anchor(macros.label("page_label"), facts.context.page)
    if not position:
        return

    marked = markings[-1].cells if markings and not facts.context.picture_url else ()
    if marked:
        yield Alternatives(tuple(macros.say("colour_legend")))
    steps = [ruling.thread.moment for ruling in ruled if isinstance(ruling, rulings.Step)]
    if facts.thread.moment not in steps or macros.is_overridden("board_caption"):
        yield from macros.say("board_caption", facts)
    elif not is_brief:
        yield from macros.say("copy_caption")
    yield figures.board(position, marked)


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
        yield Footer(macros.label("footer", subscription=reader.subscription))
