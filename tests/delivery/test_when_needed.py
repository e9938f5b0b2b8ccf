"""With `replies = "when_needed"`, a clean and correct board speaks for itself."""

import pytest

from tests.support.feed_harness import BOARD, FORUM_FEED, MAIL_FEED, recipients, text_of

LIST = "games@lists.example.org"


def after(steps):
    """The board with so many steps down and then right, towards waypoint 1."""
    board = BOARD
    for old, new in [
        ("02. |_|", "02. |o|"),
        ("03. |_|", "03. |o|"),
        ("03. |o|_|", "03. |o|o|"),
        ("03. |o|o|1|", "03. |o|o|o|"),
    ][:steps]:
        board = board.replace(old, new)
    return board


@pytest.fixture
def quiet(open_harness):
    forum = open_harness(FORUM_FEED, replies="when_needed")
    forum.post("anna", BOARD)
    forum.echo(*forum.round())
    return forum


def test_a_clean_board_gets_no_reply_and_a_word_can_step_from_it(quiet):
    quiet.post("anna", after(1))
    assert quiet.round() == []
    assert quiet.log()[-1].text is None
    quiet.post("bernd", "!runter")
    (reply,) = quiet.round()
    line, board = text_of(reply).split("\n\n")
    assert line == "[b]Zug 2: Bernd zieht nach unten auf Reihe 3, Spalte 1.[/b]"
    assert board.startswith("01. |S|")


@pytest.mark.parametrize(
    ("post", "said"),
    [
        (after(4), "Zwischenziel 1 ist geschafft"),
        (after(3).replace("02. |o|_|", "02. |o|o|").replace("04. |_|", "04. |"), "verrutscht"),
        (after(3).replace("02. |o|_|", "02. |o|o|") + "\n!stand", "So sieht es gerade aus"),
        (after(3), "keinen neuen Zug"),
    ],
    ids=["waypoint", "slip", "command", "refusal"],
)
def test_the_referee_speaks_when_there_is_something_to_say(quiet, post, said):
    for step, name in enumerate(["anna", "bernd", "anna"], 1):
        quiet.post(name, after(step))
    assert quiet.round() == []
    quiet.wait(minutes=1)
    quiet.post("bernd", post)
    (reply,) = quiet.round()
    assert said in text_of(reply)


def test_a_reply_that_is_due_anyway_names_the_steps_up_to_its_board(quiet):
    quiet.post("anna", "!runter")
    quiet.post("bernd", after(2))
    (reply,) = quiet.round()
    assert "Zug 1:" in text_of(reply)
    assert "Zug 2:" in text_of(reply)


@pytest.mark.parametrize(("url", "links"), [("https://f.example/p#7", 1), ("javascript:x", 0)])
def test_a_refusal_links_its_post(quiet, url, links):
    quiet.post("bernd", "!hoch", url=url)
    (reply,) = quiet.round()
    assert text_of(reply).count(f"[url={url}]Zum Beitrag von Bernd[/url]") == links


def test_by_mail_the_others_still_get_the_step_and_its_author_nothing(open_harness):
    mail = open_harness(MAIL_FEED, replies="when_needed")
    opening = mail.post("anna", BOARD)
    mail.round()
    mail.post("bernd", after(1), answering=opening)
    assert recipients(mail.round()) == ["anna"]


def test_a_list_hears_of_a_clean_board_only_if_it_did_not_get_the_board_itself(open_harness):
    mail = open_harness(MAIL_FEED, replies="when_needed")
    opening = mail.post("anna", BOARD, mailing_list=LIST)
    mail.round()
    step = mail.post("bernd", after(1), answering=opening, mailing_list=LIST)
    assert mail.round() == []
    mail.post("anna", after(2), answering=step)
    assert recipients(mail.round()) == ["games"]


@pytest.mark.parametrize(("shortest", "told"), [(20, True), (3, False)])
def test_the_help_says_how_to_pad_a_word_that_the_forum_would_refuse(open_harness, shortest, told):
    forum = open_harness(FORUM_FEED, profile={"shortest_post": shortest})
    forum.post("anna", "!hilfe")
    assert (f"mindestens {shortest} Zeichen" in text_of(*forum.round())) == told
