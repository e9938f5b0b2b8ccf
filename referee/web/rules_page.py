"""The rules in pictures, and how to join. Rules and commands are worded as in the replies."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from referee.game import Board, Danger, Direction, Game, Position
from referee.posts import Markup
from referee.replies import Context, TapToMove
from referee.replies.buttons import legal_steps
from referee.replies.template_facts import TemplateFacts
from referee.settings.loading import AnyFeed
from referee.store.database import Session
from referee.threads.state import ABANDONED_AFTER, Rules, ThreadState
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
    public = {feed.name: feed for feed in request.site.public_feeds}
    if name is not None and name not in public:
        raise HTTPException(404)
    feed = request.site.usual_feed if name is None else public[name]
    with request.site.reading() as db:
        return _page(request, db, feed, list(public))


@router.api_route("/t/{token}/rules", methods=READING)
def rules_of_thread(request: ThisRequest, token: str) -> Response:
    with request.site.reading() as db:
        feed = request.site.feeds[request.thread(db, token).feed]
        return _page(request, db, feed, [], token)


def _page(
    request: PageRequest,
    db: Session,
    feed: AnyFeed | None,
    public: list[str],
    token: str | None = None,
) -> Response:
    words = request.words(feed.language if feed else None)
    venue, rules = (Venue.of(feed), feed.rules) if feed else (None, Rules())
    tap = TapToMove("", "", "") if venue and venue.by_mail else None  # Macros ask if there is one.
    facts = TemplateFacts(ThreadState(), Context({}, rules, tap), words.player(None))
    on_the_way = _example(rules.danger, "RRRRRD")
    is_named = bool(public or token)
    more = {"is_public": bool(feed and feed.public), "abandoned_days": ABANDONED_AFTER.days}
    return request.page(
        "rules.html",
        words,
        feed=feed,
        by_mail=facts.by_mail,
        venue=venue if is_named else None,
        new_round_link=venue.new_round_link(db, words) if venue and is_named else None,
        public=public,
        token=token,
        prose=lambda macro: list(words.say(macro, facts, rules, **more)),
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
