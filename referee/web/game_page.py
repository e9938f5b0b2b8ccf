"""A thread's page: one of its games, with the replay and the next post."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import PlainTextResponse
from sqlmodel import Session, col

from referee.game import Danger, Position
from referee.posts import Markup
from referee.store import accounts, scores
from referee.store.tables import RulingRow, ThreadRow
from referee.threads.rules import Rules
from referee.web import chronicle, copying, replay
from referee.web.standing import Standing
from referee.web.visit import READING, ThisVisit
from referee.web.words import Words

router = APIRouter()

_RULINGS = 2000


@router.api_route("/t/{token}", methods=READING)
def game_page(
    visit: ThisVisit,
    token: str,
    number: Annotated[int | None, Query(alias="game")] = None,
    at: int | None = None,
    step: str | None = None,
    markup: Markup | None = None,
) -> Response:
    """`at`, `step` and `markup` do without a script what the slider and the copy form do."""
    with visit.site.reading() as session:
        thread = visit.thread(session, token)
        feed = visit.site.feeds[thread.feed]
        words = visit.words(feed.language)
        standings = _standings(session, thread, feed.rules, words)
        if number is not None and number not in standings:
            raise HTTPException(404)
        number = number or max(standings, default=0)
        standing = standings.get(number)
        of_game = (col(RulingRow.thread_id) == thread.id) & (col(RulingRow.game_number) == number)
        entries = chronicle.entries(session, words, of_game, _RULINGS)
        frames = [] if standing and standing.state == "unclear" else list(replay.frames(entries))
        steps = _next_posts(standing)
        return visit.page(
            "game.html",
            words,
            feed=feed,
            thread=thread,
            standing=standing,
            standings=list(standings.values()),
            entries=entries,
            frames=frames,
            frame=next((frame for frame in frames[:-1] if frame.entry.id == at), None),
            steps=steps,
            step=step if step in steps else None,
            markups=copying.MARKUPS,
            markup=markup if markup in copying.MARKUPS else copying.usual_markup(feed),
            offer=_offer(thread, standing, feed.danger),
            scores=scores.scores(session, [thread.id]),
        )


@router.api_route("/t/{token}/version", methods=READING)
def version(visit: ThisVisit, token: str) -> Response:
    """An open page asks this again and again, and reloads when the answer changes."""
    with visit.site.reading() as session:
        return PlainTextResponse(str(visit.thread(session, token).version))


def _standings(
    session: Session, thread: ThreadRow, rules: Rules, words: Words
) -> dict[int, Standing]:
    """Of each game up to the thread's own: the worker may have started another since."""
    if not (current := thread.state.game):
        return {}
    earlier = (game for game in scores.games(session, [thread.id]) if game.number < current.number)
    games = [*earlier, current]
    names = accounts.names(session, {game.last_mover for game in games if game.last_mover})
    return {game.number: Standing(thread.state, game, rules, names, words) for game in games}


def _next_posts(standing: Standing | None) -> dict[str, copying.Posts]:
    if not standing or not standing.takes_steps:
        return {}
    return copying.next_posts(standing.game.position, standing.words.writer)


def _offer(thread: ThreadRow, standing: Standing | None, danger: Danger) -> Position | None:
    """Where the referee cannot reply, only the page shows the repair that `!ok` accepts."""
    offer = thread.state.offer
    if not offer or not thread.state.takes_new_board or (standing and not standing.is_current):
        return None
    return Position(offer.repair.board, danger)
