"""The board editor: its page, and the questions that its script asks."""

import math
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel, Field

from referee.game import Board, Cell, Danger, Position
from referee.game.board import MAX_COLUMNS, MAX_ROWS
from referee.game.form import MissingMark, TooLarge, WrongCatCount
from referee.judging import assess
from referee.judging.assessment import Assessment
from referee.posts import Markup
from referee.reading import read_pasted
from referee.reading.codes import Code
from referee.replies.reasons import marked_cells
from referee.settings.loading import AnyFeed
from referee.solving import Difficulty, Size, new_board
from referee.solving.generating import shape_of
from referee.store.database import Session
from referee.web import venues
from referee.web.request import READING, PageRequest, ThisRequest
from referee.web.roster import Roster
from referee.web.solver import RateLimit, Solver, TooBusyError, TooSlowError
from referee.web.venues import Venue
from referee.web.words import Words

router = APIRouter()

Answer = dict[str, Any]
_Row = Annotated[str, Field(pattern=r"^[SZ1-5x_?]+$", max_length=MAX_COLUMNS)]
_MOST_CHANGES_LISTED = 3


class EditorQuery(BaseModel):
    danger: Danger = Danger.AROUND


class DrawnBoard(EditorQuery):
    rows: tuple[_Row, ...] = Field(min_length=1, max_length=MAX_ROWS)


class PastedText(EditorQuery):
    text: str


class NewBoardWish(EditorQuery):
    difficulty: Difficulty = Difficulty.NORMAL
    size: Size = Size.NORMAL


class RoundKey(BaseModel):
    token: str


@router.api_route("/editor", methods=READING)
def editor(
    request: ThisRequest,
    danger: Danger | None = None,
    size: Size = Size.NORMAL,
    markup: Markup | None = None,
) -> Response:
    feed, words = request.site.usual_feed, request.words()
    usual_markup = venues.usual_markup(feed) if feed else Markup.TEXT
    with request.site.reading() as db:
        destination = _new_round(db, feed, words)
    return request.page(
        "editor.html",
        words,
        danger=danger or (feed.danger if feed else Danger.AROUND),
        zones={each: each.zone(Cell(0, 0)) for each in Danger},
        difficulties=list(Difficulty),
        size=size,
        shapes={each: shape_of(each) for each in Size},
        markup=markup if markup in venues.MARKUPS else usual_markup,
        frames={each: _frame(each, words) for each in venues.MARKUPS},
        destination=destination,
    )


def _frame(markup: Markup, words: Words) -> list[str]:
    """What a post has before, between and after a board's rows. The script needs it to copy."""
    board = Board(("S", "Z"))
    any_row = "|".join(map(re.escape, str(board).splitlines()))
    return re.split(any_row, words.writer.board(Position(board, Danger.NONE), markup))


def _new_round(db: Session, feed: AnyFeed | None, words: Words) -> Answer:
    """Where a board goes that was drawn for no round. Only a public feed's address is given."""
    if not feed or not feed.public or not (venue := Venue.of(feed)).address:
        return {"hint": words("editor_hint")}
    return {
        "hint": words("editor_hint_for_new_round", address=venue.address),
        "notice": words("public_round", by_mail=True),
        "mail": _mail(venue, venues.code_of(db, None), "editor_send_as_new_round", words),
    }


@router.post("/editor/round")
def round_(request: ThisRequest, key: RoundKey) -> Answer:
    """What the editor needs to draw for a thread. It is a POST, so that no log gets the token."""
    words = request.words()
    with request.site.reading() as db:
        thread = request.thread(db, key.token)
        opener, code = Roster(db, thread, (), words).opener, venues.code_of(db, thread)
    feed, game = request.site.feeds[thread.feed], thread.state.game
    venue = Venue.of(feed)
    answer: Answer = {
        "name": words("thread_name", name=opener),
        "page": f"t/{thread.token}?lang={words.language}",
        "language": feed.language,
        "danger": feed.danger,
        "size": thread.state.size,
        "markup": venues.usual_markup(feed),
        "played": game.position.board.rows if game else None,
        "notice": words("public_round", by_mail=venue.by_mail) if feed.public else "",
    }
    if venue.address:
        mail = _mail(venue, code, "editor_send_to_round", words)
        return answer | {"hint": words("editor_hint_for_round"), "mail": mail}
    if venue.by_mail:
        return answer | {"hint": words("editor_hint_by_mail")}
    return answer | {"hint": words("editor_hint_in_forum"), "forum": venue.url}


