import pytest

from referee.game import Cell, Position
from referee.game.form import faults
from referee.solving import solve
from tests.solving.oracle import wins
from tests.support.boards import board_from
from tests.support.command import json_lines, referee

WINNABLE = """\
01. |S|o|1|_|2|_|_|_|x|
02. |_|_|_|_|_|3|_|_|x|
03. |Z|_|5|_|4|_|_|_|x|
"""
DEAD_END = """\
01. |S|_|1|_|2|_|_|_|x|
02. |_|_|_|_|_|_|_|_|x|
03. |5|3|_|_|4|_|Z|_|x|
"""
FAULTY = """\
01. |S|_|1|_|2|_|_|_|x|
02. |_|_|_|_|_|3|_|_|_|
03. |Z|_|_|_|4|_|_|_|x|
"""


def check(text, *options):
    done = referee("check", "-", "--json", *options, stdin=text)
    (result,) = json_lines(done)
    return done.returncode, result


def is_sound(text):
    return not faults(board_from(text)) and solve(Position(board_from(text))).winnable


def test_the_last_board_of_a_file_gets_a_route():
    status, result = check(f"First try:\n{DEAD_END}Better:\n{WINNABLE}")
    assert wins(Position(board_from(WINNABLE)), tuple(map(Cell._make, result.pop("route"))))
    assert status == 0
    assert result == {
        "file": "-",
        "valid": True,
        "problems": [],
        "winnable": True,
        "why": None,
        "repair": None,
    }


def test_an_unwinnable_board_gets_a_reason_and_a_repair():
    status, result = check(DEAD_END)
    assert (status, result["valid"], result["winnable"], result["route"]) == (1, True, False, None)
    assert "Reihe 3, Spalte 1" in result["why"]
    assert is_sound(result["repair"])


def test_the_repair_can_be_spared_and_the_reason_be_english():
    _, result = check(DEAD_END, "--no-repair", "--language", "en")
    assert result["repair"] is None
    assert "row 3, column 1" in result["why"]


def test_all_faults_of_form_are_listed_and_repaired():
    status, result = check(FAULTY)
    assert (status, result["valid"], result["winnable"]) == (1, False, None)
    assert len(result["problems"]) == 2
    assert is_sound(result["repair"])


def test_an_odd_character_is_named():
    (problem,) = check(WINNABLE.replace("|3|_|", "|3|K|"), "--no-repair")[1]["problems"]
    assert problem.startswith("„K“ (Reihe 2, Spalte 7)")


def test_people_are_told_why_a_mark_moves():
    said = referee("check", "-", "--language", "en", stdin=DEAD_END).stdout
    assert "Otherwise" in said.partition("repair:")[2]


def test_the_danger_setting_counts():
    board = WINNABLE.replace("|3|_|_|x|", "|3|x|_|_|")
    assert check(board, "--no-repair")[1]["winnable"] is False
    assert check(board, "--danger", "none")[1]["winnable"] is True


@pytest.mark.parametrize("text", ["", "Hallo zusammen!\n"])
def test_a_file_without_a_board_is_invalid(text):
    status, result = check(text, "--language", "en")
    assert (status, result["valid"], result["winnable"]) == (1, False, None)
    assert "no readable board" in result["problems"][0]


def test_files_as_windows_saves_them_give_the_same_result(tmp_path):
    files = [tmp_path / encoding for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")]
    for file in files:
        file.write_text(f"Für euch:\n{WINNABLE}", encoding=file.name, newline="\r\n")
    routes = [result["route"] for result in json_lines(referee("check", "--json", *files))]
    assert routes == [check(WINNABLE)[1]["route"]] * 4


def test_each_file_that_cannot_be_read_is_named_and_the_others_are_still_judged(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "huge").write_bytes(b"_" * 10_000_001)
    (tmp_path / "good").write_text(WINNABLE)
    done = referee("check", "--json", "missing", "folder", "huge", "good", cwd=tmp_path)
    assert done.returncode == 2
    assert [result["file"] for result in json_lines(done)] == ["good"]
    assert done.stderr.splitlines() == [
        "Cannot read missing: No such file or directory.",
        "folder is a folder: name the files in it.",
        "huge is over the limit of 10 MB.",
    ]


def test_progress_on_many_files_stays_out_of_the_results(tmp_path):
    (tmp_path / "board").write_text(WINNABLE)
    done = referee("check", "--json", *["board"] * 20, cwd=tmp_path)
    assert len(json_lines(done)) == 20
    assert done.stderr.splitlines()[-1] == "Checked 20 of 20 files."


def test_people_see_the_route_and_the_reason_without_colour_too():
    assert "01. |S|>|1|>|2|" in referee("check", "-", stdin=WINNABLE).stdout
    assert "02. |*|_|_|" in referee("check", "-", stdin=DEAD_END).stdout


def test_a_terminal_gets_the_route_in_green():
    env = {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm"}
    assert "\x1b[1;32m>" in referee("check", "-", stdin=WINNABLE, env=env).stdout
