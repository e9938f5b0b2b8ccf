"""Posts as the referee reads them, so that a maintainer sees a wrong profile at once."""

from collections.abc import Sequence
from datetime import UTC, datetime
from textwrap import shorten

from selectolax.lexbor import LexborHTMLParser

from referee.channels.forums.entry import Entry
from referee.languages import DEFAULT_LANGUAGE
from referee.posts import Markup
from referee.printable import minute
from referee.reading import read

SHOWN_POSTS = 3
_SHOWN_CHARACTERS = 90


def preview(entries: Sequence[Entry], user: str | None) -> tuple[str, ...]:
    """Two lines for each of the last posts."""
    shown = entries[-SHOWN_POSTS:]
    return tuple(line for entry in shown for line in (_heading(entry, user), f"  {_text(entry)}"))


def _heading(entry: Entry, user: str | None) -> str:
    content = read(entry.post(datetime.now(UTC)), DEFAULT_LANGUAGE)
    facts = [f"post {entry.id} by {entry.author}" + " (the referee)" * entry.is_ours(user)]
    facts += [minute(entry.date)] if entry.date else []
    facts += ["waits for approval"] * entry.held
    facts += [
        f"{'a quoted' if board.quote else 'a'} board of {len(board.rows)} rows"
        for board in content.boards[-3:]
    ]
    facts += [f"the word for {word.direction.name.lower()}" for word in content.words[:3]]
    return ", ".join(facts)


def _text(entry: Entry) -> str:
    is_html = entry.markup is Markup.HTML
    text = LexborHTMLParser(entry.content).text(separator=" ") if is_html else entry.content
    return (
        shorten(text[: 10 * _SHOWN_CHARACTERS], _SHOWN_CHARACTERS, placeholder=" …") or "(no text)"
    )
