"""Fixtures that run `referee init`, which then reaches no host but loopback."""

import pytest
import typer
from typer.testing import CliRunner

from referee.cli import init, init_mailbox, questions
from referee.settings.loading import load
from tests.support.autoconfig import autoconfig_on_loopback


@pytest.fixture
def autoconfig():
    with autoconfig_on_loopback() as site:
        yield site


@pytest.fixture
def said():
    """What each run of the command has printed."""
    return []


@pytest.fixture
def run(tmp_path, monkeypatch, said, autoconfig):
    """Runs the command, and gives the feed that it wrote."""
    monkeypatch.chdir(tmp_path)
    app = typer.Typer()
    app.command()(init.init)

    def run(*arguments, answers=""):
        done = CliRunner().invoke(app, list(arguments), input=answers, catch_exceptions=False)
        said.append(done.output)
        return load(tmp_path / "referee.toml").feeds[0]

    return run


@pytest.fixture
def on_a_terminal(monkeypatch):
    for module in init, init_mailbox, questions:
        monkeypatch.setattr(module, "is_interactive", lambda: True)
