"""The end of every reply: how things stand, and the one board that is there to be copied."""

from collections.abc import Iterator
from urllib.parse import quote

from referee.game import Direction, Moment
from referee.reading.content import Link
from referee.replies import figures, reasons
from referee.replies.blocks import Anchor, Block, Buttons
from referee.replies.context import TapToMove
from referee.replies.macros import Wording
from referee.replies.template_facts import TemplateFacts

_BUTTONS = (Direction.LEFT, Direction.UP, Direction.DOWN, Direction.RIGHT)


def state(wording: Wording, facts: TemplateFacts) -> Iterator[Block]:
    thread, tap = facts.thread, facts.context.tap_to_move
    if thread.paused:
        yield from wording.say("paused")
    elif facts.running and not thread.unclear:
        yield from wording.say("state", facts)
        if tap:
            anchors = (_button(wording, way, tap, facts.game.moment) for way in _BUTTONS)
            yield Buttons(wording.fixed("tap_caption"), tuple(anchors))
    if facts.running:
        yield from page_link(wording, facts)


def page_link(wording: Wording, facts: TemplateFacts) -> Iterator[Block]:
    if facts.context.page:
        yield Anchor(wording.fixed("page_label"), facts.context.page)


def running_board(wording: Wording, facts: TemplateFacts) -> Iterator[Block]:
    if facts.running and not facts.unclear:
        yield from wording.say("board_caption", facts)
        yield figures.board(facts.game.position)


def offered_repair(wording: Wording, facts: TemplateFacts) -> list[Block]:
    if facts.running or not (offer := facts.thread.offer):
        return []
    author = facts.name_of(offer.author)
    return reasons.repair_offer(wording, offer.repair, author=author, running=False)


def _button(wording: Wording, direction: Direction, tap: TapToMove, moment: Moment) -> Anchor:
    way = direction.name.lower()
    body = f"{wording.fixed('tap_word', way)}\r\n{Link(tap.thread_token, moment)}\r\n"
    query = f"subject={quote(tap.subject, safe='')}&body={quote(body, safe='')}"
    return Anchor(wording.fixed("tap_label", way), f"mailto:{quote(tap.address, '@')}?{query}")
