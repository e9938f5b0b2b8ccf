"""A thread's page with its replay and the next post, and its rulings as an Atom feed."""

import hashlib
from datetime import datetime
from functools import partial
from typing import Annotated
from uuid import NAMESPACE_URL, uuid5

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import PlainTextResponse

from referee.commands import Command
from referee.game import Danger, Game, Position
from referee.posts import Markup
from referee.settings.loading import AnyFeed
from referee.store import games, rulings
from referee.store.database import Session
from referee.store.tables import Thread
from referee.web import timeline, venues
from referee.web.game_status import GameStatus
from referee.web.request import READING, TEMPLATES, ThisRequest
from referee.web.roster import Roster, leaderboard
from referee.web.venues import Venue
from referee.web.words import Words, words_in

router = APIRouter()

_RULINGS = 2000
_REFUSALS = 20
_ENTRIES = 50
_GAMES_LISTED = 10


@router.api_route("/t/{token}", methods=READING)
def game_page(
    request: ThisRequest,
    token: str,
    number: Annotated[int | None, Query(alias="game")] = None,
    at: int | None = None,
    step: str | None = None,
    markup: Markup | None = None,
) -> Response:
    """The page. `at`, `step` and `markup` replace the slider and copy form without a script."""
    with request.site.reading() as db:
        thread = request.thread(db, token)
        feed = request.site.feeds[thread.feed]
        words = request.words(feed.language)
        latest = thread.state.game.number if thread.state.game else 0
        if number is not None and not 1 <= number <= latest:
            raise HTTPException(404)
        number = number or latest
        log = rulings.of_play(db, thread.id, number, _RULINGS, _REFUSALS)
        listed = _games_around(db, thread, number)
        players = [*(row.account_id for row in log), *(game.last_mover for game in listed)]
        roster = Roster(db, thread, players, words)
        statuses = {
            game.number: GameStatus(thread.state, game, feed.rules, roster, words)
            for game in listed
        }
        status = statuses.get(number)
        entries = timeline.entries(log, roster, words)
        frames = [] if status and status.state == "unclear" else list(timeline.frames(entries))
        return request.page(
            "game.html",
            words,
            feed=feed,
            thread=thread,
            opener=roster.opener,
            status=status,
            start_times=games.start_times(db, thread.id, statuses),
            statuses=list(statuses.values()),
            entries=entries,
            frames=frames,
            frame=timeline.earlier_frame(frames, at),
            most_refusals=_REFUSALS,
            offer=_offer(thread, status, feed.danger),
            leaderboard=leaderboard(games.standings(db, [thread.id]), words),
            last_post_url=next((each.url for each in reversed(entries) if each.url), None),
            step=step,
            markup=markup,
            **_joining(db, thread, feed, status, words, request.site.now()),
        )


@router.api_route("/t/{token}/version", methods=READING)
def version(request: ThisRequest, token: str) -> Response:
    """An open page asks this again and again, and reloads when the answer changes."""
    with request.site.reading() as db:
        return PlainTextResponse(str(request.thread(db, token).version))


def _games_around(db: Session, thread: Thread, number: int) -> list[Game]:
    """That game and its neighbours, up to the thread's own: a later one may just have begun."""
    if not (current := thread.state.game):
        return []
    first = max(1, min(number - _GAMES_LISTED // 2, current.number - _GAMES_LISTED + 1))
    last = first + _GAMES_LISTED - 1
    earlier = games.numbered(db, thread.id, first, min(last, current.number - 1))
    return [*earlier, current] if current.number <= last else earlier


def _joining(
    db: Session,
    thread: Thread,
    feed: AnyFeed,
    status: GameStatus | None,
    words: Words,
    now: datetime,
) -> dict[str, object]:
    """The facts for `next_post.html`."""
    venue, code = Venue.of(feed), venues.code_of(db, thread)
    game = status.game if status and status.takes_steps else None
    commands = status.commands(now) if status else [Command.NEW]
    code_in_text = code if venue.by_mail else None
    to_copy = next(iter(commands), Command.BOARD)
    is_copied = not game and (venue.address or to_copy is Command.BACK)
    return {
        "venue": venue,
        "tap_links": venue.tap_links(code, game, words) if game else [],
        "steps": venues.next_posts(game, words.writer, code_in_text) if game else {},
        "commands": commands,
        "command_link": partial(venue.command_link, words, code),
        "command_post": is_copied and venues.command_post(to_copy, feed, words, code_in_text),
        "markups": (Markup.TEXT,) if venue.by_mail else venues.MARKUPS,
        "usual_markup": venues.usual_markup(feed),
    }


def _offer(thread: Thread, status: GameStatus | None, danger: Danger) -> Position | None:
    """The open repair. Where the referee cannot reply, only the page shows it."""
    offer = thread.state.offer
    if not offer or not thread.state.takes_new_board or (status and not status.is_current):
        return None
    return Position(offer.repair.board, danger)


@router.api_route("/t/{token}/feed.atom", methods=READING)
def atom(request: ThisRequest, token: str) -> Response:
    with request.site.reading() as db:
        thread = request.thread(db, token)
        # A feed reader's Accept-Language says nothing about its user.
        words = words_in(request.chosen_language or request.site.feeds[thread.feed].language)
        log = rulings.of_play(db, thread.id, None, _ENTRIES, _REFUSALS)
        roster = Roster(db, thread, (row.account_id for row in log), words)
        site = request.site.url or str(request.http.base_url).rstrip("/")
        document = TEMPLATES.get_template("feed.xml").render(
            say=words,
            thread=thread,
            opener=roster.opener,
            entries=timeline.entries(log, roster, words),
            page=f"{site}/t/{token}",
            urn=lambda part: uuid5(NAMESPACE_URL, f"{token}/{part}").urn,
            as_text=lambda game: words.writer.board(game.position, Markup.TEXT),
        )
    tag = f'"{hashlib.sha256(document.encode()).hexdigest()[:20]}"'
    if tag in request.http.headers.get("if-none-match", ""):
        return Response(status_code=304, headers={"ETag": tag})
    return Response(
        document, media_type="application/atom+xml; charset=utf-8", headers={"ETag": tag}
    )
