"""The marker by which a reply is found again in the thread."""

import re
from itertools import pairwise

# It fills an element, an attribute, a comment or a line. A name in a sentence does not.
_MARKER = re.compile(r'(?:^|[>"]|<!--)\s*Ref\. ([0-9a-f]{12})(?= ?(?:[<"\r\n]|-->|$))')
_FIRST_LINE = re.compile(r"\s*(.*?)(?=</p>|\n|$)")
_BOARD_FIRST = re.compile(r"\s*<pre|.*\|")
# In HTML, BBCode, Markdown and a mail's text.
_QUOTE = re.compile(
    r'<blockquote|class="[^"]*quote|\[quote|^ *(?:>|&gt;)|<(?:p|br ?/?)>&gt;',
    re.IGNORECASE | re.MULTILINE,
)
_LINE_START = re.compile(r"<(?:p|br|hr)\b")


def marked(text: str, reply_id: str, template: str) -> str:
    """Puts the marker beside the text's first line, where the template says."""
    before, after = template.replace("{marker}", f"Ref. {reply_id}").split("{line}")
    if _BOARD_FIRST.match(text):  # Players copy it, so it gets nothing added.
        return f"{before}{after}\n\n{text}"
    return _FIRST_LINE.sub(lambda line: before + line[1] + after, text, count=1)


def markers_in(content: str) -> list[str]:
    """The ids of the replies. In a player's post they are mere quotes."""
    return _MARKER.findall(content)


def unquoted_marker(content: str) -> str | None:
    """Returns the id in the post's first marker, unless a quote begins before it."""
    found = _MARKER.search(content)
    return found[1] if found and not _QUOTE.search(content, 0, found.start(1)) else None


def cut_between_replies(html: str) -> tuple[str, ...]:
    """Cuts a post in which the forum has merged several replies, whatever it put between them."""
    cuts = []
    for earlier, marker in pairwise(_MARKER.finditer(html)):
        lines = [line.start() for line in _LINE_START.finditer(html, earlier.end(), marker.end())]
        cuts.append(lines[-1] if lines else marker.start())
    return tuple(html[start:end] for start, end in pairwise([0, *cuts, len(html)]))
