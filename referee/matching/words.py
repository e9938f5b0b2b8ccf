"""Which words a post makes its step with, once it can be compared with the thread."""

from collections.abc import Iterator
from dataclasses import replace

from referee.matching.context import PostContext
from referee.matching.quotes import own_boards, sources_of
from referee.reading.content import QuotedWord, Word
from referee.reading.doubts import Certainty, Doubt
from referee.reading.quotes.phrases import KEPT_PHRASES


def with_meant_words(context: PostContext) -> PostContext:
    """The post with its certain and likely words, or else with the step that it may mean.

    Beside a board or a command, and before the thread's first game, such a hint is chat.
    """
    content = context.content
    words = tuple(word for word in content.words if word.certainty > Certainty.POSSIBLE)
    if not words and not content.commands and context.thread.game:
        hint = next(_hints(context), None)
        words = (hint,) if hint and not own_boards(context).boards else ()
    return context if words == content.words else context.holding(replace(content, words=words))


def _hints(context: PostContext) -> Iterator[Word]:
    content, game = context.content, context.thread.running_game
    yield from filter(None, (*content.words, content.subject_word))
    if not game:
        return
    mouse, cell = game.position.mouse, content.named_cell
    if cell and mouse.distance(cell) == 1:
        yield Word(mouse.direction_to(cell), Doubt.MENTIONED)
    for word in content.quoted_words:
        if _is_new_in_quote(word, context):
            yield Word(word.direction, Doubt.QUOTED_WORD)


def _is_new_in_quote(word: QuotedWord, context: PostContext) -> bool:
    """Whether the quoted post is known not to have had the word."""
    sources = sources_of(word.quote, context, of_board=False)
    if context.post.by_mail:
        if not sources or sources[0].quoted is None:
            return False
    elif context.content.chat:
        return False
    else:
        # Some older post has each word, and nobody quotes that one without saying anything.
        sources = [source for source in sources if source.moment == context.thread.moment]
    return not any(
        len(source.phrases) >= KEPT_PHRASES
        or word.phrase in (*source.phrases, *(source.quoted or ()))
        for source in sources
    )
