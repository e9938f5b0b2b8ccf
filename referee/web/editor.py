"""The board editor: its page, and the questions that its script asks."""

import math
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel, Field

from referee.game import Board, Cell, Danger, Position
from referee.game.board import MAX_COLUMNS, MAX_ROWS
from referee.game.form import TooLarge
from referee.judging import assess
from referee.judging.assessment import Assessment
from referee.reading import read_pasted
from referee.replies.reasons import marked_cells
from referee.solving import Difficulty, new_board
from referee.web import copying
from referee.web.solver import CrowdedError, Solver, TooSlowError
from referee.web.visit import READING, ThisVisit, Visit
from referee.web.words import Words

router = APIRouter()

Answer = dict[str, Any]
_Row = Annotated[str, Field(pattern=r"^[SZ1-5x_?]+$", max_length=MAX_COLUMNS)]


class Question(BaseModel):
    danger: Danger = Danger.AROUND


class Drawn(Question):
    rows: tuple[_Row, ...] = Field(min_length=1, max_length=MAX_ROWS)


class Pasted(Question):
    text: str


class Wish(Question):
    difficulty: Difficulty = Difficulty.NORMAL


@router.api_route("/editor", methods=READING)
def editor(visit: ThisVisit, danger: Danger | None = None) -> Response:
    usual = next((feed.danger for feed in visit.site.feeds.values()), Danger.AROUND)
    return visit.page(
        "editor.html",
        visit.words(),
        danger=danger or usual,
        zones={each: each.zone(Cell(0, 0)) for each in Danger},
        difficulties=list(Difficulty),
        markups=copying.MARKUPS,
    )


@router.post("/editor/check")
def check(visit: ThisVisit, drawn: Drawn) -> Answer:
    with _turn(visit) as solver:
        return _checked(solver, Board(drawn.rows), drawn.danger, visit.words())


@router.post("/editor/paste")
def paste(visit: ThisVisit, pasted: Pasted) -> Answer:
    words = visit.words()
    with _turn(visit) as solver:
        if boards := solver.call(read_pasted, pasted.text).boards:
            return _checked(solver, boards[-1].board, pasted.danger, words)
    return {"error": words("editor.no_board")}


@router.post("/editor/new")
def new(visit: ThisVisit, wish: Wish) -> Answer:
    with _turn(visit) as solver:
        board = solver.call(new_board, secrets.token_hex(8), wish.difficulty, wish.danger)
        return _checked(solver, board, wish.danger, visit.words())


@router.post("/editor/repair")
def repair(visit: ThisVisit, drawn: Drawn) -> Answer:
    words = visit.words()
    with _turn(visit) as solver:
        if not (found := solver.call(assess, Board(drawn.rows), drawn.danger).repair):
            return {"error": words("editor.no_repair")}
        answer = _checked(solver, found.board, drawn.danger, words)
    moved = (cell for change in found.changes for cell in (change.source, change.target))
    return answer | {
        "headline": words("editor.repaired"),
        "sentences": words.writer.changes(found),
        "changed": list(filter(None, moved)),
    }


@contextmanager
def _turn(visit: Visit) -> Iterator[Solver]:
    site, client = visit.site, visit.request.client.host if visit.request.client else ""
    if wait := site.allowance.wait(client):
        raise HTTPException(429, headers={"Retry-After": str(math.ceil(wait))})
    try:
        with site.solver.turn():
            began = time.monotonic()
            try:
                yield site.solver
            finally:
                site.allowance.charge(client, time.monotonic() - began)
    except CrowdedError:
        raise HTTPException(429, headers={"Retry-After": "2"}) from None
    except TooSlowError:
        raise HTTPException(422) from None


def _checked(solver: Solver, board: Board, danger: Danger, words: Words) -> Answer:
    """Everything but the route."""
    assessment = solver.call(assess, board, danger, with_repair=False)
    sentences = words.writer.problems(assessment)
    if any(isinstance(fault, TooLarge) for fault in assessment.faults):
        return {"error": sentences[0]}
    if assessment.obstacle:
        sentences.append(words.writer.why(assessment.obstacle))
    state = _state(assessment)
    return {
        "rows": board.rows,
        "state": state,
        "headline": words(f"editor.{state}"),
        "sentences": sentences,
        "marked": sorted(marked_cells(assessment)),
        "changed": [],
        "posts": copying.posts(Position(board, danger), words.writer),
    }


def _state(assessment: Assessment) -> str:
    if assessment.faults:
        return "invalid"
    return {True: "winnable", False: "unwinnable", None: "undecided"}[assessment.winnable]
