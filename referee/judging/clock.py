"""What happens in a thread when nobody writes."""

from dataclasses import replace
from datetime import datetime, timedelta

from referee.game import Game, Position
from referee.judging.judgement import Judgement, Reminder, WinnersTimeOver
from referee.judging.play import start
from referee.judging.rulings import BoardSource
from referee.solving import new_board
from referee.solving.results import Difficulty
from referee.threads.state import Rules, ThreadState


def due_at(thread: ThreadState, rules: Rules) -> datetime | None:
    """When `tick` will next have something to say, if the thread stays as it is."""
    if thread.paused or thread.unclear or thread.moment in thread.reminded:
        return None
    if not thread.running_game:
        is_news = rules.winner_days and not thread.winner_passed
        return thread.winner_until(rules) if is_news or rules.own_board else None
    if rules.remind_days is None or not thread.changed_at:
        return None
    return thread.changed_at + timedelta(days=rules.remind_days)


def tick(thread: ThreadState, now: datetime, rules: Rules, seed: str) -> Judgement:
    """A reminder or the end of the winner's time, once for each position; else silence."""
    due = due_at(thread, rules)
    if not due or now < due or not thread.moment or not thread.changed_at:
        return Judgement(thread)
    told = Judgement(replace(thread, reminded=(*thread.reminded, thread.moment)))
    if thread.running_game:
        return told.saying(Reminder(quiet_days=(now - thread.changed_at).days))
    told = told.saying(WinnersTimeOver())
    if not rules.own_board:
        return told
    board = new_board(seed, Difficulty.NORMAL, rules.danger, thread.size)
    return told.ruling(start(thread, Game(Position(board, rules.danger)), BoardSource.REFEREE, now))
