"""What follows a reply's passages: how things stand, the buttons, and last the one board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.game import Outcome
from referee.judging import rulings
from referee.judging.judgement import Hopeless, Judgement, Remark, ShortHelp
from referee.names import SUBJECT_LENGTH, safe_text
from referee.replies import buttons, reasons
from referee.replies.blocks import (
    Alternatives,
    Anchor,
    Block,
    Footer,
    Marking,
    board_figure,
    typed_figure,
)
from referee.replies.macros import Macros
from referee.replies.passages import repairs_in
from referee.replies.pictures import Picture
from referee.replies.template_facts import OtherGame, TemplateFacts
from referee.replies.written import Passage


def ending(
    macros: Macros, facts: TemplateFacts, passages: Sequence[Passage]
) -> tuple[list[Block], list[Block]]:
    """All between the passages and the footer; and apart, the repair that ends the reply."""
    if not _shows_game(facts, passages):
        turn = _state(macros, facts, passages) if ShortHelp() in _remarks(passages) else ()
        return [*turn, *introduction(macros, facts)], []
    in_words, repair = _last_repair(macros, facts, passages)
    blocks = [*in_words, *_state(macros, facts, passages), *game(macros, facts, passages)]
    if not facts.running and not repair:
        blocks += _after_the_game(macros, facts, passages)
    return blocks, repair


def _shows_game(facts: TemplateFacts, passages: Sequence[Passage]) -> bool:
    """Help needs no board, but a mail that answers a question or greets a newcomer has one."""
    reader = facts.context.reader
    if (reader and reader.is_new) or (facts.by_mail and ShortHelp() in _remarks(passages)):
        return True
    judgements = _judgements(passages)
    return not judgements or any(each.needs_board or each.silent for each in judgements)


def _state(macros: Macros, facts: TemplateFacts, passages: Sequence[Passage]) -> Iterator[Block]:
    if facts.thread.paused:
        yield from macros.say("paused")
    elif not facts.position or _is_brief(facts, passages):
        return
    elif not buttons.in_dead_end(facts):
        yield from macros.say("state", facts, target=None if facts.hopeless else facts.target)
    elif not _warns_of_dead_end(passages):
        yield from macros.say("ways_out")


def game(macros: Macros, facts: TemplateFacts, passages: Sequence[Passage]) -> Iterator[Block]:
    """The picture, the buttons, the link to the page, and the running game's board."""
    position, context, is_brief = facts.position, facts.context, _is_brief(facts, passages)
    ruled = _rulings(passages)
    has_ended = any(isinstance(ruling, rulings.Won | rulings.Lost) for ruling in ruled)
    blocks = (block for each in passages for block in each.blocks)
    markings = [each for each in blocks if isinstance(each, Marking) and each.position == position]

    if position and context.picture_url and not markings:
        link = context.page if is_brief else None  # In place of the line below.
        yield from reasons.pictured(macros, Picture.of(position), context, link=link)
    if facts.has_round or not context.games:
        yield from buttons.buttons(macros, facts)
    for other in context.games:
        yield from _other_game(macros, other, facts)
    yield from introduction(macros, facts)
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


def _after_the_game(
    macros: Macros, facts: TemplateFacts, passages: Sequence[Passage]
) -> Iterator[Block]:
    """An empty board for the winner whose board is due, and for anybody else the last position."""
    thread, context = facts.thread, facts.context
    if not (last := thread.game) or thread.unclear:
        return
    winner = last.last_mover if last.outcome is Outcome.WON else None
    has_just_won = any(isinstance(ruling, rulings.Won) for ruling in _rulings(passages))
    has_asked = facts.is_winners_time and any(each.author == winner for each in passages)
    if winner and facts.is_for(winner) and (has_just_won or has_asked):
        if context.editor:
            yield Anchor(macros.line("editor_label"), context.editor)
        yield from macros.say("empty_caption")
        yield typed_figure(last.position.board.emptied())
    else:
        yield from macros.say("final_caption", facts)
        yield board_figure(last.position)


def _other_game(macros: Macros, other: OtherGame, facts: TemplateFacts) -> Iterator[Block]:
    """One of several games with its buttons. Plain text has none, and an answer names no game."""
    context = replace(facts.context, names=other.names, tap_to_move=other.tap_to_move)
    facts = replace(facts, thread=other.thread, context=context)
    subject = safe_text(other.subject, SUBJECT_LENGTH) or macros.line("default_subject")
    yield from macros.say("other_game", facts, subject=subject)
    yield from _state(macros, facts, [])
    for block in buttons.buttons(macros, facts):
        yield Alternatives(block.rich) if isinstance(block, Alternatives) else block
    yield board_figure(facts.game.position)


def _last_repair(
    macros: Macros, facts: TemplateFacts, passages: Sequence[Passage]
) -> tuple[list[Block], list[Block]]:
    """With no game running: the repair in words, unless a passage has them, and then to copy."""
    told = [repair for each in _judgements(passages) for repair in repairs_in(each)]
    repair = offer.repair if (offer := facts.thread.offer) else told[-1] if told else None
    if facts.running or not repair:
        return [], []
    words = [] if repair in told else reasons.repair_in_words(macros, repair, facts)
    return words, reasons.repair_to_copy(macros, repair, facts)


def introduction(macros: Macros, facts: TemplateFacts) -> Iterator[Block]:
    """What a reader is told once."""
    if not (reader := facts.context.reader):
        return
    if reader.is_newly_numbered:
        yield from macros.say("namesake_notice", name=facts.name_of(reader.player))
    if reader.needs_rules:
        yield from macros.say("short_rules", facts)
    if reader.needs_chat_notice:
        yield from macros.say("chat_notice")
    if reader.is_new and reader.is_alone:
        yield from macros.say("invite_others")
    if reader.is_new and facts.context.is_public:
        yield from macros.say("public_notice")
    if reader.is_newly_daily:
        yield from macros.say("daily_notice")


def footer(macros: Macros, facts: TemplateFacts) -> Iterator[Block]:
    if reader := facts.context.reader:
        yield Footer(macros.line("footer", subscription=reader.subscription))


def _is_brief(facts: TemplateFacts, passages: Sequence[Passage]) -> bool:
    """Whether the reply is a forum's to plain steps, which only the board follows."""
    are_plain = (each.judgement and each.judgement.is_plain_step for each in passages)
    return not facts.by_mail and bool(passages) and all(are_plain)


def _warns_of_dead_end(passages: Sequence[Passage]) -> bool:
    spoils = any(isinstance(each, rulings.Moved) and each.spoiled for each in _rulings(passages))
    return spoils or any(isinstance(each, Hopeless) for each in _remarks(passages))


def _judgements(passages: Sequence[Passage]) -> list[Judgement]:
    return [each.judgement for each in passages if each.judgement]


def _rulings(passages: Sequence[Passage]) -> list[rulings.Ruling]:
    return [ruling for each in _judgements(passages) for ruling in each.rulings]


def _remarks(passages: Sequence[Passage]) -> list[Remark]:
    return [remark for each in _judgements(passages) for remark in each.remarks]
