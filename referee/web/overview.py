"""The first page: the games of all public feeds, and their leaderboard."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from referee.replies import Score
from referee.store import accounts, rulings, threads
from referee.store.database import Connection
from referee.web.game_status import GameStatus
from referee.web.request import READING, Site, ThisRequest

router = APIRouter()

THREADS_A_PAGE = 24


@router.api_route("/", methods=READING)
def overview(request: ThisRequest, page: Annotated[int, Query(ge=1, le=10**6)] = 1) -> Response:
    feeds, words = request.site.feeds, request.words()
    public = [name for name, feed in feeds.items() if feed.public]
    with request.site.reading() as db:
        found = threads.with_games(db, public, (page - 1) * THREADS_A_PAGE, THREADS_A_PAGE + 1)
        if page > 1 and not found:
            raise HTTPException(404)
        games = [(row, row.state.game) for row in found[:THREADS_A_PAGE] if row.state.game]
        names = accounts.names(db, {game.last_mover for _, game in games if game.last_mover})
        cards = [
            (row, GameStatus(row.state, game, feeds[row.feed].rules, names, words))
            for row, game in games
        ]
        return request.page(
            "overview.html",
            words,
            cards=cards,
            page=page,
            has_more=len(found) > THREADS_A_PAGE,
            scores=_leaderboard(request.site, db, public),
        )


def _leaderboard(site: Site, db: Connection, public: list[str]) -> list[Score]:
    """The public scores, cached until the next ruling or minute: counting reads every game."""
    stamp = rulings.newest_id(db), site.now().replace(second=0, microsecond=0)
    if site.leaderboard[0] != stamp:
        site.leaderboard = stamp, rulings.scores(db, threads.ids(db, public))
    return site.leaderboard[1]
