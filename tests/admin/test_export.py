from itertools import cycle

from referee.game import Cell, Position
from referee.posts import Author
from tests.support.boards import board_from
from tests.support.feed_harness import BOARD, FORUM_FEED, WINNING_WORDS

WALLED_IN = """
01. |S|_|_|_|_|_|_|_|_|_|x|5|
02. |_|_|_|_|_|_|_|_|_|_|_|x|
03. |_|_|1|_|2|_|3|4|Z|_|_|x|
"""


def replayed(admin, *arguments, options=()):
    file = admin.folder / "game.jsonl"
    file.write_text(admin("export", *arguments).out, encoding="utf-8")
    lines = admin.using(None)("replay", file, "--json", *options).lines
    return [line["verdict"] for line in lines], lines[-1]["mouse"]


def test_an_earlier_game_replays_to_its_win_without_addresses_or_chat(mail, mail_admin):
    first = mail.post("anna", f"Mein Geheimnis\n{BOARD}")
    mail.post("clara", "!hoch", answering=first)
    mail.post("anna", "!neu", answering=mail.win(first))
    mail.round()
    steps = ["moved"] * (len(WINNING_WORDS) - 1)
    assert replayed(mail_admin, 1, "--game", 1) == (["started", *steps, "won"], [5, 8])
    assert replayed(mail_admin, 1)[0] == ["started"]
    exported = mail_admin("export", 1, "--game", 1)
    assert "@" not in exported.out
    assert "Geheimnis" not in exported.out
    assert exported.lines[0]["date"] == first.arrived.isoformat()
    assert "no game 3; its latest is 2" in mail_admin.refusal("export", 1, "--game", 3)


def test_players_of_one_name_still_take_turns(mail, mail_admin):
    post = mail.post("anna", BOARD)
    for address in ("a@example.org", "b@example.org"):
        post = mail.post("x", "!runter", answering=post, author=Author(address, "Anna"))
    mail.round()
    assert replayed(mail_admin, 1) == (["started", "moved", "moved"], [3, 1])


def test_steps_that_nobody_made_replay_too(forum, forum_admin):
    forum.post("anna", BOARD)
    forum.round()
    forum_admin("position", 1, "-", stdin=BOARD.replace("|S|_|_|_|", "|S|o|o|o|"))
    assert replayed(forum_admin, 1) == (["started", "moved", "moved", "moved"], [1, 4])
    forum_admin("end", 1)
    assert "called_off" in forum_admin("export", 1).err


def test_a_board_that_cannot_be_won_replays_under_its_own_danger(open_harness, console):
    forum = open_harness(FORUM_FEED, danger="none")
    admin = console.configured(forum.settings.database, maus=FORUM_FEED)
    forum.post("bernd", "!rechts", answering=forum.post("anna", WALLED_IN.replace("S|_", "S|o")))
    forum.round()
    assert admin("export", 1).err == "Replay it with --danger none.\n"
    assert replayed(admin, 1, options=["--danger", "none"]) == (
        ["started", "moved", "moved"],
        [1, 3],
    )


def test_an_adopted_game_with_a_diagonal_step_is_exported_with_a_note(open_harness, console):
    forum = open_harness(FORUM_FEED, first_poll="adopt")
    position = Position(board_from(BOARD))
    for name, cell in zip(cycle(["anna", "bernd"]), [(1, 2), (2, 3), (2, 4), (2, 5)]):
        position = position.after(Cell(*cell))
        forum.post(name, str(position))
    forum.round()
    assert forum.log()[-1].mouse == (2, 5)
    exported = console.configured(forum.settings.database, maus=FORUM_FEED)("export", 1)
    assert [post["body"] for post in exported.lines][1::3] == ["!right", str(position)]
    assert "Step 2 is a diagonal or a jump" in exported.err
