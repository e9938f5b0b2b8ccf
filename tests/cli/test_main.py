import pytest

from tests.support.command import referee


def test_the_help_loads_and_lists_every_group_of_commands():
    done = referee("--help")
    assert done.returncode == 0
    assert all(f" {name} " in done.stdout for name in ("demo", "run", "status", "undo", "restore"))


@pytest.mark.parametrize("command", [(), ("check",), ("aside", "show")])
def test_the_help_shows_flags_without_a_value(command):
    shown = referee(*command, "--help").stdout
    assert "--help" in shown
    assert "bool" not in shown.lower()


@pytest.mark.parametrize(
    ("flags", "variable", "taken"),
    [
        ((), "", "referee.toml"),
        ((), "named.toml", "named.toml"),
        (("--config", "given.toml"), "named.toml", "given.toml"),
    ],
)
def test_the_configuration_is_the_flags_else_the_variables_else_the_folders(
    tmp_path, flags, variable, taken
):
    done = referee("log", *flags, env={"REFEREE_CONFIG": variable}, cwd=tmp_path)
    assert done.returncode == 2
    assert f"Cannot read the configuration {taken}:" in done.stderr


def test_a_terminal_without_umlauts_gets_question_marks():
    done = referee("check", "-", stdin="no board", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (1, "")
    assert "enth?lt" in done.stdout
