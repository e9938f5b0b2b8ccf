"""What players' programs make of a reply when they answer it."""

import re

from markdown_it import MarkdownIt

from referee.posts import Author, Body, Markup, Post
from referee.reading import read
from tests.replies.examples import LATER


def content_of(content, markup=Markup.TEXT, language="en"):
    return read(Post("p", Author("a", "A"), LATER, (Body(markup, content),)), language)


def cooked(markdown):
    """As Discourse renders it: CommonMark with HTML, tables and hard line breaks."""
    return MarkdownIt("commonmark", {"breaks": True}).enable("table").render(markdown)


def with_a_step(body):
    """The last board's first free cell after the start gets an `o`."""
    row = body.rindex("|S|")
    return body[:row] + body[row:].replace("|_|", "|o|", 1)


def quoted(body, markup):
    match markup:
        case Markup.TEXT:
            return "On Monday the referee wrote:\n" + re.sub(r"(?m)^", "> ", body)
        case Markup.HTML:
            inner = re.sub(r"(?s).*<body>|</body>.*", "", body)
            return f'<div><br></div><blockquote type="cite">{inner}</blockquote>'
        case Markup.BBCODE:
            return f'[quote="referee"]{body}[/quote]'
        case Markup.MARKDOWN:
            return f'[quote="referee, post:2, topic:1"]\n{body}[/quote]\n'
