"""A player has one name in a thread, on each of its pages, and that name shows nowhere else."""

import re

import pytest

from referee.admin import players
from referee.admin.context import AdminContext
from referee.judging import moderation
from referee.posts import Author
from referee.store import accounts
from referee.store.forgetting import forget
from tests.support.feed_harness import BOARD, FORUM_FEED, MAIL_FEED, WINNING_WORDS, text_of
from tests.web.pages import intervene, leaderboard, parsed, path_of, play, rulings, texts, threads


@pytest.fixture
def mail(open_harness):
    return open_harness(MAIL_FEED, public=True, language="en")


@pytest.fixture
def forum(open_harness):
    return open_harness(FORUM_FEED, public=True, language="en")


def called(harness, account, name):
    return {"author": Author(harness.account(account), name), "verified": True}


def names_on(client, path):
    return [row[0] for row in leaderboard(parsed(client.get(path)))]


def test_a_name_from_a_private_feed_is_on_no_public_page(mail, visitor):
    board = mail.post("clara", BOARD, cc=["dora"])
    play(mail, "!runter", after=board)
    mail.post("", "!rechts", subject="", **called(mail, "dora", "Geheim"))  # It names no round.
    mail.round()
    client, path = visitor(mail), path_of(mail)
    mail.inbox.events.clear()
    mail.restart(name="privat", public=False)
    for account in ("anna", "clara", "dora"):
        mail.post("", BOARD, **called(mail, account, "Geheim"))
    mail.round()
    assert len(threads(mail)) == 4
    assert rulings(parsed(client.get(path)))[1:] == [
        "Step 1: Anna moves down to row 2, column 1.",
        "The post by Anonymous does not count: it was not certain that the step was meant.",
    ]
    assert names_on(client, "/") == ["Anna", "Clara"]
    assert [
        each for each in ("/", path, f"{path}/feed.atom") if "Geheim" in client.get(each).text
    ] == []


@pytest.mark.parametrize("kind", ["mail", "forum"])
def test_namesakes_are_numbered_in_the_order_in_which_they_came(request, visitor, kind):
    feed = request.getfixturevalue(kind)
    post = feed.post("clara", BOARD)
    for account, name, word in [
        ("b", "Anna", "!links"),
        ("z", "Anna", "!runter"),
        ("a", "ANNA", "!runter"),
        ("m", "Anna (2)", "!rechts"),
    ]:
        post = feed.post("", word, answering=post, **called(feed, account, name))
    feed.round()
    client, names = visitor(feed), ["Anna", "Anna (2)", "ANNA (3)", "Anna (2) (2)"]
    page = parsed(client.get(path_of(feed)))
    assert [re.search(r"(?i)anna[ (\d)]*", each)[0].strip() for each in rulings(page)[1:]] == names
    assert "but Anna (2) (2) may" in texts(page, "#status")[0]
    for path in ("/", path_of(feed)):
        assert set(names_on(client, path)) == {"Clara", *names[1:]}
    assert "Step 1: Anna (2) moves" in client.get(f"{path_of(feed)}/feed.atom").text


def test_a_page_has_the_name_that_the_replies_use(mail, visitor):
    step = play(mail, "!runter")
    mail.post("", "!runter", answering=step, **called(mail, "other", "Anna"))
    (news,) = [each for each in mail.round() if each.recipient == "clara@example.org"]
    assert "Anna (2)" in text_of(news).replace("\N{ZERO WIDTH NON-JOINER}", "")
    assert rulings(parsed(visitor(mail).get(path_of(mail))))[-1].startswith("Step 2: Anna (2) ")


def test_a_chosen_name_is_on_the_front_page_at_once(mail, visitor):
    play(mail, "!runter")
    client = visitor(mail)
    assert names_on(client, "/") == ["Anna", "Clara"]
    mail.answer("anna", "!name Oma")
    mail.round()
    assert names_on(client, "/") == ["Oma", "Clara"]


