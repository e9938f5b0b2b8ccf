from dataclasses import replace
from datetime import timedelta

import pytest

from referee.channels.base import BusyError, Gap
from referee.posts import Body, Markup
from referee.worker import intake
from tests.support.feed_harness import BOARD, FORUM_FEED, MAINTAINER, READ_ONLY_FEED, text_of
from tests.support.games import UNWINNABLE_BOARD, with_o


def walked(steps):
    return BOARD.replace("|S|" + "_|" * steps, "|S|" + "o|" * steps)


def edited(post, text):
    return replace(post, bodies=(Body(Markup.TEXT, text),))


def test_one_reply_covers_all_posts_of_a_poll(forum):
    forum.post("anna", BOARD)
    forum.post("bernd", walked(1))
    forum.post("clara", "!hoch")
    (reply,) = forum.round()
    assert all(name in text_of(reply) for name in ("Anna", "Bernd", "Clara"))


def test_what_gathers_behind_a_flood_limit_goes_out_as_one_post(forum):
    forum.sender.errors[None] = BusyError("flood", wait=timedelta(seconds=60))
    for number, name in enumerate(["anna", "bernd", "clara"]):
        forum.post(name, walked(number))
        forum.round()
    assert forum.worked
    assert len(forum.sender.tried) == 1
    forum.sender.errors.clear()
    forum.wait(seconds=60)
    assert [len(forum.round()) for _ in range(3)] == [1, 0, 0]


def test_a_wait_of_hours_is_reported_in_the_forums_words_and_ends_with_a_restart(forum):
    forum.sender.errors[None] = BusyError("No more replies today.", wait=timedelta(hours=20))
    forum.post("anna", BOARD)
    forum.round()
    forum.sender.errors.clear()
    assert (forum.round(), forum.worked) == ([], False)
    assert "No more replies today. It asks to wait until" in text_of(forum.alerts.sent[0])
    forum.restart()
    assert len(forum.round()) == 1


def test_a_mailed_reply_that_never_comes_back_in_the_feed_is_reported_once(open_harness):
    forum = open_harness(READ_ONLY_FEED, user="referee", mail=MAINTAINER)
    forum.replying = True
    forum.restart()
    forum.post("anna", BOARD)
    forum.echo(*forum.round())
    forum.round()
    forum.wait(hours=1)
    forum.post("bernd", walked(1))
    (dropped,) = forum.round()
    assert forum.alerts.sent == []
    for _ in range(2):
        forum.wait(minutes=31)
        forum.round()
    (alert,) = forum.alerts.sent
    assert "has not appeared in the feed" in text_of(alert)
    forum.echo(dropped)
    forum.wait(minutes=15)
    forum.round()
    assert forum.alerts.sent[-1].subject.endswith("works again")


@pytest.mark.parametrize(("shortest", "is_named"), [(20, True), (0, False)])
def test_the_help_names_a_forums_minimum_length(open_harness, shortest, is_named):
    forum = open_harness(FORUM_FEED, profile={"shortest_post": shortest})
    forum.post("anna", "!hilfe")
    assert ("20 Zeichen" in text_of(*forum.round())) is is_named


def test_a_word_posted_before_the_reply_appeared_is_stale(forum):
    forum.post("anna", BOARD)
    forum.post("bernd", "!rechts")
    (reply,) = forum.round()
    forum.post("clara", "!rechts")
    forum.echo(reply)
    forum.post("dirk", "!rechts")
    forum.round()
    assert forum.verdicts()[2:] == ["stale_board", "ignored", "moved"]


def test_where_no_replies_are_sent_a_step_counts_as_shown_from_the_next_poll(open_harness):
    forum = open_harness(READ_ONLY_FEED)
    forum.post("anna", BOARD)
    forum.post("bernd", "!rechts")
    forum.post("clara", "!rechts")
    forum.round()
    forum.post("clara", "!rechts")
    forum.round()
    assert forum.verdicts() == ["started", "moved", "stale_board", "moved"]
    assert all(entry.text for entry in forum.log())


