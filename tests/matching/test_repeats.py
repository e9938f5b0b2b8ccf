"""Where a mail repeats the answered one, that is a quote, under any heading or none."""

import random
import textwrap

import pytest

from tests.reading.test_wordings import WORDINGS
from tests.support.games import playing, quoted
from tests.support.played_thread import TO_ALL

HEADINGS = [
    "",
    "Am 3. März 2026 um 10:07 schrieb Bernd <bernd@example.org>:",
    "Dne 3.3.2026 v 10:07 Bernd napsal(a):",
    "Ar 3 Maw 2026 am 10:07, Bernd <bernd@example.org>\nysgrifennodd:",
    "2026年3月3日(火) 10:07 Bernd <bernd@example.org>:",
    "Lähettäjä: Bernd\nLähetetty: tiistai 3. maaliskuuta 2026 10.07\nAihe: Re: Maus",
    "------ Pôvodná správa ------",
    "Bernd meinte dazu:",
    "~~~",
]
CHAT = [text for text in WORDINGS["de"]["chat"] if "\n" not in text]


def answered_mail(rng, played, quote):
    """A step that is safe, in one of the ways in which players write it."""
    word = rng.choice(["!rechts", "!rechts", "rechts", "→", "!rechts LG Bernd", "Mein Zug: rechts"])
    step = rng.choice([word, word, played.board((1, played.mouse.column + 1))])
    chat = rng.choice(
        ["", "", "Das Wetter ist heute so schön, dass wir nachher noch an den See wollen."]
    )
    own = step if step == "→" else f"{step}\n{chat}"
    return f"{own}\n\n{rng.choice(HEADINGS[:2])}\n{quoted(quote)}" if quote else own


def repeated(rng, mail):
    width = rng.choice([30, 72, 998])
    lines = [
        wrapped
        for line in mail.splitlines()
        for wrapped in (
            [line] if line.startswith(">") or "|" in line else textwrap.wrap(line, width) or [""]
        )
    ]
    text = "\n".join(lines)
    return quoted(text) if rng.random() < 0.2 else text


@pytest.mark.parametrize("seed", range(12))
def test_no_chat_above_any_quoted_mail_makes_a_step(seed):
    rng, played, mail = random.Random(seed), playing(by_mail=True), ""
    for player in ("anna", "bernd") * 3:
        mail = answered_mail(rng, played, rng.choice([mail, mail, ""]))
        assert played.post(player, mail, reply_to=played.last_id) == "moved", mail
        answered, moment = played.last_id, played.game.moment
        for heading in HEADINGS:
            post = f"{rng.choice(CHAT)}\n\n{heading}\n{repeated(rng, mail)}"
            ruling = played.post("clara", post, reply_to=answered, recipients=TO_ALL)
            assert played.game.moment == moment, post
            assert ruling == "ignored" or heading in ("", *HEADINGS[-2:]), post
        played.last_id = answered


@pytest.mark.parametrize("heading", HEADINGS[1:-2])
@pytest.mark.parametrize("word", ["!rechts", "!runter"])
def test_the_senders_word_above_an_unmarked_quote_is_their_only_one(heading, word):
    played = playing(by_mail=True)
    played.post("anna", "!rechts", reply_to="p1")
    assert played.post("bernd", f"{word}\n\n{heading}\n!rechts", reply_to="p2") == "moved"


@pytest.mark.parametrize(
    ("post", "ruling"),
    [
        ("!runter", "lost danger"),
        ("!runter\n\n!runter", "lost danger"),
        ("Hallo!\n!runter\n\n> !runter", "lost danger"),
        ("Ich auch\n!runter", "refused unconfirmed"),
    ],
)
def test_the_same_word_as_the_answered_mails_is_doubtful_only_where_a_quote_would_stand(
    post, ruling
):
    played = playing("D", by_mail=True)
    played.post("bernd", "!runter", reply_to="p2")
    assert played.post("clara", post, reply_to="p3") == ruling


def test_a_word_below_a_copy_of_the_referees_mail_is_the_senders():
    played = playing("R", by_mail=True)
    text = played.text
    reply = played.reply(text, reply_to="p2")
    assert (
        played.post(
            "bernd", f"Aha\n\n{textwrap.fill(text.partition('01.')[0], 20)}", reply_to=reply
        )
        == "ignored"
    )
    assert played.post("bernd", f"{text}\n\n!runter", reply_to=reply) == "moved"


@pytest.mark.parametrize("post", ["Hallo,\n!runter\nLG Clara", "Mein Zug:\n!runter"])
def test_a_repeated_word_in_the_senders_own_frame_counts(post):
    played = playing(by_mail=True)
    played.post("bernd", "!runter", reply_to="p1")
    assert played.post("clara", post, reply_to="p2") == "moved"
