"""Text that the referee has written, with the blocks that it was made from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

from referee.game import Player
from referee.judging.judgement import Judgement
from referee.posts import Body, Markup
from referee.reading.content import PostContent, Row, TypedBoard
from referee.reading.quotes.phrases import phrases_of
from referee.replies.blocks import (
    Alternatives,
    Anchor,
    Block,
    Buttons,
    Chat,
    Figure,
    Footer,
    Image,
    Items,
    Paragraph,
)


class Passage(dict[Markup, str]):
    """What the referee says about one post, in each markup. A reply holds one or several."""

    def __init__(
        self,
        texts: Mapping[Markup, str],
        blocks: Sequence[Block] = (),
        judgement: Judgement | None = None,
        author: Player | None = None,
    ) -> None:
        super().__init__(texts)
        self.blocks, self.judgement, self.author = blocks, judgement, author


class Bodies(tuple[Body, ...]):
    """A whole reply, in each markup."""

    blocks: Sequence[Block]

    def __new__(cls, bodies: Iterable[Body], blocks: Iterable[Block]) -> Self:
        self = super().__new__(cls, bodies)
        self.blocks = list(_flattened(blocks))
        return self

    @property
    def content(self) -> PostContent:
        """The boards and phrases that the reader would find in it, in any markup."""
        layouts = (each.board for each in self.blocks if isinstance(each, Figure))
        return PostContent(
            boards=tuple(TypedBoard(tuple(map(Row, layout.rows))) for layout in layouts),
            phrases=phrases_of(line for block in self.blocks for line in _lines(block)),
        )

    @property
    def pictures(self) -> tuple[str, ...]:
        """The codes of its pictures."""
        images = (each for each in self.blocks if isinstance(each, Image))
        return tuple(dict.fromkeys(image.picture.code for image in images))


def _flattened(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Alternatives):
            yield from _flattened((*block.rich, *block.plain))
        else:
            yield block


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Paragraph(text) | Chat(text) | Footer(text) | Buttons(text) | Anchor(text):
            yield text
        case Items(texts):
            yield from texts