def _mail(venue: Venue, code: Code, label: str, words: Words) -> Answer:
    """The script appends the board and the code to the link."""
    return {"label": words(label), "link": venue.mail_link(words), "code": str(code)}


@router.post("/editor/check")
def check(request: ThisRequest, drawn: DrawnBoard) -> Answer:
    with _turn(request) as solver:
        return _checked(solver, Board(drawn.rows), drawn.danger, request.words())


@router.post("/editor/paste")
def paste(request: ThisRequest, pasted: PastedText) -> Answer:
    words = request.words()
    with _turn(request) as solver:
        content = solver.call(read_pasted, pasted.text)
        if not content.boards:
            return {"error": words("editor_too_much" if content.too_large else "editor_no_board")}
        answer = _checked(solver, content.boards[-1].board, pasted.danger, words)
    if len(content.boards) > 1:
        answer["note"] = words("editor_took_last", count=len(content.boards))
    return answer


@router.post("/editor/new")
def new(request: ThisRequest, wish: NewBoardWish) -> Answer:
    with _turn(request) as solver:
        seed = secrets.token_hex(8)
        board = solver.call(new_board, seed, wish.difficulty, wish.danger, wish.size)
        return _checked(solver, board, wish.danger, request.words())


@router.post("/editor/repair")
def repair(request: ThisRequest, drawn: DrawnBoard) -> Answer:
    words = request.words()
    with _turn(request) as solver:
        if not (found := solver.call(assess, Board(drawn.rows), drawn.danger).repair):
            return {"error": words("editor_no_repair")}
        answer = _checked(solver, found.board, drawn.danger, words)
    moved = (cell for change in found.changes for cell in (change.source, change.target))
    sentences = words.writer.changes(found)
    if len(sentences) > _MOST_CHANGES_LISTED:
        sentences = [words("editor_many_changes", count=len(found.changes))]
    return answer | {
        "headline": words("editor_repaired"),
        "sentences": sentences,
        "changed": list(filter(None, moved)),
    }


@contextmanager
def _turn(request: PageRequest) -> Iterator[Solver]:
    """Waits for the solver, and charges the client for the time that it is used."""
    site, client = request.site, request.http.client.host if request.http.client else ""
    _check_allowance(site.rate_limit, client)
    try:
        with site.solver.turn():
            _check_allowance(site.rate_limit, client)  # Its other requests may have used it up.
            began = time.monotonic()
            try:
                yield site.solver
            finally:
                site.rate_limit.charge(client, time.monotonic() - began)
    except TooBusyError:
        raise HTTPException(429, headers={"Retry-After": "2"}) from None
    except TooSlowError:
        raise HTTPException(422) from None


def _check_allowance(rate_limit: RateLimit, client: str) -> None:
    if wait := rate_limit.wait(client):
        raise HTTPException(429, headers={"Retry-After": str(math.ceil(wait))})


def _checked(solver: Solver, board: Board, danger: Danger, words: Words) -> Answer:
    """Returns the verdict on the board for the editor's script. The route stays secret."""
    assessment = solver.call(assess, board, danger, with_repair=False)
    sentences = _problems(assessment, words)
    if any(isinstance(fault, TooLarge) for fault in assessment.faults):
        return {"error": sentences[0]}
    if assessment.obstacle:
        sentences.append(words.writer.why(assessment.obstacle))
    state = _state(assessment)
    return {
        "rows": board.rows,
        "state": state,
        "headline": words(f"editor_{state}"),
        "sentences": sentences,
        "marked": sorted(marked_cells(assessment)),
        "changed": [],
        "warning": "" if assessment.winnable else words("editor_would_be_refused"),
    }


def _problems(assessment: Assessment, words: Words) -> list[str]:
    """A sentence for all missing stops, one for all missing cats, and one for each other fault."""
    stops, rows, others = [], [], []
    for fault in assessment.faults:
        match fault:
            case MissingMark(mark):
                stops.append(mark)
            case WrongCatCount(row, cats=()):
                rows.append(row)
            case _:
                others.append(fault)
    return [
        *([words("editor_missing_stops", marks=stops)] if stops else []),
        *([words("editor_missing_cats", rows=rows)] if rows else []),
        *words.writer.problems(replace(assessment, faults=tuple(others))),
    ]


def _state(assessment: Assessment) -> str:
    if assessment.faults:
        return "invalid"
    return {True: "winnable", False: "unwinnable", None: "undecided"}[assessment.winnable]
