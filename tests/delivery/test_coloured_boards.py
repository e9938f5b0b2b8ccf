"""The colours in which a reply shows a reason or a repair are nobody's step."""

import pytest

from referee.posts import Body, Markup
from tests.replies.mail_programs import quoted
from tests.support.feed_harness import FORUM_FEED, MAIL_FEED

# Waypoint 1 is beside the mouse, and has no way out.
BOARD = """
01. |S|o|1|_|x|_|_|_|_|_|
02. |_|_|_|_|_|_|_|_|_|x|
03. |_|_|_|x|_|_|_|_|_|_|
04. |_|_|_|_|_|_|_|_|_|x|
05. |2|3|4|5|Z|_|_|_|_|x|
"""


@pytest.mark.parametrize("feed", [MAIL_FEED, FORUM_FEED], ids=["mail", "forum"])
@pytest.mark.parametrize(("as_quote", "verdict"), [(True, "ignored"), (False, "no_move")])
def test_a_highlighted_waypoint_beside_the_mouse_is_no_step(open_harness, feed, as_quote, verdict):
    harness = open_harness(feed, pictures=False)
    harness.post("anna", BOARD)
    (reply,) = harness.round()
    markup, text = reply.bodies[-1].markup, reply.bodies[-1].content
    assert "|1|</span>" in text or "|1|[/b]" in text
    if markup is Markup.BBCODE:
        harness.echo(reply)
    harness.wait(minutes=1)
    board = text[text.rindex("<pre" if harness.by_mail else "01. |") :]
    body = Body(markup, "Schade!\n" + (quoted(text, markup) if as_quote else board))
    harness.post("anna", "", bodies=(body,), answering=reply if harness.by_mail else None)
    harness.round()
    assert harness.verdicts()[-1] == verdict
