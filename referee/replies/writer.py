"""The one way from a judgement to what players read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from referee.game import Direction, Moment, Player, Position
from referee.judging.assessment import Assessment
from referee.judging.judgement import Judgement
from referee.names import CHAT_LENGTH, SUBJECT_LENGTH, safe_text
from referee.posts import Body, Markup
from referee.replies import closing, reasons
from referee.replies.blocks import (
    CHAT_SIGN,
    Anchor,
    Block,
    Chat,
    board_figure,
)
from referee.replies.buttons import button
from referee.replies.checks import check_folder, check_language, load_overrides
from referee.replies.macros import Macros
from referee.replies.markups import Renderer
from referee.replies.passages import passage
from referee.replies.template_facts import Context, TapToMove, TemplateFacts
from referee.replies.written import Bodies, Passage
from referee.solving.results import Obstacle, Repair
from referee.threads.state import ThreadState


class Writer:
    def __init__(self, language: str, overrides: Path | None = None) -> None:
        """Raises `UsageError` if the language is incomplete, or the overrides missing or broken."""

        def macros(prefix: str) -> Macros:
            return Macros(prefix, overrides=load_overrides(overrides, prefix))

        check_language(language)
        if overrides:
            check_folder(overrides)
        self._language = language
        self._macros = macros(f"{language}/")
        self._renderers = {each: Renderer(each, macros(f"markup/{each}")) for each in Markup}

    def passage(
        self,
        judgement: Judgement,
        author_name: str | None,
        context: Context,
        markups: Iterable[Markup],
        *,
        author: Player | None = None,
        post_url: str | None = None,
    ) -> Passage:
        """What is said about one post. It says "you" if `author` is the context's reader."""
        facts = self._facts(judgement.thread, context, author_name, author)
        blocks = passage(self._macros, judgement, facts, post_url)
        return self._passage(blocks, markups, judgement, author)

    def chat(self, author_name: str | None, text: str, markups: Iterable[Markup]) -> Passage:
        """What a player wrote to the others, cut short and with no live link."""
        name = safe_text(author_name or "") or self.anonymous()
        line = self._macros.line("chat_line", name=name, text=safe_text(text, CHAT_LENGTH))
        return self._passage([Chat(f"{CHAT_SIGN} {line}")], markups)

    def reply(
        self,
        passages: Sequence[Passage],
        thread: ThreadState,
        context: Context,
        markups: Iterable[Markup],
    ) -> Bodies:
        """The passages, then how things stand, and last the one board to copy."""
        macros, facts = self._macros, self._facts(thread, context)
        ending, offer = closing.ending(macros, facts, passages)
        last_line = list(closing.footer(macros, facts))

        def body(markup: Markup) -> Body:
            render = self._renderers[markup]
            repair = render.blocks(offer)
            # A passage ends with its own repair; the one still on offer moves to the very end.
            said = [each[markup].removesuffix(repair).rstrip("\n") for each in passages]
            parts = [*said, render.blocks(ending), repair, render.blocks(last_line)]
            return self._body(markup, parts)

        blocks = [block for each in passages for block in each.blocks]
        return Bodies(map(body, markups), [*blocks, *ending, *offer, *last_line])

    def invitation(
        self, inviter_name: str, subject: str, thread: ThreadState, context: Context
    ) -> Bodies:
        """A mail as text and HTML. It holds nobody's words but the inviter's name and subject."""
        macros, facts = self._macros, self._facts(thread, replace(context, names={}), inviter_name)
        blocks = [
            *macros.say("invitation", facts, subject=safe_text(subject, SUBJECT_LENGTH)),
            *(macros.say("hopeless_board") if facts.hopeless else ()),
            *(macros.say("public_notice") if context.is_public else ()),
            *closing.game(macros, facts, []),
            *closing.footer(macros, facts),
        ]
        texts = self._passage(blocks, (Markup.TEXT, Markup.HTML))
        return Bodies((self._body(markup, [text]) for markup, text in texts.items()), blocks)

    def board(self, position: Position, markup: Markup) -> str:
        """Only the board, as a reply draws it."""
        return self._renderers[markup].blocks([board_figure(position)])

    def button(self, tap: TapToMove, moment: Moment, direction: Direction) -> Anchor:
        """The label and the `mailto:` address of one tap-to-move link."""
        return button(self._macros, tap, moment, direction)

    def default_subject(self) -> str:
        return self._macros.line("default_subject")

    def line(self, macro: str) -> str:
        return self._macros.line(macro)

    def anonymous(self) -> str:
        """What a player without a name is called."""
        return self._macros.line("anonymous")

    def problems(self, assessment: Assessment) -> list[str]:
        """A sentence for each kind of fault of form."""
        return reasons.problems(self._macros, assessment.faults)

    def why(self, obstacle: Obstacle) -> str:
        return self._macros.line(obstacle)

    def changes(self, repair: Repair) -> list[str]:
        """What the repair moves and why, and what it adds or takes away."""
        return reasons.changes(self._macros, repair)

    def _body(self, markup: Markup, parts: Iterable[str]) -> Body:
        return Body(markup, self._renderers[markup].document(parts, self._language))

    def _passage(
        self,
        blocks: Iterable[Block],
        markups: Iterable[Markup],
        judgement: Judgement | None = None,
        author: Player | None = None,
    ) -> Passage:
        blocks = list(blocks)
        texts = {markup: self._renderers[markup].blocks(blocks) for markup in markups}
        return Passage(texts, blocks, judgement, author)

    def _facts(
        self,
        thread: ThreadState,
        context: Context,
        author_name: str | None = None,
        author: Player | None = None,
    ) -> TemplateFacts:
        return TemplateFacts(thread, context, self.anonymous(), author_name, author)
