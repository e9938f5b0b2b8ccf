"""What a thread's page, its Atom feed and `!scores` cost as its history grows.

`python -m bench.web` plays the games through the real worker, on SQLite, and reports the median CPU
time. A page's includes that of the client, which is `urllib`. The threads take turns in each run.
"""

import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import cycle
from urllib.request import ProxyHandler, build_opener

from referee.store import threads
from referee.web import serving
from tests.support.feed_harness import BOARD, FORUM_FEED, WINNING_WORDS, FeedHarness

FEW, MANY, TARGET = 30, 300, 1.5
PLAYERS, RUNS = 12, 41


class PlayedThread:
    def __init__(self, games, stack):
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        self.forum = FeedHarness(f"sqlite:///{folder}/referee.db", FORUM_FEED, answers_per_hour=999)
        stack.enter_context(closing(self.forum))
        self._play(games)
        address = stack.enter_context(serving(self.forum.settings, self.forum.database, 0))
        with self.forum.database.session() as db:
            thread = threads.only(db, "maus")
        assert thread.state.game.number == games
        self.url, self.client = f"{address}/t/{thread.token}", build_opener(ProxyHandler({}))

    def _play(self, games):
        players = cycle(f"player{number}" for number in range(PLAYERS))
        player = next(players)
        for _ in range(games):
            post = self.forum.post(player, BOARD)
            for word in WINNING_WORDS:
                post = self.forum.post(player := next(players), word, answering=post)
            self._round()

    def _round(self):
        replies = self.forum.round()
        self.forum.inbox.events.clear()
        return replies

    def page(self):
        self.client.open(self.url).read()

    def atom(self):
        self.client.open(f"{self.url}/feed.atom").read()

    def scores(self):
        self.forum.post("player0", "!scores")
        assert self._round()


def _milliseconds(job, thread):
    began = time.process_time()
    job(thread)
    return 1000 * (time.process_time() - began)


def main():
    print(f"{'CPU, ms':<10}{FEW:>5} games{MANY:>5} games{'ratio':>8}{'target':>8}")
    with ExitStack() as stack:
        played = [PlayedThread(games, stack) for games in (FEW, MANY)]
        for job in (PlayedThread.page, PlayedThread.atom, PlayedThread.scores):
            runs = [[_milliseconds(job, thread) for thread in played] for _ in range(RUNS)]
            few, many = map(statistics.median, zip(*runs, strict=True))
            verdict = "met" if many / few <= TARGET else "MISSED"
            row = f"{job.__name__:<10}{few:>11.1f}{many:>11.1f}{many / few:>8.2f}{TARGET:>8}"
            print(row, verdict, flush=True)


if __name__ == "__main__":
    main()
