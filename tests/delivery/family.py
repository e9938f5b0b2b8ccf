"""A game by mail, in which everybody answers the referee's last mail to them."""

from tests.support.feed_harness import BOARD, WINNING_WORDS


class Family:
    """Anna has started a game, and Bernd and Clara have accepted her invitation."""

    def __init__(self, mail):
        self.mail, self.steps = mail, 0
        mail.post("anna", BOARD, cc=["bernd", "clara"])
        mail.round()
        for name in ("bernd", "clara"):
            self.writes(name, "!stand")

    def writes(self, name, text):
        """What is sent in the round after it."""
        self.mail.answer(name, text)
        return self.mail.round()

    def walk(self, steps, greeting=""):
        """Anna and Bernd take turns on the way to the goal."""
        sent = []
        for _ in range(steps):
            name, word = ("anna", "bernd")[self.steps % 2], WINNING_WORDS[self.steps]
            sent += self.writes(name, f"{word}\n{greeting}")
            self.steps += 1
        return sent
