"""Finding a person's names and addresses in text."""

import html
import re
from collections.abc import Iterable
from urllib.parse import quote

from referee.names import NAME_LENGTH, safe_text
from referee.replies.blocks import CHAT_SIGN

_CHAT = re.compile(rf"(?:<p[^<>]*>)?{CHAT_SIGN} .*\n{{0,2}}")
_INVISIBLE = re.compile("[\u200c\u2068\u2069]")
# Replies put invisible gaps between a name's characters, and Markdown's backslashes.
_PADDING = r"[\u200c\u2068\u2069\\]*"
# Rows of a board and tags stay as they are, even if a player is called "x" or "b".
_NOT_PROSE = r"^(?:[^|\n]*\|){3}.*|</?[a-z][^<>@]*>|\[/?[a-z]+(?:=[^\]]*)?\]"


def without_chat(reply: str) -> str:
    """A reply in any markup, without what players wrote to one another."""
    return _CHAT.sub("", reply)


class Mentions:
    """Finds names as whole words in any letter case, however a reply has escaped them."""

    def __init__(self, words: Iterable[str], cut_at: int = NAME_LENGTH) -> None:
        spellings = {each for word in words for each in _spellings(word, cut_at) if each}
        longest_first = sorted(spellings, key=len, reverse=True)
        anyone = "|".join(_PADDING.join(map(re.escape, each)) for each in longest_first)
        mention = rf"(?<![^\W_])(?:{anyone or '(?!)'})(?![^\W_])"
        self._anywhere = re.compile(mention, re.IGNORECASE)
        self._in_prose = re.compile(f"(?m)({_NOT_PROSE})|{mention}", re.IGNORECASE)

    def are_in(self, *texts: str | None) -> bool:
        return any(text and self._anywhere.search(text) for text in texts)

    def replaced(self, text: str, stand_in: str) -> str:
        return self._anywhere.sub(lambda _: stand_in, text)

    def replaced_in_reply(self, text: str, stand_in: str) -> str:
        if not self.are_in(text):
            return text
        return self._in_prose.sub(lambda found: found[1] or stand_in, text)


def _spellings(word: str, cut_at: int) -> set[str]:
    as_replied = _INVISIBLE.sub("", safe_text(word, cut_at))
    return {word, quote(word), as_replied, html.escape(as_replied, quote=False)}
