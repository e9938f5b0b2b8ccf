import json
import logging

import pytest

from referee.worker.logs import set_up_logging


@pytest.fixture
def logged(capsys):
    root, own = logging.getLogger(), logging.getLogger("referee")
    handlers, root.handlers = root.handlers, []

    def log(style, message):
        set_up_logging(style)
        own.warning("%s", message)
        return capsys.readouterr().err

    yield log
    root.handlers = handlers
    own.setLevel(logging.NOTSET)


def test_under_journald_a_line_has_its_priority_and_cannot_be_forged(logged, monkeypatch):
    monkeypatch.setenv("JOURNAL_STREAM", "8:1")
    assert logged("text", "one\n<3>two\x1b[2J") == "<4>one <3>two\ufffd[2J\n"


def test_a_json_log_has_one_object_a_line(logged):
    (line,) = logged("json", "one\ntwo").splitlines()
    assert json.loads(line).items() >= {"level": "warning", "message": "one\ntwo"}.items()
