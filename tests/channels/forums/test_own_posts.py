"""The referee knows its own posts after its account was renamed, and still hears who copies one."""

import pytest

from referee.channels.forums.entry import unquoted_marker
from referee.posts import Origin
from tests.channels.forums.reader import REPLY_ID, Reader, caught_up
from tests.support.feed_harness import BOARD
from tests.support.forums import classic
from tests.support.forums.mybb import MybbSite
from tests.support.forums.nodebb import NodebbSite
from tests.support.forums.phpbb import PhpbbSite
from tests.support.forums.thread import REFEREE

FIRST_STEP = BOARD.replace("|S|_|", "|S|o|")
NEW_NAME = "Spielleitung"
MARKER = f"[size=1][color=transparent]Ref. {REPLY_ID}[/color][/size]"
by_number_or_name = pytest.mark.parametrize(
    "profile", [{}, {"author_number": []}], ids=["numbers", "no numbers"]
)


@pytest.fixture(params=[PhpbbSite, MybbSite, NodebbSite, *classic.POSTING], ids=lambda s: s.kind)
def any_site(request):
    with request.param() as site:
        yield site


def markers(site):
    return sum(post.source.count("Ref. ") for post in site.replies)


def origins(reader):
    reader.poll()
    return [post.origin for post in reader.posts.values()]


@by_number_or_name
def test_a_renamed_referee_does_not_answer_itself(refereed, any_site, profile):
    game = refereed(any_site, profile=profile)
    game.play("anna", FIRST_STEP)
    game.round()
    any_site.rename(REFEREE, NEW_NAME)
    assert game.play("bernd", "!rechts") == ["moved"]
    assert [game.new_verdicts() for _ in range(3)] == [[]] * 3
    assert game.play("anna", "!runter") == ["moved"]
    assert (markers(any_site), game.alerts.sent) == (3, [])


def test_a_wrong_user_from_the_start_makes_no_loop_either(refereed, any_site):
    game = refereed(any_site, user="Der Schiri", login=REFEREE)
    game.play("anna", FIRST_STEP)
    game.restart()
    assert [game.new_verdicts() for _ in range(3)] == [[]] * 3
    assert (markers(any_site), game.alerts.sent) == (1, [])


@by_number_or_name
def test_players_who_copy_or_quote_a_reply_are_heard(refereed, login_site, profile):
    site, game = login_site, refereed(login_site, profile=profile)
    game.play("anna", FIRST_STEP)
    site.rename(REFEREE, NEW_NAME)
    reply = site.replies[0]
    assert game.play("bernd", f"{reply.source.splitlines()[0]}\n\n!rechts") == ["moved"]
    reply = site.replies[-1]
    site.posts.remove(reply)  # Before the referee has read it.
    reply.source = reply.source.splitlines()[0]
    assert game.play("anna", site.quote(reply) + "!stand") == ["answered"]


def test_once_the_number_is_known_no_marker_makes_a_player_the_referee(site):
    reader = caught_up(site, 1)
    reader.send(reply_id="a" * 12)
    reader.poll()
    site.say("clara", f"Ref. {REPLY_ID}")
    reader.restart()
    reader.send()
    assert origins(reader)[2:] == [Origin.PERSON, Origin.REFEREE]
    assert len(site.replies) == 2


def test_whoever_takes_the_referees_freed_name_is_a_player(refereed, phpbb_site):
    game = refereed(phpbb_site)
    game.play("anna", FIRST_STEP)
    game.round()
    phpbb_site.rename(REFEREE, NEW_NAME)
    assert game.play(REFEREE, "!rechts") == ["moved"]
    assert game.new_verdicts() == []


@pytest.mark.parametrize("user", ["neu", "vertippt"])
def test_another_user_may_be_another_account(phpbb_site, user):
    earlier = caught_up(phpbb_site, 1)
    earlier.send(reply_id="a" * 12)
    earlier.poll()
    reader = Reader(phpbb_site, user=user)
    reader.cursor = earlier.cursor
    phpbb_site.say("neu", f"Zug 1 {MARKER}")
    phpbb_site.say(REFEREE, "!rechts")
    assert origins(reader)[2:] == [Origin.REFEREE, Origin.PERSON]


def test_merged_replies_of_a_renamed_account_come_back_as_two(mybb_site):
    reader = caught_up(mybb_site, profile={"author_number": []})
    reader.send(reply_id="a" * 12)
    mybb_site.rename(REFEREE, NEW_NAME)
    for _ in range(2):
        reader.send(reply_id="b" * 12)
    reader.poll()
    assert [post.echo_of for post in reader.posts.values()][3:] == ["a" * 12, "b" * 12]


@pytest.mark.parametrize(
    "quoted",
    [
        "<blockquote><p>Zug 1 <span>{}</span></p></blockquote>",
        '<div class="quote zitat">Zug 1 <span>{}</span></div>',
        '[QUOTE="schiri, post:2"]\n<!-- {} -->\n[/QUOTE]',
        "Schiri schrieb:\n> {}\n",
        "<p>Schiri schrieb:<br>&gt; Zug 1 <span>{}</span></p>",
    ],
)
def test_a_marker_in_a_quote_is_not_the_posts_own(quoted):
    assert unquoted_marker(quoted.format(f"Ref. {REPLY_ID}")) is None


def test_the_doctor_says_when_user_no_longer_fits(phpbb_site):
    def problems():
        return [each for each in reader.channel.source.diagnose() if each.problem]

    reader = caught_up(phpbb_site)
    reader.send()
    phpbb_site.say("anna", phpbb_site.posts[-1].source)
    assert problems() == []
    phpbb_site.rename(REFEREE, NEW_NAME)
    (finding,) = problems()
    assert finding.problem == "The newest reply, post 4, is by 'Spielleitung' and not 'schiri'."
    assert "set `user` to 'Spielleitung'" in finding.remedy


def test_the_doctor_says_so_of_a_feed_too(feed):
    feed.say(NEW_NAME, f"Ref. {REPLY_ID}\n\nZug 1")
    findings = Reader(feed, user=REFEREE).channel.source.diagnose()
    assert [each.subject for each in findings if each.problem] == ["The name in `user`"]
