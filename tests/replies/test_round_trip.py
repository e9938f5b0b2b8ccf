"""A reply, copied or quoted, with one more `o`, is the next post."""

import re
import textwrap
from dataclasses import replace
from html import unescape
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from referee.commands import Command
from referee.game import Cell, Direction, Outcome
from referee.judging.judgement import Answer
from referee.matching.fingerprints import fingerprint_of
from referee.posts import Author, Body, Markup, Post
from referee.reading import read
from referee.reading.codes import Code
from referee.reading.words.vocabulary import vocabulary_of
from referee.replies import TapToMove, Writer
from referee.replies.template_facts import Reader
from tests.replies.examples import (
    BEGUN_IN_VAIN,
    BOARD,
    CAUGHT,
    EXAMPLES,
    LATER,
    MAIL,
    RUNNING,
    UNWINNABLE,
    ended,
    remarked,
    replies,
    text,
)
from tests.replies.mail_programs import content_of, cooked, quoted, with_a_step
from tests.support.games import playing
from tests.support.played_thread import PlayedThread

each_markup = pytest.mark.parametrize("markup", Markup)
copied_or_quoted = pytest.mark.parametrize("send", [lambda body, _: body, quoted])


def answered(opening, markup):
    """A table after Anna's post, the referee's reply, and what it takes to answer that."""
    played = PlayedThread(by_mail=markup in (Markup.TEXT, Markup.HTML))
    played.post("anna", opening)
    body = replies(played.judgement, "de")[markup]
    return played, body, {"markup": markup, "reply_to": played.reply(body, markup=markup)}


@each_markup
@copied_or_quoted
@pytest.mark.parametrize("board", [BOARD, UNWINNABLE], ids=["plain", "with a repair"])
def test_a_reply_with_one_more_o_is_the_next_step(markup, send, board):
    played, body, answer = answered(with_a_step(str(board)), markup)
    assert played.post("bernd", send(with_a_step(body), markup), **answer) == "moved"
    assert (played.game.position.board, played.mouse) == (board, Cell(1, 3))


@each_markup
@pytest.mark.parametrize("board", [BOARD, UNWINNABLE], ids=["plain", "with a repair"])
def test_a_reply_that_is_only_quoted_is_chat(markup, board):
    played, body, answer = answered(with_a_step(str(board)), markup)
    assert played.post("bernd", "Danke!\n" + quoted(body, markup), **answer) == "ignored"


@pytest.mark.parametrize("send", [str, lambda body: f"<blockquote>{body}</blockquote>"])
def test_markdown_is_a_valid_post_once_it_is_rendered(send):
    played = PlayedThread()
    played.post("anna", with_a_step(str(BOARD)))
    body = cooked(replies(played.judgement)[Markup.MARKDOWN])
    played.reply(body, markup=Markup.HTML)
    assert "01. |S|<mark>O</mark>|_|1|" in body
    assert played.post("bernd", send(with_a_step(body)), markup=Markup.HTML) == "moved"


@each_markup
def test_a_refused_boards_repair_starts_a_game_when_the_reply_is_copied(markup):
    played, body, answer = answered(str(UNWINNABLE), markup)
    assert played.post("anna", body, **answer) == "started"
    assert played.thread.winnable


@each_markup
@copied_or_quoted
def test_a_repair_with_a_first_step_starts_a_game(markup, send):
    played, body, answer = answered(str(UNWINNABLE), markup)
    assert played.post("anna", send(with_a_step(body), markup), **answer) == "started, moved"


@each_markup
def test_the_repair_of_a_running_game_can_be_posted(markup):
    played, body, answer = answered(with_a_step(str(UNWINNABLE)), markup)
    repair = body[: body.index("Ziehen dürfen")]
    assert played.post("anna", repair, **answer) == "started"
    assert (played.game.number, played.thread.winnable) == (2, True)


