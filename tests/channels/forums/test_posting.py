from datetime import timedelta

import pytest

from referee.channels.base import (
    BusyError,
    ChannelError,
    DeferredError,
    NeedsMaintainerError,
    RejectedError,
)
from referee.channels.forums.forum import is_repeat, refusal
from referee.posts import Origin
from tests.channels.forums.reader import REPLY_ID, caught_up
from tests.support.forums.discourse import DiscourseSite
from tests.support.forums.phpbb import PhpbbSite
from tests.support.forums.site import Response
from tests.support.forums.thread import REFEREE, SECRET


def test_a_reply_ends_with_its_own_text_and_comes_back_as_ours(site):
    reader = caught_up(site)
    reader.send("Zug 2.\nDer Spielplan.")
    reader.poll()
    assert site.posts[-1].source.endswith("\nDer Spielplan.")
    assert (reader.posts["4"].origin, reader.posts["4"].echo_of) == (Origin.REFEREE, REPLY_ID)


def test_a_reply_whose_answer_was_lost_is_not_posted_again_even_pages_later(site):
    reader = caught_up(site)

    def fail_after_taking_it(request):
        if request.get("message") or request.get("raw"):
            site.respond(request)
            return Response("Bad gateway", 502)
        return None

    site.interfere = fail_after_taking_it
    with pytest.raises(ChannelError, match="502"):
        reader.send()
    site.interfere = None
    site.chat(50)
    reader.restart()
    reader.send()
    assert len(site.replies) == 1


def test_a_marker_in_a_players_name_within_a_reply_counts_for_nothing(site):
    reader = caught_up(site)
    reader.send(f"Ref. {REPLY_ID} zieht.", "f" * 12)
    site.say("anna", "Weiter")
    reader.send()
    assert len(site.replies) == 2


def test_the_flood_limit_asks_for_patience(site):
    reader = caught_up(site)
    site.flooded = True
    with pytest.raises(BusyError) as busy:
        reader.send()
    assert busy.value.wait == timedelta(seconds=15 if site.kind == "phpbb" else 42)


def test_one_login_serves_until_the_session_expires(login_site):
    reader = caught_up(login_site)
    reader.send(reply_id="a" * 12)
    reader.send(reply_id="b" * 12)
    assert login_site.logins == 1
    login_site.sessions.clear()
    reader.send("Wieder da.")
    assert login_site.logins == 2
    assert "Wieder da." in login_site.posts[-1].source


def test_a_wrong_password_is_reported_and_tried_once(site):
    reader = caught_up(site)
    site.secret = "another"
    with pytest.raises(NeedsMaintainerError, match=r"password|API key") as refused:
        reader.send()
    assert refused.value.wait >= timedelta(hours=1)
    assert SECRET not in str(refused.value)
    assert site.logins <= 1


def test_a_locked_thread_is_reported(site):
    reader = caught_up(site)
    site.locked = True
    with pytest.raises(NeedsMaintainerError, match="The thread is locked"):
        reader.send()


def test_a_reply_held_for_approval_is_reported_and_is_ours_once_approved(site):
    reader = caught_up(site)
    site.moderated = True
    with pytest.raises(RejectedError, match="moderator's approval"):
        reader.send()
    assert reader.poll() == []
    site.posts[-1].approved = True
    reader.send()
    reader.poll()
    assert reader.posts["4"].echo_of == REPLY_ID
    assert len(site.replies) == 1


def test_a_reply_that_is_too_long_is_given_up_so_that_the_next_can_go(site):
    with pytest.raises(RejectedError):
        caught_up(site).send("Maus " * 14_000)


def test_a_post_that_comes_while_the_form_is_open_does_not_stop_the_reply(phpbb_site):
    reader = caught_up(phpbb_site)
    phpbb_site.interfere = lambda _: phpbb_site.say("clara", "Schneller!") and None
    reader.send()
    assert len(phpbb_site.replies) == 1


def test_the_doctor_tries_the_login_and_posts_nothing(site):
    channel = caught_up(site).channel
    assert [f.problem for f in (*channel.source.diagnose(), *channel.sender.diagnose())] == [
        None
    ] * 2
    site.locked = True
    (finding,) = channel.sender.diagnose()
    assert REFEREE in finding.problem
    assert site.replies == []


def test_the_doctor_notices_a_read_only_key():
    with DiscourseSite() as site:
        site.read_only = True
        (finding,) = caught_up(site).channel.sender.diagnose()
    assert "is read-only" in finding.problem


@pytest.mark.parametrize(
    "first_line",
    ["[size=70][color=#999999]Ref. {}[/color][/size]\n", "<!-- Ref. {} -->\n\n"],
    ids=["BBCode", "Markdown"],
)
def test_a_reply_with_the_marker_of_release_1_0_is_not_posted_again(first_line):
    with DiscourseSite() if "<" in first_line else PhpbbSite() as site:
        reader = caught_up(site)
        site.say(REFEREE, first_line.format(REPLY_ID) + "Zug 1")
        reader.send()
        assert len(site.replies) == 1


def test_the_marker_has_no_line_of_its_own_unless_a_board_comes_first(phpbb_site):
    reader = caught_up(phpbb_site)
    reader.send("Zug 1\n|S|o|", "a" * 12)
    reader.send("|S|o|", "b" * 12)
    first, second = (reply.source.splitlines() for reply in phpbb_site.replies)
    assert first == [f"Zug 1 [size=1][color=transparent]Ref. {'a' * 12}[/color][/size]", "|S|o|"]
    assert second[1:] == ["", "|S|o|"]


def test_german_refusals_are_understood():
    assert isinstance(refusal("Es sind maximal 60000 Zeichen erlaubt.", 15), RejectedError)
    assert refusal("Das kommt zu kurz nach der vorigen Nachricht.", 60).wait.seconds == 60
    assert is_repeat("Dieser Beitrag wurde bereits gespeichert.")


def test_a_refusal_in_an_unknown_language_is_tried_again_but_not_for_long(phpbb_site):
    phpbb_site.too_long = "Viesti on liian pitkä."
    with pytest.raises(DeferredError, match="liian pitkä") as refused:
        caught_up(phpbb_site).send("Maus " * 14_000)
    assert refused.value.patience == timedelta(minutes=30)


def test_the_marker_in_the_thread_counts_for_more_than_an_answer_that_looks_like_a_refusal(site):
    def take_it_and_complain(request):
        if request.get("message") or request.get("raw"):
            site.respond(request)
            return Response("Warning: deprecated", 400)
        return None

    reader = caught_up(site)
    site.interfere = take_it_and_complain
    reader.send()
    assert len(site.replies) == 1


def test_discourses_reason_for_a_long_wait_is_kept():
    with DiscourseSite() as site:
        reader = caught_up(site)
        cap = Response('{"errors": ["No more replies today."]}', 429, {"Retry-After": "72000"})
        site.interfere = lambda request: request.method == "POST" and cap
        with pytest.raises(BusyError, match="No more replies today"):
            reader.send()
