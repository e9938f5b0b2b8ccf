"""Whatever keeps mail from leaving, nobody misses the start or the end of a game."""

import random
import re

import pytest

from referee.channels.base import ChannelError, DeferredError
from referee.judging import moderation
from referee.store.tables import News
from referee.worker import recording
from tests.support.feed_harness import BOARD, MAIL_FEED, WINNING_WORDS, recipients, text_of
from tests.worker.test_failures import rows

PLAYERS = ("anna", "bernd", "clara", "dirk")
LIST = "games@lists.example.org"
DOWN = ChannelError("SMTP is down.")
MILESTONE = re.compile(r"Spiel (\d+) beginnt!|Das war Spiel (\d+)|hat das Spiel (abgebrochen)")


def milestones_for(mail, address):
    texts = (text_of(reply) for reply in mail.sender.sent if reply.recipient == address)
    found = (each for text in texts for each in MILESTONE.findall(text))
    return [f"start {start}" if start else "end" for start, *_ in found]


def drain(mail):
    mail.sender.errors.clear()
    for _ in range(3):
        mail.wait(hours=5)
        mail.round()


def test_a_win_reaches_the_others_although_the_next_game_began_while_smtp_was_down(mail):
    opening = mail.post("anna", BOARD)
    mail.post("clara", "Ich schaue zu", answering=opening)
    mail.round()
    mail.sender.errors[None] = DOWN
    won = mail.win(opening)
    mail.round()
    mail.post("anna", "!neu", answering=won)
    mail.round()
    drain(mail)
    assert milestones_for(mail, "clara@example.org") == ["start 1", "end", "start 2"]
    assert rows(mail, News) == []


def test_a_reply_first_tells_the_win_that_its_reader_has_not_heard_of(mail):
    opening = mail.post("anna", BOARD)
    mail.post("clara", "Ich schaue zu", answering=opening)
    mail.round()
    mail.win(opening)
    mail.post("clara", "!hilfe", answering=opening)
    (to_clara,) = [reply for reply in mail.round() if reply.recipient == "clara@example.org"]
    assert 0 < text_of(to_clara).index("Gewonnen! Anna") < text_of(to_clara).index("So spielst")
    assert mail.log()[-1].text.startswith("So spielst du mit.")


def test_a_full_mailbox_gets_two_mails_for_all_that_it_missed(mail):
    post = mail.post("anna", BOARD)
    mail.post("clara", "Ich schaue zu", answering=post)
    mail.round()
    mail.sender.errors["clara@example.org"] = DeferredError("mailbox full")
    for number, word in enumerate(WINNING_WORDS[:6]):
        post = mail.post(PLAYERS[number % 2], word, answering=post)
        mail.round()
    mail.sender.sent.clear()
    drain(mail)
    assert recipients(mail.sender.sent) == ["clara", "clara"]
    assert re.findall(r"Zug (\d):", "".join(map(text_of, mail.sender.sent))) == list("123456")


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("seed", range(12))
def test_under_any_outages_every_start_and_end_reaches_every_member_in_order(open_harness, seed):
    dice, mail = random.Random(seed), open_harness(MAIL_FEED, winner_days=0)
    on_list = {"mailing_list": LIST} if seed % 4 == 0 else {}
    readers = [LIST] if on_list else [mail.account(name) for name in PLAYERS]
    post = mail.post("anna", BOARD.replace("|Z|", "|_|"), **on_list)
    for name in PLAYERS[1:]:
        mail.post(name, "Gern", answering=post)

    def write(name, text):
        written = mail.post(name, text, answering=post, **on_list)
        if dice.random() < 0.2:
            mail.post(dice.choice(PLAYERS), dice.choice(["!stand", "Hallo"]), answering=written)
        if dice.random() < 0.4:
            full = dict.fromkeys(dice.sample(readers, 1), DeferredError("mailbox full"))
            mail.sender.errors = dice.choice([{}, {None: DOWN}, full])
            mail.wait(minutes=dice.choice([0, 1, 20]))
            if dice.random() < 0.2:
                mail.restart()
            mail.round()
        return written

    for game in range(4):
        board = BOARD.replace("|5|Z|_|_|_|x|", "|5|Z|_|_|x|_|") if game % 2 else BOARD
        post = write(dice.choice(PLAYERS), board)
        words = WINNING_WORDS[: dice.choice([0, 3, None])]
        for number, word in enumerate(words):
            post = write(PLAYERS[number % 4], word)
        if words != WINNING_WORDS:
            mail.round()
            recording.moderate(mail.worker.feed, 1, moderation.end, "boss")
    drain(mail)

    happened = [each for game in range(1, 5) for each in (f"start {game}", "end")]
    assert {reader: milestones_for(mail, reader) for reader in readers} == dict.fromkeys(
        readers, happened
    )
    assert rows(mail, News) == []
