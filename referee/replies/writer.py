"""The one way from a judgement to what players read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from referee.game import Position
from referee.judging.assessment import Assessment
from referee.judging.judgement import Judgement
from referee.names import SUBJECT_LENGTH, safe_text
from referee.posts import Body, Markup
from referee.replies import figures, reasons
from referee.replies.blocks import Bodies, Passage
from referee.replies.macros import Macros
from referee.replies.markups import Renderer
from referee.replies.overrides import check_folder, load
from referee.replies.passages import offered_repair, passage, running_board, state
from referee.replies.template_facts import Context, TemplateFacts
from referee.solving.results import Obstacle, Repair
from referee.threads.state import ThreadState


class Writer:
    def __init__(self, language: str, overrides: Path | None = None) -> None:
        """Raises `UsageError` if the folder of overrides is missing or holds a broken file."""

        def macros(prefix: str) -> Macros:
            return Macros(prefix, overrides=load(overrides, prefix))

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
    ) -> Passage:
        """What is said about one post. It suits its author and the other players alike."""
        facts = self._facts(judgement.thread, context, author_name)
        blocks = list(passage(self._macros, judgement, facts))
        return Passage(
            {markup: self._renderers[markup].blocks(blocks) for markup in markups}, blocks
        )

    def reply(
        self,
        passages: Sequence[Passage],
        thread: ThreadState,
        context: Context,
        markups: Iterable[Markup],
    ) -> Bodies:
        """The passages, then how things stand, and last the one board to copy."""
        facts = self._facts(thread, context)
        ending = [*state(self._macros, facts), *running_board(self._macros, facts)]
        offer = offered_repair(self._macros, facts)

        def body(markup: Markup) -> Body:
            renderer = self._renderers[markup]
            repair = renderer.blocks(offer)
            # A passage ends with its own repair; the one still on offer moves to the very end.
            said = [each[markup].removesuffix(repair).rstrip("\n") for each in passages]
            parts = [*said, renderer.blocks(ending), repair]
            return Body(markup, renderer.document(parts, self._language))

        blocks = [block for each in passages for block in each.blocks]
        return Bodies(map(body, markups), [*blocks, *ending, *offer])

    def invitation(
        self, inviter_name: str, subject: str, thread: ThreadState, context: Context
    ) -> Bodies:
        """A mail as text and HTML. It holds nobody's words but the inviter's name and subject."""
        facts = self._facts(thread, replace(context, names={}), inviter_name)
        blocks = [
            *self._macros.say("invitation", facts, subject=safe_text(subject, SUBJECT_LENGTH)),
            *running_board(self._macros, facts),
        ]
        renderers = ((markup, self._renderers[markup]) for markup in (Markup.TEXT, Markup.HTML))
        bodies = (
            Body(markup, renderer.document([renderer.blocks(blocks)], self._language))
            for markup, renderer in renderers
        )
        return Bodies(bodies, blocks)

    def board(self, position: Position, markup: Markup) -> str:
        """Only the board, as a reply draws it."""
        return self._renderers[markup].blocks([figures.board(position)])

    def default_subject(self) -> str:
        return self._macros.label("default_subject")

    def line(self, macro: str) -> str:
        return self._macros.label(macro)

    def anonymous(self) -> str:
        """What a player without a name is called."""
        return self._macros.label("anonymous")

    def problems(self, assessment: Assessment) -> list[str]:
        """A sentence for each fault of form."""
        return [self._macros.line(fault) for fault in assessment.faults]

    def why(self, obstacle: Obstacle) -> str:
        return self._macros.line(obstacle)

    def changes(self, repair: Repair) -> list[str]:
        """A sentence for each mark that the repair moves, adds or takes away."""
        return reasons.changes(self._macros, repair)

    def _facts(
        self, thread: ThreadState, context: Context, author_name: str | None = None
    ) -> TemplateFacts:
        return TemplateFacts(thread, context, self.anonymous(), author_name)
