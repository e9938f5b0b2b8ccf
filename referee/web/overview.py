"""The first page: the games of all public feeds, and their leaderboard."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from referee.store import accounts, games, rulings, threads
from referee.store.database import Session
from referee.web.game_status import GameStatus
from referee.web.request import READING, Site, ThisRequest
from referee.web.roster import Roster
from referee.web.words import Words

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
        rows = found[:THREADS_A_PAGE]
        roster = _roster(request.site, db, public, words)
        cards = [
            (row, GameStatus(row.state, row.state.game, feeds[row.feed].rules, roster, words))
            for row in rows
            if row.state.game
        ]
        return request.page(
            "overview.html",
            words,
            cards=cards,
            page=page,
            has_more=len(found) > THREADS_A_PAGE,
            openers={row.id: accounts.name_of_opener(db, row) for row in rows},
            roster=roster,
        )


def _roster(site: Site, db: Session, public: list[str], words: Words) -> Roster:
    """Cached until the next ruling or minute, since counting reads every public thread."""
    stamp = rulings.newest_id(db), site.now().replace(second=0, microsecond=0)
    made_from, roster = site.rosters.get(words.language, (None, None))
    if not roster or made_from != stamp:
        roster = Roster(games.standings(db, threads.ids(db, public)), words)
        site.rosters[words.language] = stamp, roster
    return roster