def test_a_refused_post_that_is_edited_is_judged_anew(forum):
    forum.post("anna", BOARD)
    refused = forum.post("bernd", "!hoch")
    forum.round()
    forum.inbox.events.pop()
    forum.deliver(edited(refused, "!hoch\nLG Bernd"))
    assert forum.round() == []
    forum.deliver(edited(refused, "!rechts"))
    forum.round()
    assert forum.verdicts() == ["started", "off_board", "moved"]


def test_an_edit_changes_nothing_once_the_mouse_has_moved(forum):
    forum.post("anna", BOARD)
    refused = forum.post("bernd", "!hoch")
    accepted = forum.post("clara", walked(1))
    forum.round()
    forum.deliver(edited(refused, walked(2)))
    forum.deliver(edited(accepted, "!runter"))
    forum.round()
    assert forum.verdicts() == ["started", "off_board", "moved"]


def test_a_quote_of_a_board_that_was_edited_in_later_is_not_the_quoters_step(forum):
    forum.post("anna", BOARD)
    accepted = forum.post("bernd", walked(1))
    forum.round()
    forum.inbox.events.pop()
    forum.deliver(edited(accepted, walked(2)))
    quote = Body(Markup.BBCODE, f"[quote=Bernd post_id={accepted.id}]{walked(2)}[/quote]Nanu?")
    forum.post("clara", "", bodies=(quote,))
    forum.round()
    assert forum.verdicts() == ["started", "moved", "ignored"]


def test_a_post_that_comes_again_unchanged_is_not_read_again(forum, monkeypatch):
    forum.post("anna", BOARD)
    forum.post("bernd", "!hoch")
    forum.round()
    monkeypatch.setattr(intake, "read", lambda *_: pytest.fail("It was read again."))
    assert forum.round() == []


def test_history_is_adopted_with_one_post_and_play_goes_on(open_harness):
    forum = open_harness(FORUM_FEED, first_poll="adopt")
    for name, steps in [("anna", 1), ("anna", 2), ("bernd", 4)]:
        forum.post(name, walked(steps))
    assert len(forum.round()) == 1
    assert not any(entry.text for entry in forum.log())
    assert forum.round() == []
    forum.post("bernd", walked(5))
    forum.post("anna", "!rechts")
    forum.round()
    assert forum.verdicts()[-2:] == ["out_of_turn", "moved"]
    assert forum.log()[-1].mouse == (1, 6)


def test_an_adopted_board_that_cannot_be_won_gets_its_reason_and_repair(open_harness):
    forum = open_harness(FORUM_FEED, first_poll="adopt")
    forum.post("anna", with_o(UNWINNABLE_BOARD, (1, 2)))
    (reply,) = forum.round()
    assert "Zwischenziel 5" in text_of(reply)
    forum.post("anna", "!ok")
    forum.round()
    assert (forum.verdicts()[-1], forum.log()[-1].winnable) == ("started", True)


def test_a_mistyped_command_is_judged_anew_once_it_is_mended(forum):
    forum.post("anna", BOARD)
    typo = forum.post("bernd", "!rehcts")
    forum.round()
    forum.post("bernd", "!rechts", id=typo.id)
    forum.round()
    assert forum.verdicts()[-2:] == ["answered", "moved"]


def test_after_a_gap_the_newest_board_is_taken_up_and_nobody_is_refused(forum):
    forum.post("anna", walked(1))
    forum.round()
    forum.inbox.events = [Gap()]
    forum.post("anna", walked(5))
    assert len(forum.round()) == 1
    assert (forum.verdicts()[-1], forum.log()[-1].mouse) == ("moved", (1, 6))


def test_an_unclear_position_is_brought_to_the_maintainer_once(open_harness):
    forum = open_harness(FORUM_FEED, first_poll="adopt")
    forum.post("anna", walked(1).replace("02. |_|_|", "02. |o|o|"))
    forum.round()
    forum.round()
    (alert,) = forum.alerts.sent
    assert "referee position" in text_of(alert)