def test_in_a_forum_a_number_stays_when_the_first_namesake_scores_later(forum, visitor):
    forum.post("", "Hallo zusammen", **called(forum, "early", "Anna"))
    play(forum, *WINNING_WORDS)
    client = visitor(forum)
    assert names_on(client, "/")[0] == "Anna (2)"
    board = forum.post("anna", BOARD)
    forum.post("", "!runter", answering=board, **called(forum, "early", "Anna"))
    forum.round()
    assert names_on(client, "/") == ["Anna (2)", "Bernd", "Anna", "Clara"]
    assert rulings(parsed(client.get(path_of(forum), params={"game": 1})))[1].startswith(
        "Step 1: Anna (2) "
    )


def test_a_namesake_from_another_thread_of_the_forum_takes_no_number(forum, visitor):
    play(forum, "!runter")
    forum.inbox.events.clear()
    forum.restart(name="zweites", url="http://127.0.0.1/viewtopic.php?t=2")
    forum.post("", BOARD, **called(forum, "other", "Anna"))
    forum.round()
    assert names_on(visitor(forum), path_of(forum)) == ["Anna"]


def test_the_front_page_tells_namesakes_of_two_rounds_apart_by_their_rounds(mail, visitor):
    play(mail, "!runter", "!runter")
    board = mail.post("dora", BOARD, subject="Andere Runde")
    step = mail.post("", "!runter", answering=board, **called(mail, "other", "Anna"))
    mail.post("", "!runter", answering=step, **called(mail, "bernd", "Opa"))
    mail.round()
    page = parsed(visitor(mail).get("/"))
    assert [row[:3] for row in leaderboard(page)[:3]] == [
        ["Bernd", "0", "2"],
        ["Anna Clara\u2019s round", "0", "1"],
        ["Anna Dora\u2019s round", "0", "1"],
    ]
    assert [link.attributes["href"] for link in page.css(".scores a")] == [
        f"./t/{thread.token}" for thread in threads(mail)
    ]
    assert [each for each in texts(page, ".games p") if " but " in each] == [
        "Anybody but Opa may move now.",
        "Anybody but Bernd may move now.",
    ]


@pytest.mark.parametrize("kind", ["mail", "forum"])
def test_joined_accounts_share_a_line_of_the_leaderboard(request, visitor, kind):
    feed = request.getfixturevalue(kind)
    step = play(feed, "!runter", "!runter")
    feed.post("alma", "!rechts", answering=step)
    feed.round()
    client = visitor(feed)
    intervene(feed, moderation.end)
    assert names_on(client, "/") == ["Alma", "Anna", "Bernd", "Clara"]
    admin = AdminContext(feed.settings, feed.database)
    players.join(admin, [feed.account("anna"), feed.account("alma")], "root@console")
    assert names_on(client, "/") == ["Anna also Alma", "Bernd", "Clara"]
    page = parsed(client.get(path_of(feed)))
    assert rulings(page)[3].startswith("Step 3: Alma ")
    assert leaderboard(page)[0] == ["Anna also Alma", "0", "2", "0", "0"]


def test_accounts_that_were_one_player_keep_their_common_name(mail, visitor):
    step = play(mail, "!runter", "!runter")
    admin = AdminContext(mail.settings, mail.database)
    players.join(admin, ["anna@example.org", "work@example.org"], "root@console")
    mail.post("", "!rechts", answering=step, **called(mail, "work", "Anna"))
    mail.round()
    players.unjoin(admin, "work@example.org", "root@console")
    assert names_on(visitor(mail), path_of(mail)) == ["Anna", "Anna", "Bernd", "Clara"]


@pytest.mark.parametrize("kind", ["mail", "forum"])
def test_forgotten_players_leave_every_page_at_once(request, visitor, kind):
    feed = request.getfixturevalue(kind)
    play(feed, "!runter", "!runter")
    client, path = visitor(feed), path_of(feed)
    assert names_on(client, "/") == ["Anna", "Bernd", "Clara"]
    for name in ("bernd", "clara"):
        with feed.database.session() as db:
            account = accounts.find(db, feed.settings.feeds[0].realm, feed.account(name))
        forget(feed.database, [account], {})
    assert names_on(client, "/") == ["Anonymous", "Anna", "Anonymous"]
    for each in ("/", path, f"{path}/feed.atom"):
        assert not re.search("Bernd|Clara", client.get(each).text)
