"""The rules in pictures, and how to join. The sentences are those of the replies."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from referee.game import Board, Danger, Direction, Game, Position
from referee.posts import Markup
from referee.replies import Context, TapToMove
from referee.replies.buttons import legal_steps
from referee.replies.template_facts import TemplateFacts
from referee.settings.loading import AnyFeed
from referee.threads.state import Rules, ThreadState
from referee.web.request import READING, PageRequest, ThisRequest
from referee.web.venues import Venue

router = APIRouter()

_BOARD = Board(("S_1__2_", "_______", "_x__3__", "_______", "Z_5_4__"))
_WAYS = {way.name[0]: way for way in Direction}


@router.api_route("/rules", methods=READING)
def rules(
    request: ThisRequest, name: Annotated[str | None, Query(alias="feed")] = None
) -> Response:
    """Shows a public feed's rules, or else the first feed's without saying where it is."""
    feeds = request.site.feeds
    public = [feed.name for feed in feeds.values() if feed.public]
    if name is not None and name not in public:
        raise HTTPException(404)
    name = name or next(iter(public or feeds), "")
    return _page(request, feeds.get(name), is_named=bool(public), public=public)


@router.api_route("/t/{token}/rules", methods=READING)
def rules_of_thread(request: ThisRequest, token: str) -> Response:
    with request.site.reading() as db:
        feed = request.site.feeds[request.thread(db, token).feed]
    return _page(request, feed, is_named=True, public=[], thread_path=f"t/{token}")


def _page(
    request: PageRequest,
    feed: AnyFeed | None,
    *,
    is_named: bool,
    public: list[str],
    thread_path: str | None = None,
) -> Response:
    words = request.words(feed.language if feed else None)
    venue, rules = (Venue.of(feed), feed.rules) if feed else (None, Rules())
    tap = TapToMove("", "", "") if venue and venue.by_mail else None  # Macros ask if there is one.
    facts = TemplateFacts(ThreadState(), Context({}, rules, tap), words.player(None))
    on_the_way = _example(rules.danger, "RRRRRD")
    return request.page(
        "rules.html",
        words,
        feed=feed,
        venue=venue if is_named else None,
        public=public,
        thread_path=thread_path,
        prose=lambda macro: list(words.say(macro, facts)),
        examples=[
            (_example(rules.danger, "RRRRRDDLDDLLL"), []),
            (on_the_way, [way.name.lower() for way in legal_steps(on_the_way)]),
            (_example(rules.danger, "RDD"), []),
        ],
        first_step=words.writer.board(_example(rules.danger, "R").position, Markup.TEXT),
    )


def _example(danger: Danger, steps: str) -> Game:
    """The game after these steps, each given by its first letter, or when a cat has ended it."""
    game = Game(Position(_BOARD, danger))
    for letter in steps:
        game = game.step(None, _WAYS[letter]) if game.running else game
    return game
