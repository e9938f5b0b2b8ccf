import subprocess
import sys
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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(file, encoding):
    clean = load(file)
    file.write_text(CONFIGURATION, encoding=encoding, newline="\r\n")
    assert load(file) == clean


def test_a_file_in_a_code_page_is_refused_with_its_remedy(file):
    file.write_text(CONFIGURATION, encoding="cp1252")
    with pytest.raises(UsageError, match="save it as UTF-8"):
        load(file)


@pytest.mark.parametrize(
    ("keys", "markups", "come_back"),
    [
        ('kind = "phpbb"\nuser = "Schiri"', ("bbcode",), True),
        ('kind = "discourse"\nuser = "Schiri"', ("markdown",), True),
        ('kind = "vbulletin5"', (), False),
        ('kind = "feed"', (), False),
        (
            'kind = "feed"\nuser = "Schiri"\n'
            'mail = { to = "a@example.org", address = "b@example.org", smtp = { host = "smtp" } }',
            ("text", "html"),
            False,
        ),
    ],
)
def test_a_forums_kind_says_what_it_sends(file, keys, markups, come_back):
    start = CONFIGURATION.partition("kind =")[0]
    file.write_text(f'{start}url = "https://example.org/"\n{keys}', encoding="utf-8")
    (feed,) = load(file).feeds
    assert (feed.markups, feed.replies_come_back) == (markups, come_back)


def test_a_mailbox_sends_text_and_html(file):
    (feed,) = load(file).feeds
    assert (feed.markups, feed.replies_come_back) == (("text", "html"), False)


def test_settings_and_stored_types_load_no_slow_library():
    program = "import sys, referee.settings.loading, referee.solving.results; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numpy", "httpx", "selectolax", "feedparser"} & set(loaded)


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
