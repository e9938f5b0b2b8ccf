from dataclasses import replace
from urllib.parse import quote

import pytest

from referee.commands import Command
from referee.game import BEFORE_ANY_GAME, Direction, Moment
from referee.reading.codes import Code
from referee.reading.content import Word
from referee.reading.doubts import Doubt
from tests.reading.posts import BOARD, directions, quoted, read_as, read_html, read_text


@pytest.mark.parametrize(
    "line",
    [
        "!rechts",
        "!right",
        " !RECHTS ",
        "! rechts",
        "!rechts.",
        "**!rechts**",
        "!rechts :-)",
        "→",
        "➡️",
    ],
)
def test_a_marked_word_is_a_step_on_any_line(line):
    assert read_text(f"Hallo!\n{line}\nTschüss").words == (Word(Direction.RIGHT),)


@pytest.mark.parametrize(
    ("language", "line", "direction"),
    [
        ("de", "Nach rechts!", Direction.RIGHT),
        ("de", "OBEN.", Direction.UP),
        ("de", "\xa0unten 🙂", Direction.DOWN),
        ("de", "<-", Direction.LEFT),
        ("en", "Left", Direction.LEFT),
    ],
)
def test_a_bare_word_is_a_step_on_the_first_line(language, line, direction):
    assert read_text(f"\n{line}\nAnna", language=language).words == (
        Word(direction, Doubt.BARE_WORD),
    )


@pytest.mark.parametrize("text", [f"{BOARD} !prüfen", f"!prüfen {BOARD}"])
def test_a_command_that_was_joined_to_the_board_counts(text):
    assert read_text(text).commands == (Command.CHECK,)


def test_two_words_are_two_steps():
    assert directions(read_text("!hoch\n!hoch\n←")) == ["up", "up", "left"]


@pytest.mark.parametrize(
    ("command", "spellings"),
    [
        (Command.NEW, "!neu !new"),
        (Command.AGAIN, "!nochmal !again"),
        (Command.BACK, "!zurück !zurueck !ZURÜCK !zuru\u0308ck !zur\ufffdck !back"),
        (Command.OK, "!ok !OK!"),
        (Command.CHECK, "!prüfen !pruefen !check"),
        (Command.HELP, "!hilfe !help"),
        (Command.BOARD, "!stand !board"),
        (Command.RULES, "!regeln !rules"),
        (Command.SCORES, "!rangliste !scores"),
        (Command.STOP, "!stop"),
        (Command.START, "!start"),
        (Command.UNDO, "!rückgängig !rueckgaengig !undo"),
        (Command.END, "!beenden !end"),
    ],
)
def test_commands(command, spellings):
    assert {read_text(line).commands for line in spellings.split()} == {(command,)}


@pytest.mark.parametrize(("line", "level"), [("!neu leicht", "easy"), ("!new  Hard", "hard")])
def test_a_difficulty_may_follow_new(line, level):
    proposal = read_text(line)

    assert (proposal.commands, proposal.difficulty) == ((Command.NEW,), level)


@pytest.mark.parametrize(
    "footer",
    [
        "-- \n!links",
        "*--*\n!links",
        f"{'_' * 47}\nSpiele mailing list\n!stop",
        "Von meinem iPhone gesendet",
        "Sent from my Galaxy",
        "Gesendet von Outlook für Android<https://aka.ms/AAb9ysg>",
    ],
)
def test_signatures_and_footers_are_not_read(footer):
    proposal = read_text(f"rechts\n\n{footer}")

    assert directions(proposal) == ["right"]
    assert (proposal.boards, proposal.commands, proposal.has_chat) == ((), (), False)


def test_a_signature_ends_at_the_quote():
    proposal = read_text(f"-- \nAnna\n{quoted(BOARD)}\nrechts")

    assert (len(proposal.boards), directions(proposal)) == (1, ["right"])


@pytest.mark.parametrize(
    "unread",
    [
        '<div class="gmail_signature">!links</div>',
        '<div style="display: none">!links</div>',
        '<a href="mailto:maus@example.org?body=%21links">←</a>',
        "<script>\n!links\n</script><!-- !links -->",
    ],
)
def test_what_the_player_did_not_write_in_html_is_not_read(unread):
    assert directions(read_html(f"{unread}<table><tr><td>rechts</td></tr></table>")) == ["right"]


def test_plain_text_passed_off_as_html_keeps_its_lines():
    assert directions(read_html("Hallo &amp; so\n!rechts")) == ["right"]


def test_markdown_escapes_and_fences_are_no_chat():
    proposal = read_as("markdown", "```\n\\!rechts\n```")

    assert (directions(proposal), proposal.has_chat) == (["right"], False)