@each_markup
def test_a_step_typed_into_the_quoted_repair_of_a_running_game_starts_on_the_repair(markup):
    played, body, answer = answered(with_a_step(str(UNWINNABLE)), markup)
    repair, state, running = body.partition("Ziehen dürfen")
    typed = quoted(with_a_step(repair) + state + running, markup)
    assert played.post("anna", typed, **answer) == "started, moved"
    assert (played.game.number, played.thread.winnable) == (2, True)


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("width", [1, 12, 20, 72])
def test_a_reply_sent_back_says_nothing_wherever_a_mail_program_wraps_it(language, width):
    writer = Writer(language)
    context = replace(MAIL, reader=Reader("bernd", needs_rules=True, subscription="all"))
    for name, judgement in EXAMPLES.items():
        passage = writer.passage(judgement, "Anna", context, Markup)
        bodies = writer.reply([passage], judgement.thread, context, [Markup.TEXT])
        wrapped = (
            line if "|" in line else textwrap.fill(line, width, break_long_words=False)
            for line in bodies[0].content.splitlines()
        )
        post = Post("p", Author("a", "A"), LATER, (Body(Markup.TEXT, "\n".join(wrapped)),))
        content = read(post, language, answered=fingerprint_of(bodies.content, judgement.thread))
        assert (content.words, content.commands) == ((), ()), name


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("example", ["moved", "answer help", "spoiled", "caught"])
def test_a_reply_sent_back_unmarked_holds_no_word_command_or_link(language, example):
    for markup, body in replies(EXAMPLES[example], language).items():
        content = content_of(body, markup, language)
        assert (content.words, content.commands, content.tap) == ((), (), None)


def taps(body):
    return [urlsplit(unescape(url)) for url in re.findall(r'href="(mailto:.*?)"', body)]


@pytest.mark.parametrize("language", ["de", "en"])
def test_the_legal_links_write_a_step_that_names_its_position(language):
    tap = TapToMove("maus+1@example.org", "Re: 100% Käse & #1?", "k3x9")
    body = replies(EXAMPLES["moved"], language, replace(MAIL, tap_to_move=tap))[Markup.HTML]
    directions = set()
    for link in taps(body):
        fields = parse_qs(link.query)
        content = content_of(fields["body"][0], language=language)
        assert (unquote(link.path), fields["subject"]) == (tap.address, [tap.subject])
        (word,) = content.words
        assert content.tap == Code("k3x9", RUNNING.moment, action=word.direction.name.lower())
        directions.add(word.direction)
    assert directions == {Direction.DOWN, Direction.RIGHT}


def test_the_links_look_alike_although_one_is_deadly():
    body = replies(EXAMPLES["moved to a waypoint"])[Markup.HTML]
    looks = re.findall(r'href="mailto:.*?"(.*?)>', body)
    assert looks == [looks[0]] * 2


@pytest.mark.parametrize(
    ("thread", "words"),
    [
        (replace(RUNNING, winnable=False), ["!back"]),
        (BEGUN_IN_VAIN, ["!down", "!right", "!ok", "!new"]),
        (CAUGHT, ["!again", "!new"]),
        (ended(BEGUN_IN_VAIN, Outcome.CAUGHT), ["!new"]),
    ],
    ids=["dead end", "repair", "loss", "loss on an unwinnable board"],
)
def test_the_commands_that_apply_have_buttons(thread, words):
    body = replies(remarked(thread, Answer(Command.BOARD)))[Markup.HTML]
    assert [parse_qs(link.query)["body"][0].split()[0] for link in taps(body)] == words


def test_plain_text_names_the_words_and_holds_no_link_to_mail():
    said = text(EXAMPLES["moved"])
    assert "reply with “!down” or “!right”" in said
    assert "mailto" not in said


@pytest.mark.parametrize("example", ["on hold", "joined unclear"])
def test_there_are_no_links_while_nobody_may_move(example):
    assert taps(replies(EXAMPLES[example])[Markup.HTML]) == []


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_reply_knows_the_boards_and_phrases_that_the_reader_finds_in_it(example):
    judgement, writer = EXAMPLES[example], Writer("de")
    passage = writer.passage(judgement, "Anna", MAIL, Markup)
    bodies = writer.reply([passage], judgement.thread, MAIL, [Markup.HTML, Markup.TEXT])
    found = content_of(bodies[0].content, Markup.HTML)

    def marks(content):
        return {tuple(row.marks for row in typed.rows) for typed in content.boards}

    assert marks(bodies.content) == marks(found)
    assert bodies.content.phrases <= found.phrases | content_of(bodies[1].content).phrases
    assert bodies.content.phrases


@pytest.mark.parametrize("markup", ["text", "markdown"])
def test_the_german_page_can_be_pasted_into_a_running_thread(markup):
    page = (Path(__file__).parents[2] / "docs/spielen.md").read_text(encoding="utf-8")
    played = playing("R")
    assert played.post("clara", page, markup=markup) == "ignored"
    known = vocabulary_of("de").spellings.values()
    assert set(re.findall(r"!(\w+)", page)) <= set(known)
