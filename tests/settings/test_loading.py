from pathlib import Path

import pytest

from referee.errors import UsageError
from referee.settings.loading import load
from tests.support.command import referee

CONFIGURATION = """\
database = "sqlite:///referee.db"

[[feeds]]
name = "mäuse"
kind = "mail"
address = "referee@example.org"
imap = { host = "127.0.0.1", user = "referee", password_env = "NO_SUCH_VARIABLE" }
smtp = { host = "127.0.0.1" }
"""
EXAMPLES = sorted((Path(__file__).parents[2] / "config").glob("*.toml"))


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "referee.toml").write_text(CONFIGURATION, encoding="utf-8")
    return path


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_each_example_loads(example):
    assert load(example).feeds


def test_a_relative_database_lies_beside_the_configuration(file):
    assert load(file).database == f"sqlite:///{file.parent}/referee.db"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(file, encoding):
    clean = load(file)
    file.write_text(CONFIGURATION, encoding=encoding, newline="\r\n")
    assert load(file) == clean


def test_a_file_copied_from_a_web_page_and_with_capitals_in_a_choice_reads_the_same(file):
    clean = load(file)
    text = CONFIGURATION.replace(" = ", "\N{NO-BREAK SPACE}= ").replace('"mail"', '"Mail"')
    file.write_text(f"```toml\n{text}```\n", encoding="utf-8")
    assert load(file) == clean


@pytest.mark.parametrize(
    ("right", "wrong", "sentence"),
    [
        ("address", "adress", "in feed `mäuse`, unknown key `adress` (is `address` meant?)"),
        ("smtp = { host", "smtp = { hots", "unknown key `smtp.hots` (is `host` meant?)"),
        ('name = "mäuse"', "", "in feed 1, the key `name` is missing"),
        ('"mail"', '"email"', "`kind` should be one of"),
        ("kind", "knid", "the key `kind` is missing (`knid` is unknown)"),
        ("referee@example.org", "referee", "`address` should be one mail address"),
        ("kind =", 'danger = "far"\nkind =', "`danger` should be 'around', 'beside' or 'none'"),
        ("kind =", "keep_days = 3\nkind =", "it belongs at the top"),
        ("[[feeds]]", "[feeds]", "write [[feeds]]"),
        ("sqlite:///", "", "`database`: must look like sqlite:///"),
        ('"mail"', "mail", "line 5"),
    ],
)
def test_a_mistake_gets_one_sentence_that_names_it(file, right, wrong, sentence):
    file.write_text(CONFIGURATION.replace(right, wrong), encoding="utf-8")
    with pytest.raises(UsageError) as refusal:
        load(file)
    assert sentence in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_password_in_the_file_is_refused_and_not_repeated(file):
    text = CONFIGURATION.replace('password_env = "NO_SUCH_VARIABLE"', 'password = "sesame"')
    file.write_text(text, encoding="utf-8")
    with pytest.raises(UsageError, match="password_env") as refusal:
        load(file)
    assert "sesame" not in str(refusal.value)


def test_two_feeds_cannot_share_a_name(file):
    file.write_text(CONFIGURATION + CONFIGURATION.partition("\n")[2], encoding="utf-8")
    with pytest.raises(UsageError, match="2 feeds are called `mäuse`"):
        load(file)


@pytest.mark.parametrize(
    ("name", "cause"), [("referee.toml", "NO_SUCH_VARIABLE"), ("absent.toml", "absent.toml")]
)
def test_a_missing_secret_or_file_ends_the_command_with_one_line(file, name, cause):
    done = referee("run", "--once", "--config", file.with_name(name))
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in line
    assert not file.with_suffix(".db").exists()


@pytest.mark.parametrize(
    ("typed", "zone"),
    [(" europe/berlin ", "Europe/Berlin"), ("New York", "America/New_York"), ("utc", "UTC")],
)
def test_a_time_zone_may_be_typed_loosely(file, typed, zone):
    file.write_text(f'{CONFIGURATION}timezone = "{typed}"', encoding="utf-8")
    assert load(file).feeds[0].timezone.key == zone


@pytest.mark.parametrize("typed", ["", "Mäusehausen", "Cordoba"])
def test_an_unknown_or_ambiguous_time_zone_is_named(file, typed):
    file.write_text(f'{CONFIGURATION}timezone = "{typed}"', encoding="utf-8")
    with pytest.raises(UsageError, match=r"`timezone`.*such as Europe/Berlin"):
        load(file)
