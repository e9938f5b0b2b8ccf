import pytest

from tests.support.feed_harness import BOARD, FORUM_FEED, recipients, text_of


def begin(harness):
    first = harness.post("anna", BOARD)
    step = harness.post("bernd", "!runter", answering=first)
    harness.round()
    return step


def test_an_undone_step_is_told_to_all_players_and_the_record_says_who(mail, mail_admin):
    begin(mail)
    assert "step 0, mouse at 1,1" in mail_admin("undo", 1, "--by", "Olga").out
    told = mail.round()
    assert sorted(recipients(told)) == ["anna", "bernd"]
    assert "(Olga) hat den letzten Zug zurückgenommen" in text_of(told[0])
    last = mail_admin("log", "--json").lines[-1]
    assert (last["author"], last["verdict"], last["reason"]) == ("Olga", "moderated", "undone")


def test_a_forum_is_told_in_its_own_markup_and_under_the_login_name(
    forum, forum_admin, monkeypatch
):
    monkeypatch.setenv("LOGNAME", "olga")
    begin(forum)
    forum_admin("end", 1)
    (reply,) = forum.round()
    assert "[b]Die Spielleitung (olga) hat das Spiel abgebrochen.[/b]" in text_of(reply)
    forum.post("clara", BOARD)
    forum.round()
    assert forum.verdicts()[-1] == "started"


def test_no_step_counts_between_pause_and_resume(forum, forum_admin):
    step = begin(forum)
    forum_admin("pause", 1)
    forum.post("anna", "!runter", answering=step)
    forum.round()
    forum_admin("resume", 1)
    forum.post("anna", "!runter", answering=step)
    forum.round()
    assert forum.verdicts()[2:] == ["paused", "answered", "resumed", "moved"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_play_goes_on_from_a_position_that_was_set(forum, forum_admin, tmp_path, encoding):
    begin(forum)
    walked = BOARD.replace("|S|_|_|_|", "|S|o|o|o|")
    (tmp_path / "board.txt").write_text(walked, encoding, newline="\r\n")
    assert "mouse at 1,4" in forum_admin("position", 1, tmp_path / "board.txt").out
    forum.post("bernd", walked.replace("|o|_|", "|o|o|"))
    forum.round()
    assert forum.log()[-1].mouse == (1, 5)


def test_another_layout_does_not_replace_a_running_game_by_accident(forum, forum_admin):
    begin(forum)
    other = BOARD.replace("|5|Z|_|", "|5|_|Z|")
    assert "not the running game's layout" in forum_admin.refusal("position", 1, "-", stdin=other)
    forum_admin("end", 1)
    assert "Game 2, step 0" in forum_admin("position", 1, "-", stdin=other).out


def test_a_trail_with_two_possible_ends_needs_the_mouse(forum, forum_admin):
    forum.post("anna", BOARD)
    forum.round()
    square = BOARD.replace("|S|_|", "|S|o|").replace("02. |_|_|", "02. |o|o|")
    assert "several cells" in forum_admin.refusal("position", 1, "-", stdin=square)
    assert "mouse at 2,1" in forum_admin("position", 1, "-", "--mouse", "2,1", stdin=square).out


def test_what_cannot_be_done_is_refused_in_one_sentence(forum, forum_admin, console):
    forum.post("anna", BOARD)
    forum.round()
    refusal = forum_admin.refusal
    assert "no step to undo" in refusal("undo", 1)
    assert "not paused" in refusal("resume", 1)
    assert "no thread 2" in refusal("end", 2)
    assert "no thread" in refusal("end", 10**30)
    assert "no readable board" in refusal("position", 1, "-", stdin="Hello")
    assert "Cannot read" in refusal("position", 1, "missing.txt")
    assert "4,12" in refusal("position", 1, "-", "--mouse", "left")
    renamed = console.configured(forum.settings.database, other=FORUM_FEED)
    assert "No feed is called `maus`" in renamed.refusal("pause", 1)
    assert forum.verdicts() == ["started"]
