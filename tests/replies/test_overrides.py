"""A maintainer's own templates."""

import re
import shutil
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

from referee.errors import UsageError
from referee.posts import Markup
from referee.replies import Writer
from tests.replies.examples import EXAMPLES, replies, text

PLACE = "{% macro place(cell) %}\nKäsefeld {{ cell.row }}/{{ cell.column }}{% endmacro %}\n"


def folder_with(folder, path, source, encoding="utf-8"):
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_bytes(source.encode(encoding))
    return folder


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_macro_is_replaced_wherever_it_is_used_and_the_rest_stays(tmp_path, encoding):
    folder = folder_with(tmp_path, "de/terms.j2", PLACE.replace("\n", " \r\n"), encoding)
    said = text(EXAMPLES["moved"], writer=Writer("de", folder))
    assert said.startswith("Zug 4: Anna zieht nach rechts auf Käsefeld 1/5.")
    assert "(Käsefeld" in text(EXAMPLES["no move"], writer=Writer("de", folder))
    assert "Käsefeld" not in text(EXAMPLES["moved"], "de")


def test_a_copy_of_all_templates_changes_nothing(tmp_path):
    shutil.copytree(files("referee.templates"), tmp_path, dirs_exist_ok=True)
    for language in ("de", "en"):
        judgement = EXAMPLES["started in vain"]
        assert replies(judgement, writer=Writer(language, tmp_path)) == replies(judgement, language)


@pytest.mark.parametrize("path", ["de/vocabulary.toml", "web/game.html"])
def test_an_unchanged_copy_passes_with_other_line_ends_and_encoding(tmp_path, path):
    source = (files("referee.templates") / path).read_text(encoding="utf-8")
    writer = Writer("de", folder_with(tmp_path, path, source.replace("\n", "\r\n"), "utf-16"))
    assert text(EXAMPLES["moved"], writer=writer) == text(EXAMPLES["moved"], "de")


def test_a_reworded_button_and_help_keep_their_effect(tmp_path):
    folder_with(
        tmp_path, "de/answers.j2", "{% macro answer_help(by_mail) %}Frag Oma.{% endmacro %}"
    )
    source = "{% macro command_word(command) %}!{{ typed(command) | upper }}{% endmacro %}"
    writer = Writer("de", folder_with(tmp_path, "de/closing.j2", source))
    assert text(EXAMPLES["answer help"], writer=writer).startswith("Frag Oma.\n")
    assert "body=%21NOCHMAL" in replies(EXAMPLES["caught"], writer=writer)[Markup.HTML]


@pytest.mark.parametrize("language", ["de", "en"])
def test_every_macro_of_the_last_release_can_still_be_overridden(tmp_path, language):
    released = tomllib.loads(Path(__file__).with_name("released_macros.toml").read_text())
    for path, file in released.items():
        uses = "".join(f"{{{{ ''.{name} if false }}}}" for name in file["attributes"])
        source = "".join(f"{{% macro {m} %}}{uses}@{{% endmacro %}}" for m in file["macros"])
        folder_with(tmp_path, path.replace("de/", f"{language}/"), source)
    assert text(EXAMPLES["moved"], writer=Writer(language, tmp_path)) == "@\n"


def test_a_markup_can_be_restyled(tmp_path):
    source = "{% macro bold(text) %}[u]{{ text }}[/u]{% endmacro %}"
    writer = Writer("en", folder_with(tmp_path, "markup/bbcode.j2", source))
    assert replies(EXAMPLES["moved"], writer=writer)[Markup.BBCODE].startswith("[u]Step 4")


def test_the_examples_in_the_manual_work(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/templates.md").read_text(encoding="utf-8")
    for source, path in re.findall(r"```jinja\n(\{# (\S+) #\}.*?)```", manual, re.DOTALL):
        folder_with(tmp_path, path, source)
    bodies = replies(EXAMPLES["moved"], writer=Writer("en", tmp_path))
    assert "Squeak! Anna" in bodies[Markup.TEXT]
    assert "Georgia" in bodies[Markup.HTML]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"no folder of templates at .*nowhere"):
        Writer("de", tmp_path / "nowhere")


@pytest.mark.parametrize(
    ("path", "source", "cause"),
    [
        ("terms.j2", PLACE, "perhaps en/terms.j2|perhaps de/terms.j2"),
        ("de/terms.j2.txt", PLACE, "perhaps de/terms.j2"),
        ("de/terms.j2", "\n{% macro place(cell) %}", "line 2.*endmacro"),
        ("de/terms.j2", "Hallo!", "only macros"),
        ("de/terms.j2", PLACE.replace("place", "plaice"), "perhaps place"),
        ("de/terms.j2", PLACE.replace("(cell)", "(cell, more)"), r"declared as place\(cell\)"),
        ("de/terms.j2", PLACE.replace("cell.row", "sell.row"), "knows no sell"),
        ("de/terms.j2", PLACE.replace("column", "colum"), "perhaps column"),
        ("de/terms.j2", PLACE.replace("cell.row", "cell | shout"), "shout"),
        ("de/web/pages.j2", PLACE, "web pages cannot be overridden"),
        ("web/game.html", "<p>Maus</p>", "web pages cannot be overridden"),
        ("web/static/page.css", "p { color: red }", "web pages cannot be overridden"),
        ("sprites.png", "PNG", "pictures cannot be overridden"),
        ("en/vocabulary.toml", "[commands]", "words that players may write cannot be overridden"),
        ("vocabulary.toml", "[commands]", "overrides no template"),
        ("de/terms.j2", PLACE.replace("Käsefeld", "{% include 'x' %}"), "cannot be included"),
        ("markup/html.j2", "{% macro bold(text) %}{{ txet }}{% endmacro %}", "knows no txet"),
    ],
)
def test_a_broken_override_gets_one_sentence_with_its_file(tmp_path, path, source, cause):
    with pytest.raises(UsageError, match=cause) as error:
        Writer("de", folder_with(tmp_path, path, source))
    assert str(tmp_path / path) in str(error.value)
    assert not re.search(r"\n|\. ", str(error.value))


@pytest.mark.parametrize(
    ("value", "error"), [("1 / (cell.row - 1)", "division by zero"), ("way()", "was not provided")]
)
def test_a_macro_that_fails_in_a_reply_gives_way_to_the_built_in_one(
    tmp_path, caplog, value, error
):
    source = "{% macro place(cell) %}{{ " + value + " }}{% endmacro %}"
    writer = Writer("en", folder_with(tmp_path, "en/terms.j2", source))
    assert text(EXAMPLES["moved"], writer=writer) == text(EXAMPLES["moved"])
    assert error in caplog.text
