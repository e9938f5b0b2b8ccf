"""The real worker and the real channel on a stand-in forum, one round at a time."""

from datetime import UTC, datetime

from referee.channels.kinds import open_channel
from referee.store import games, threads
from referee.worker.rounds import FeedWorker
from tests.support.feed_harness import FeedHarness


class ForumHarness(FeedHarness):
    def __init__(self, url, site, **keys):
        self.site = site
        super().__init__(url, site.settings(first_poll="judge", **keys))
        self.now = datetime.now(UTC)

    def restart(self, **changed_keys):
        super().restart(**changed_keys)
        feed = self.settings.feeds[0]
        self.worker = FeedWorker(
            self.settings, feed, self.database, open_channel(feed), self.alerts, lambda: self.now
        )

    def play(self, author, text):
        """Posts the text, and returns the verdicts that players get in the next round."""
        self.site.say(author, text)
        return self.new_verdicts()

    def new_verdicts(self):
        """Runs a round, and returns its verdicts other than `ignored`."""
        before = len(self.log())
        self.round()
        assert self.worked
        return [each for each in self.verdicts()[before:] if each != "ignored"]

    def steps(self):
        """The leaderboard, as names and their steps."""
        with self.database.session() as db:
            scores = games.scores(db, [threads.only(db, "maus").id])
        return sorted((score.name, score.steps) for score in scores)
