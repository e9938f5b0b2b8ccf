"""Only a certain step can lose, a likely one counts if it is safe, and a possible one is asked."""

import random
from dataclasses import replace

import pytest

from referee.game import Direction
from referee.posts import Markup
from referee.reading.doubts import Doubt
from referee.reading.subjects import bare_subject
from tests.reading.test_wordings import WORDINGS
from tests.support.games import (
    BOARD,
    OTHER_BOARD,
    TO_A_CAT,
    TO_THE_GOAL,
    UNWINNABLE_BOARD,
    playing,
    quoted,
    with_o,
    without_rows,
)
from tests.support.played_thread import PlayedThread

SAFE, DEADLY = "D", "DD"
"""After these steps, the next one down is safe, or deadly."""


def step_down(steps, dress, **options):
    played = playing(steps)
    return played.post(
        "clara", dress(played.board(played.mouse.towards(Direction.DOWN))), **options
    )


@pytest.mark.parametrize(
    "dress",
    [
        lambda board: f"Jetzt seid ihr dran.\n{board}",
        lambda board: f"Bitte sehr\n-- \nClara\n{board}",
        lambda board: f"!runter\n{without_rows(board, 1, 2, 6, 7)}",
        lambda _: "Huhu! !runter LG Clara",
        lambda _: "Hallo\n↓\nGruß\nClara",
    ],
)
def test_a_certain_step_can_lose(dress):
    assert (step_down(SAFE, dress), step_down(DEADLY, dress)) == ("moved", "lost danger")


@pytest.mark.parametrize(
    "dress",
    [
        lambda board: f"Das hier wäre ein Fehler:\n{board}",
        lambda board: f"{board}\nGeht das so?",
        lambda board: without_rows(board, 1, 2, 6, 7),
        lambda board: [row for row in board.splitlines() if "o" in row][-1],
        lambda board: f"Wer macht weiter?\n{board}",
        lambda _: "!runter\nWar nur Spaß!",
        lambda _: "Schönes Wetter heute.\n\n!runter",
        lambda _: "!runter\n!sag Mal sehen, ob das gutgeht",
        lambda _: "!runter und schnell weg",
        lambda _: "Schiri, eins runter",
    ],
)
def test_a_likely_step_counts_if_it_is_safe(dress):
    assert (step_down(SAFE, dress), step_down(DEADLY, dress)) == ("moved", "refused unconfirmed")


@pytest.mark.parametrize(
    "post",
    [
        "Dann laufe ich mal nach unten",
        "Zeile 3, Spalte 1",
        "[quote=anna]Auf geht's\n!runter[/quote]",
        "So etwa:\n[code]!runter[/code]",
    ],
)
def test_a_possible_step_is_asked_back_by_its_direction(post):
    played = playing(SAFE)
    assert played.post("clara", post, markup=Markup.BBCODE) == "refused unconfirmed"
    assert "Soll die Maus nach unten gehen?" in played.text


@pytest.mark.parametrize("post", ["Zeile 3, Spalte 2", "[quote=anna]!runter[/quote]"])
def test_a_far_cell_and_a_quoted_players_own_word_are_chat(post):
    played = playing()
    played.post("anna", "!runter")
    assert played.post("clara", post, markup=Markup.BBCODE) == "ignored"


def test_a_word_typed_into_a_quote_is_asked_back_although_its_author_once_wrote_it():
    played = playing()
    played.post("anna", "!rechts")
    played.post("bernd", "!rechts")
    played.post("anna", played.board((2, 3)))
    post = f"[quote=anna]{played.board()}\n!rechts[/quote]"
    assert played.post("clara", post, markup=Markup.BBCODE) == "refused unconfirmed"


def test_a_hint_gives_way_to_the_board_beside_it():
    played = playing("R")
    assert played.post("bernd", f"Und dann ↓\n{played.board((1, 3))}") == "moved"
    assert played.mouse == (1, 3)


def test_a_hint_before_any_game_is_chat():
    assert PlayedThread(by_mail=True).post("anna", "Ich geh dann mal runter") == "ignored"


@pytest.mark.parametrize(
    ("subject", "body", "ruling"),
    [
        ("Re: Maus !runter", "LG Clara", "moved"),
        ("!runter", "", "moved"),
        ("Re: !runter", "", "refused unconfirmed"),
        ("Re: !runter", "Guter Zug", "ignored"),
        ("!stand", "", "answered"),
        ("AW: !neu", "", "ignored"),
    ],
)
def test_the_subject_speaks_for_a_mail_without_text(subject, body, ruling):
    played = playing(SAFE, by_mail=True)
    assert played.post("clara", body, subject=subject, reply_to="p2") == ruling


def test_a_word_in_an_inherited_subject_is_only_possible():
    played = playing(by_mail=True)
    assert played.post("bernd", "", subject="Re: Maus !rechts", reply_to="p1") == "moved"
    assert (
        played.post("clara", "👍", subject="Re: Maus !rechts", reply_to="p2")
        == "refused unconfirmed"
    )
    assert bare_subject("Re: Maus !rechts") == "Maus"


