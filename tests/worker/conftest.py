from tests.support.feed_harness import forum, mail, open_harness

__all__ = ["forum", "mail", "open_harness"]