OLD_CODE = Code("abc123", Moment(2, 14, "0a1b2c"))
CODE = Code("a" * 20, OLD_CODE.moment, "b" * 8, "c" * 12)
UP = replace(CODE, action="up")


@pytest.mark.parametrize("text", [f"!hoch\n\n{OLD_CODE}", f"!hoch {OLD_CODE}"])
def test_the_code_of_a_tap_is_found_and_is_no_chat(text):
    content = read_text(text)

    assert (content.tap, directions(content), content.has_chat) == (OLD_CODE, ["up"], False)


@pytest.mark.parametrize("around", ["!hoch\n> {}", "!hoch\n{}", "!hoch\n-- \nAnna\n> > {}"])
def test_a_mails_last_line_is_a_code_and_no_tap_however_it_is_quoted(around):
    content = read_text(around.format(CODE))

    assert (content.tap, content.codes, content.words) == (None, (CODE,), (Word(Direction.UP),))


def test_a_quoted_tap_is_somebody_elses():
    content = read_text(f"Gut so\n> !hoch\n> {UP}\n> {quote(f'!hoch {UP}')}")

    assert (content.tap, content.codes, content.words) == (None, (), ())


@pytest.mark.parametrize("around", ["{}", "Na du! !hoch\n{}", "!links\n!hoch\n{}\nLG", "ups {} hm"])
def test_a_code_carries_its_step_whatever_is_typed_around_it(around):
    content = read_text(around.format(UP))

    assert (content.tap, content.words) == (UP, (Word(Direction.UP),))


@pytest.mark.parametrize("unescaped", ["", "!", "![]"])
def test_a_tap_is_read_while_it_is_still_percent_encoded(unescaped):
    content = read_text(
        quote(f"!hoch\r\n{UP}\r\n", safe=unescaped) + "\n\nVon meinem iPhone gesendet"
    )

    assert (content.tap, content.words, content.has_chat) == (UP, (Word(Direction.UP),), False)


def test_a_button_without_a_code_is_read_while_it_is_still_percent_encoded():
    content = read_text(quote("!neu klein"))

    assert (content.commands, content.size) == ((Command.NEW,), "small")


def test_a_word_typed_in_place_of_the_tapped_one_is_a_second_step():
    assert directions(read_text(f"!links\n{UP}")) == ["up", "left"]


def test_a_code_carries_a_command_even_in_the_subject_and_before_any_game():
    code = replace(CODE, moment=BEFORE_ANY_GAME, action="stop")
    content = read_text("Unsubscribe me", subject=f"!stop {code}")

    assert (content.tap, content.commands) == (code, (Command.STOP,))
    assert read_text("Hm?", subject=f"Re: {code}", reply_to="p0").commands == ()


@pytest.mark.parametrize("code", ["[#2.14 0a1b2c-abc123]", "[#2.14+0a1b2c-abc123]"])
def test_the_codes_of_the_first_release_are_read(code):
    assert read_text(f"!hoch\n{code}").tap == OLD_CODE


@pytest.mark.parametrize(
    ("text", "said", "ways"),
    [
        ("!sag Hallo ihr!\nUnter uns: das Fahrrad", "Hallo ihr!", []),
        (
            "!rechts\n!SAG: Geh nicht nach links, !runter ist gut",
            "Geh nicht nach links, !runter ist gut",
            ["right"],
        ),
        ("!rechts !say see you", "see you", ["right"]),
        ("!sag eins\nprivat\n!sag zwei", "eins zwei", []),
        ("Schreib einfach !sag und dann den Text", "", []),
        ("> !sag Hallo", "", []),
        ("!sagenhaft, dieser Zug", "", []),
    ],
)
def test_only_the_rest_of_a_line_is_said(text, said, ways):
    content = read_text(text)

    assert (content.said, directions(content)) == (said, ways)


def test_chat_is_what_the_player_wrote_besides():
    text = f"Knapp!\n!hoch\n{BOARD}\nWer folgt?\nSent from my phone\n> Los\n-- \nAnna"

    assert read_text(text).chat == "Knapp!\nWer folgt?"


@pytest.mark.parametrize(
    ("text", "chat"),
    [
        ("!rechts, da ist Platz", "da ist Platz"),
        ("Mein Zug: rechts\nGut so?", "Gut so?"),
        ("!hoch\nLG Anna\nAnna Alt, Am Hang 3, Tel. 0123", "LG Anna"),
        ("Toll!Von meinem iPhone gesendet", "Toll!"),
        (f"Na du! !hoch\n{OLD_CODE}", "Na du!"),
    ],
)
def test_chat_is_without_words_footers_and_what_follows_the_sign_off(text, chat):
    assert read_text(text).chat == chat


def test_a_size_may_follow_new():
    content = read_text("!neu klein, schwer")

    assert (content.size, content.difficulty) == ("small", "hard")