STRESSED = [
    ("bbcode", "[b]{}[/b]"),
    ("bbcode", "[color=navy]{}[/color]"),
    ("markdown", "**{}**"),
    ("html", '<span style="font-weight:700"><span>{}</span></span>'),
    ("html", '<font color="#00aa00">{}</font>'),
]


def stressed(board, markup, spelling, marks):
    for mark in marks:
        board = board.replace(f"|{mark}|", f"|{spelling.format(mark)}|")
    return f"<pre>{board}</pre>" if markup == "html" else board


@pytest.mark.parametrize(("markup", "spelling"), STRESSED)
def test_the_due_waypoint_is_stepped_on_by_making_it_alone_stand_out(markup, spelling):
    played = playing("RRD")
    for marks, ruling in ("12345", "refused no_move"), ("2", "refused no_move"), ("1", "moved"):
        board = stressed(played.board(), markup, spelling, marks)
        assert played.post("clara", board, markup=markup) == ruling


def test_a_waypoint_that_was_bold_before_is_no_step():
    played = playing("RR")
    for player, ruling in ("anna", "moved"), ("bernd", "refused no_move"):
        board = stressed(played.board((2, 3)), "text", "*{}*", "1")
        assert played.post(player, board) == ruling


def test_a_few_rows_that_fit_nowhere_are_unreadable_and_another_grid_is_chat():
    played = playing("R")
    assert played.post("bernd", "01. |S|o|o|_|_|_|x|_|_|") == "refused unreadable_board"
    ships = "|_|x|x|_|o|_|_|_|\n|_|_|_|_|_|_|o|_|\n|x|_|_|_|_|_|_|_|\n|x|_|_|o|_|_|x|x|"
    assert played.post("bernd", ships) == "ignored"


@pytest.mark.parametrize(
    ("text", "ruling"),
    [
        ("Anbei mein Zug", "refused unreadable_board"),
        ("Hallo ihr,\nLG Clara", "refused unreadable_board"),
        ("Guter Zug!", "ignored"),
    ],
)
def test_a_picture_is_unreadable_unless_the_text_is_about_something_else(text, ruling):
    assert playing("R").post("clara", text, has_picture=True) == ruling


def test_a_step_typed_into_the_quoted_repair_starts_the_next_game_after_a_loss():
    played = PlayedThread(by_mail=True)
    played.post("anna", with_o(UNWINNABLE_BOARD, (1, 2)))
    repair = str(played.thread.offer.repair.board)
    for player, word in zip(["bernd", "anna"] * 3, ["!rechts"] * 6, strict=True):
        played.post(player, word, reply_to=played.last_id)
    assert not played.game.running
    lost = played.reply(repair, reply_to=played.last_id)
    assert played.post("bernd", f"Schade\n{quoted(repair)}", reply_to=lost) == "ignored"
    assert played.post("bernd", quoted(with_o(repair, (1, 2))), reply_to=lost) == "started, moved"


def test_a_quoted_board_is_the_players_if_no_game_runs_and_no_post_has_shown_it():
    played = playing(TO_THE_GOAL)
    assert played.post("anna", OTHER_BOARD) == "refused not_winner"
    for shown in BOARD, OTHER_BOARD:
        assert played.post("bernd", f"Hübsch\n{quoted(shown)}") == "ignored"
    own = OTHER_BOARD.replace("|_|_|_|1|", "|_|_|1|_|")
    assert played.post("bernd", f"Meiner:\n{quoted(own)}") == "started"


@pytest.mark.parametrize("language", WORDINGS)
@pytest.mark.parametrize("seed", range(2))
def test_nothing_short_of_certain_loses(language, seed):
    """Each wording that is not certain, in a heap of chat, where its step would be deadly."""
    rng, wordings = random.Random(seed), WORDINGS[language]
    steps = {"de": "RRRRRRRR", "en": TO_A_CAT[:-1]}[language]
    played = playing(steps, language=language)
    unsure = [
        w for meant in wordings if meant.startswith(("likely", "poss")) for w in wordings[meant]
    ]
    rulings = set()
    for wording in unsure:
        played.post("clara", "!stand")  # So that no "Ok, !rechts" answers a question.
        lines = [wording, *rng.sample(wordings["chat"], rng.randrange(3))]
        rng.shuffle(lines)
        rulings.add(played.post("clara", "\n\n".join(lines)))
        assert played.game.running, lines
        assert played.game.moment.step == len(steps), lines
    assert "refused unconfirmed" in rulings


def test_every_doubt_keeps_a_deadly_step_from_losing():
    played = playing(DEADLY)
    sure = played.read("!runter")
    for doubt in Doubt:
        content = replace(sure, words=(replace(sure.words[0], doubt=doubt),))
        assert played.post("clara", content) == "refused unconfirmed"
    assert played.post("clara", sure) == "lost danger"
