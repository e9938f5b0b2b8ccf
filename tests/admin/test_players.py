from referee.store.games import scores
from tests.support.feed_harness import BOARD, FORUM_FEED, MAIL_FEED, recipients, text_of

OTHER_FORUM = FORUM_FEED | {"url": "http://localhost/thread"}


def test_a_sender_can_be_blocked_before_their_first_mail(mail, mail_admin):
    assert "no post yet" in mail_admin("block", "Troll <TROLL@example.org>").out
    mail.post("troll", BOARD)
    assert mail.round() == []
    mail_admin("unblock", "troll@example.org", "--by", "Olga")
    mail.post("troll", BOARD)
    assert recipients(mail.round()) == ["troll"]
    assert mail.verdicts() == ["blocked", "ignored", "unblocked", "started"]
    assert mail.log()[2].author == "Olga"


def test_a_running_game_is_told_when_one_of_its_players_is_blocked(mail, mail_admin):
    mail.post("bernd", "!runter", answering=mail.post("anna", BOARD))
    mail.round()
    mail_admin("block", "bernd@example.org", "--by", "Olga")
    (told,) = mail.round()
    assert told.recipient == "anna@example.org"
    assert "(Olga) hat Bernd gesperrt" in text_of(told)
    assert "Done by Olga, to bernd@example.org" in mail_admin("explain", 3).out
    assert mail_admin("status", "--json").lines[0]["blocked"] == ["bernd@example.org"]


def test_the_block_of_somebody_who_only_chatted_is_not_announced(forum, forum_admin):
    forum.post("anna", BOARD)
    forum.post("Jürgen", "Buy cheese!")
    forum.round()
    assert "Blocked Jürgen at 127.0.0.1." in forum_admin("block", "JÜRGEN").out
    assert forum.round() == []


def test_joined_accounts_share_one_turn_and_one_score_until_unjoined(forum, forum_admin):
    first = forum.post("anna", "!runter", answering=forum.post("dirk", BOARD))
    second = forum.post("anna2", "!runter", answering=first)
    forum.round()
    forum_admin("join", "anna", "anna3")
    forum_admin("join", "Anna2", "anna3")
    assert "als eine Person" in text_of(forum.round()[0])
    forum.post("anna", "!rechts", answering=second)
    forum.round()
    assert forum.verdicts()[-1] == "out_of_turn"
    with forum.database.session() as session:
        assert [(s.name, s.steps) for s in scores(session, [1])] == [("Anna", 2), ("Dirk", 0)]
    forum_admin("unjoin", "anna")
    forum.post("anna", "!rechts", answering=second)
    forum.round()
    assert forum.verdicts()[-1] == "moved"
    assert forum_admin("status", "--json").lines[0]["joined"] == [["anna2", "anna3"]]


def test_joining_reaches_across_mail_and_forums(console, database_url):
    admin = console.configured(database_url, post=MAIL_FEED, one=FORUM_FEED, two=OTHER_FORUM)
    assert "'one:anna' or 'two:anna'" in admin.refusal("join", "anna", "anna@example.org")
    admin("join", "one:anna", "anna@example.org")
    admin("join", "two:anna", "other@example.org")
    assert "several players" in admin.refusal("block", "anna")
    admin("join", "other@example.org", "anna@example.org")
    everyone = [["anna", "anna", "anna@example.org", "other@example.org"]]
    assert [feed["joined"] for feed in admin("status", "--json").lines] == [everyone] * 3


def test_a_pointless_change_is_refused_and_leaves_no_trace(mail, mail_admin):
    refusal = mail_admin.refusal
    assert "no mail address" in refusal("block", "Anna")
    assert "Name the player" in refusal("block", " ")
    assert "not blocked" in refusal("unblock", "anna@example.org")
    assert "two accounts" in refusal("join", "anna@example.org", "ANNA@example.org")
    assert "not joined" in refusal("unjoin", "anna@example.org")
    assert mail.log() == []


def test_a_forum_name_can_be_blocked_in_any_letter_case_before_its_first_post(forum, forum_admin):
    forum_admin("block", "TROLL")
    forum.post("Troll", BOARD)
    forum.round()
    forum_admin("unblock", "troll")
    forum.post("Troll", BOARD)
    forum.round()
    assert forum.verdicts() == ["blocked", "ignored", "unblocked", "started"]
