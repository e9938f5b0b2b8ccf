"""From a post to what it proposes."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from referee.posts import Body, Markup, Post
from referee.reading.alternatives import reconciled
from referee.reading.body import contents_of
from referee.reading.content import Link, PostContent, TypedBoard
from referee.reading.lines import LOGO, PICTURE, Line
from referee.reading.markup.layout import lines_of
from referee.reading.markup.limits import TooLargeError

_HTML = re.compile(r"<(?:html|body|div|p|br|table|li)[\s/>]", re.IGNORECASE)
_SIGNATURE_MARK = re.compile(r"^-- ?\r?$", re.MULTILINE)


def read(post: Post, language: str) -> PostContent:
    """`language` decides only which bare words are steps."""
    alternatives = list(_laid_out(sorted(post.bodies, key=lambda b: b.markup is Markup.TEXT)))
    if post.too_large or (post.bodies and not alternatives):
        return PostContent(too_large=True, link=Link.find(post.subject))
    content = reconciled(alternatives or [[]], language)
    if post.attachments and all(typed.quote for typed in content.boards):
        content = replace(content, boards=(*content.boards, *_attached(post, language)))
    attaches_picture = post.has_picture and not any(map(_is_other_image, chain(*alternatives)))
    return replace(
        content,
        link=content.link or Link.find(post.subject),
        has_picture=content.has_picture or attaches_picture,
    )


def read_pasted(text: str) -> PostContent:
    """Read a file or a paste whose markup is not known. It has no signature."""
    # Markdown is read so leniently that it covers plain text and BBCode.
    markup = Markup.HTML if _HTML.search(text) else Markup.MARKDOWN
    try:
        return contents_of(lines_of(Body(markup, _SIGNATURE_MARK.sub("", text))), "de")
    except TooLargeError:
        return PostContent(too_large=True)


def _laid_out(bodies: Iterable[Body]) -> Iterator[list[Line]]:
    for body in bodies:
        with suppress(TooLargeError):
            yield lines_of(body)


def _attached(post: Post, language: str) -> Iterator[TypedBoard]:
    for lines in _laid_out(post.attachments):
        yield from contents_of(lines, language).boards


def _is_other_image(line: Line) -> bool:
    """A logo or a quoted picture, which explains why the mail has an image attached."""
    return LOGO in line.text or (PICTURE in line.text and not line.is_own)
