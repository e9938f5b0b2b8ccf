from tests.support.feed_harness import mail, open_harness

__all__ = ["mail", "open_harness"]
