"""Filling a feed with games, and reading its pages."""

import re
from urllib.parse import parse_qs, urlsplit

from selectolax.lexbor import LexborHTMLParser
from sqlmodel import select

from referee.store.tables import Thread
from referee.worker import recording
from tests.support.feed_harness import BOARD, MAIL_FEED
from tests.support.orm import orm

UNWINNABLE = """
01. |S|_|_|_|_|_|_|_|_|_|_|x|
02. |_|_|_|_|_|_|_|_|_|_|_|x|
03. |_|_|1|_|2|_|3|_|_|_|_|x|
04. |_|_|_|_|_|_|4|_|_|_|5|x|
05. |_|_|_|_|_|_|_|Z|_|_|_|x|
"""
# These steps leave waypoint 1, in its corner, one way in and none out.
SPOILING = ["!runter", "!runter", "!rechts"]
CORNERED = """
01. |S|_|_|_|_|_|_|_|_|_|_|x|
02. |_|_|_|_|_|_|_|_|_|_|_|x|
03. |_|_|_|_|2|_|3|_|4|_|_|x|
04. |1|_|_|_|_|_|_|Z|5|_|_|x|
"""


def play(harness, *words, board=BOARD, after=None):
    """Clara brings the board, unless the game goes on `after` a post. Anna and Bernd take turns."""
    post = after or harness.post("clara", board)
    for number, word in enumerate(words):
        post = harness.post(("anna", "bernd")[number % 2], word, answering=post)
    harness.round()
    return post


def send(mail, name, link, **fields):
    """The player sends the mail that a `mailto:` link opens. Gives what the referee then sends."""
    url = urlsplit(link)
    assert (url.scheme, url.path) == ("mailto", MAIL_FEED["address"])
    draft = {key: value for key, (value,) in parse_qs(url.query).items()}
    mail.post(name, draft["body"], subject=draft["subject"], **fields)
    return mail.round()


def threads(harness):
    with orm(harness.database) as session:
        return session.exec(select(Thread).order_by(Thread.id)).all()


def path_of(harness):
    return f"/t/{threads(harness)[-1].token}"


def intervene(harness, intervention):
    recording.moderate(harness.worker.feed, threads(harness)[-1].id, intervention, "root@console")


def poll(page):
    """Lets the page ask once more whether the thread has changed."""
    asked = []
    page.once("request", lambda request: asked.append(request))
    while not asked:
        page.clock.run_for(1000)


def parsed(response):
    assert response.status_code == 200
    return LexborHTMLParser(response.text)


def texts(page, selector):
    return [" ".join(node.text().split()) for node in page.css(selector)]


def rulings(page):
    """Oldest first."""
    return texts(page, "#rulings .sentence")[::-1]


def mouse_on(page):
    x, y = re.findall(r"\d+", page.css_first(".mouse").attributes["transform"])
    return int(y) // 20, int(x) // 20


def leaderboard(page):
    return [texts(row, "th, td") for row in page.css(".scores tbody tr")]
