"""The first page: the games of all public feeds, and their leaderboard."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from referee.game import Game
from referee.store import games, threads
from referee.store.database import Session
from referee.store.games import Standing
from referee.store.tables import Thread
from referee.web.game_status import GameStatus
from referee.web.request import READING, Site, ThisRequest
from referee.web.roster import Roster, leaderboard
from referee.web.venues import Venue
from referee.web.words import Words

router = APIRouter()

THREADS_A_PAGE = 24


@router.api_route("/", methods=READING)
def overview(request: ThisRequest, page: Annotated[int, Query(ge=1, le=10**6)] = 1) -> Response:
    feeds, words = request.site.public_feeds, request.words()
    public, venue = [feed.name for feed in feeds], Venue.of(feeds[0]) if feeds else None
    with request.site.reading() as db:
        found = threads.with_games(db, public, (page - 1) * THREADS_A_PAGE, THREADS_A_PAGE + 1)
        if page > 1 and not found:
            raise HTTPException(404)
        board = leaderboard(_standings(request.site, db, public), words)
        homes = (threads.by_id(db, n) for n in {line.thread_id for line in board.lines} if n)
        return request.page(
            "overview.html",
            words,
            cards=[
                (row, _status(request.site, db, row, row.state.game, words))
                for row in found[:THREADS_A_PAGE]
                if row.state.game
            ],
            open_feeds={feed.name for feed in feeds if not Venue.of(feed).is_closed},
            venue=venue,
            new_round_link=venue and venue.new_round_link(db, words),
            page=page,
            has_more=len(found) > THREADS_A_PAGE,
            leaderboard=board,
            rounds={row.id: (row.token, Roster(db, row, (), words).opener) for row in homes if row},
        )


def _status(site: Site, db: Session, thread: Thread, game: Game, words: Words) -> GameStatus:
    roster = Roster(db, thread, [game.last_mover], words)
    return GameStatus(thread.state, game, site.feeds[thread.feed].rules, roster, words)


def _standings(site: Site, db: Session, public: list[str]) -> list[Standing]:
    """Cached until the record changes, since counting reads every public thread."""
    version, (counted_at, standings) = games.version(db), site.standings
    if version != counted_at:
        standings = games.standings(db, threads.ids(db, public))
        site.standings = version, standings
    return standings
