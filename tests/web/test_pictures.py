"""The pictures that replies in a forum point to."""

import re

from referee.replies.pictures import Picture
from referee.replies.png import png_of
from referee.settings.loading import Web
from tests.support.feed_harness import BOARD, text_of


def test_a_reply_has_a_picture_once_the_pages_have_an_address(forum, visitor):
    forum.post("anna", BOARD)
    assert "[img]" not in text_of(*forum.round())
    forum.settings = forum.settings.model_copy(update={"web": Web(url="https://x.example/maus")})
    forum.restart()
    forum.post("bernd", "!stand")
    (code,) = re.findall(
        r"\[img]https://x.example/maus/picture/(.*?)\.png\[", text_of(*forum.round())
    )
    served = visitor(forum).get(f"/picture/{code}.png")
    assert (served.headers["content-type"], served.content) == (
        "image/png",
        png_of(Picture.from_code(code)),
    )
    assert "immutable" in served.headers["cache-control"]


def test_anything_else_is_not_found(forum, visitor):
    client = visitor(forum)
    assert {client.get(f"/picture/{code}.png").status_code for code in ("x", "AAAA", "ä")} == {404}
