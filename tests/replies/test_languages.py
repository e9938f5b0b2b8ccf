"""A new language is a folder of templates. These tests make a Dutch one from the English."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import referee
from referee import languages
from referee.commands import Command, Trait
from referee.errors import UsageError
from referee.game import Direction
from referee.posts import Markup
from referee.reading.content import Word
from referee.reading.doubts import Doubt
from referee.replies import Writer
from tests.reading.posts import read_text
from tests.replies.examples import BOARD, EXAMPLES, FORUM, replies, text

TEMPLATES = Path(languages.TEMPLATES)
DUTCH = {
    'up = ["up", "upwards"]': 'up = ["omhoog"]',
    'again = ["again"]': 'again = ["opnieuw"]',
    'greetings = [\n  "hello"': 'greetings = [\n  "goedemorgen"',
    "suppositions = [": 'suppositions = ["als",',
}


def edit(file, old, new):
    source = file.read_text(encoding="utf-8")
    assert old in source
    file.write_text(source.replace(old, new), encoding="utf-8")


def add_dutch(templates, name):
    shutil.copytree(TEMPLATES, templates)
    folder = shutil.copytree(templates / "en", templates / name)
    for old, new in DUTCH.items():
        edit(folder / "vocabulary.toml", old, new)
    return folder


@pytest.fixture
def dutch(tmp_path, monkeypatch):
    """The folder. Its name is new in each test, since a language is loaded only once."""
    monkeypatch.setattr(languages, "TEMPLATES", tmp_path / "templates")
    return add_dutch(tmp_path / "templates", f"nl-{secrets.token_hex(4)}")


def test_a_languages_words_count_in_its_own_feeds_alone(dutch):
    greeted = "Goedemorgen!\nomhoog"
    assert read_text(greeted, language=dutch.name).words == (Word(Direction.UP, Doubt.BARE_WORD),)
    assert read_text("!opnieuw", language=dutch.name).commands == (Command.AGAIN,)
    assert read_text("!neu als Nächstes", language=dutch.name).commands == ()

    assert read_text("!omhoog").words == ()
    assert read_text("!opnieuw").commands == ()
    assert read_text("!neu als Nächstes").commands == (Command.NEW,)


def test_german_and_english_lists_do_not_count_for_each_other():
    assert read_text("How do I play?", language="en").asks_how
    assert not read_text("How do I play?", language="de").asks_how
    assert not read_text("Wie spielt man?", language="en").asks_how


@pytest.mark.parametrize("line", ["!hoch", "!up", "!eins nach oben bitte", "!one up please"])
def test_german_and_english_words_work_in_every_feed(dutch, line):
    for language in ("de", "en", dutch.name):
        assert read_text(line, language=language).words == (Word(Direction.UP),)


@pytest.mark.parametrize("line", ["!neu klein", "!new small"])
def test_german_and_english_commands_work_in_every_feed(dutch, line):
    for language in ("de", "en", dutch.name):
        content = read_text(line, language=language)
        assert (content.commands, content.size) == ((Command.NEW,), "small")


def test_help_buttons_and_suggestions_spell_a_command_as_the_vocabulary_does(dutch):
    assert "“!opnieuw” replays a lost game" in text(EXAMPLES["answer help"], dutch.name)
    after_loss = replies(EXAMPLES["caught"], dutch.name)[Markup.HTML]
    assert "body=%21opnieuw" in after_loss
    assert "!again" not in after_loss
    assert read_text("!omhog", language=dutch.name).did_you_mean == "omhoog"


@pytest.mark.parametrize("language", languages.BUILT_IN_LANGUAGES)
def test_the_help_lists_the_tables_commands_that_work_where_it_is_read(language):
    def listed(**options):
        words = re.findall(r"• .(!\w+)", text(EXAMPLES["answer help"], language, **options))
        return [read_text(word).commands[0] for word in words]

    for_players = [each for each in Command if not each.has(Trait.FOR_MODERATORS)]
    assert listed() == [each for each in for_players if each is not Command.SAY] + [Command.END]
    assert listed(context=FORUM) == [each for each in for_players if not each.has(Trait.BY_MAIL)]


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("steps.j2", "macro spoiled(", "macro verpest(", r"lacks the macro spoiled\(\)"),
        ("terms.j2", "whom(name)", "whom(naam)", r"declare whom\(naam\) as whom\(name\)"),
        ("web/pages.j2", "macro title(", "macro titel(", r"title\(\) for its web pages"),
        ("terms.j2", "Anonymous{% endmacro %}", "{% if %}", r"terms\.j2 is broken in line 5"),
        ("answers.j2", '"again": "replays a lost game.",', "", "line for again in .* command_help"),
        ("vocabulary.toml", 'again = ["opnieuw"]', "", r"lacks the list again under \[commands\]"),
        ("vocabulary.toml", '["opnieuw"]', "[]", "has no word for again"),
        ("vocabulary.toml", '["opnieuw"]', '"opnieuw"', "lacks the list again"),
        ("vocabulary.toml", "\ndenials =", "\nontkenningen =", "lacks the list denials"),
        ("vocabulary.toml", "[sizes]", "[sizes]\nhuge = ['enorm']", "unknown list huge"),
        ("vocabulary.toml", "opnieuw", "stand", "!stand for again, which means board"),
        ("vocabulary.toml", "[sizes]", "[sizes", r"broken vocabulary\.toml.*line"),
    ],
)
def test_an_incomplete_language_stops_the_start_with_one_sentence(dutch, file, old, new, cause):
    edit(dutch / file, old, new)
    with pytest.raises(UsageError, match=cause) as error:
        Writer(dutch.name)
    assert str(dutch) in str(error.value)
    assert not re.search(r"\n|\. ", str(error.value))


def test_an_unfinished_language_stops_only_its_own_feeds(tmp_path):
    package = shutil.copytree(Path(referee.__file__).parent, tmp_path / "referee")
    shutil.rmtree(add_dutch(package / "templates", "nl") / "web")
    bodies = {"anna": str(BOARD), "bernd": "!rechts als Nächstes"}
    posts = ({"id": a, "author": a, "format": "text", "body": b} for a, b in bodies.items())
    (tmp_path / "thread.jsonl").write_text("\n".join(map(json.dumps, posts)))

    def run(code, *arguments):
        return subprocess.run(
            [sys.executable, "-c", code, *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
            capture_output=True,
            text=True,
        )

    replay = "from referee.cli import main; main()", "replay", "thread.jsonl", "--json"
    german, in_dutch = (run(*replay, "--language", each) for each in ("de", "nl"))
    verdicts = [json.loads(line)["verdict"] for line in german.stdout.splitlines()]
    assert verdicts == ["started", "moved"]
    assert (in_dutch.returncode, in_dutch.stdout) == (2, "")
    assert "lacks the macro" in in_dutch.stderr
    offered = "print(*(each.language for each in words_in('nl').other_languages()))"
    assert run(f"from referee.web.words import words_in; {offered}").stdout == "en\n"
