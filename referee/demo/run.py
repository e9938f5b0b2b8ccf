"""The demo from start to end."""

from queue import Empty

from referee.demo import script
from referee.demo.guest import play_with_guest
from referee.demo.players import MailPlayer
from referee.demo.servers import started_demo


def run_demo(*, play: bool) -> bool:
    """False if a game did not end as scripted."""
    with started_demo(script.forum_history()) as demo:
        output = demo.output
        output.say(f"The worker is running, and its web pages are at {demo.site}")
        anna, bernd = MailPlayer("Anna", demo.mail), MailPlayer("Bernd", demo.mail)
        try:
            by_mail = script.lose_by_mail(demo, anna, bernd)
            by_mail += script.win_by_mail(demo, anna, bernd)
            scripted = {"mail": by_mail, "forum": script.play_in_the_forum(demo)}
        except Empty:
            output.say("The referee did not reply.")
            return False
        for feed, expected in scripted.items():
            ruled = [verdict for verdict in demo.verdicts(feed) if verdict != "ignored"]
            if ruled != expected:
                output.say(f"The {feed} game did not go as scripted: {', '.join(ruled)}")
                return False
        if play:
            play_with_guest(demo, anna)
        else:
            output.say("All went as scripted. To play yourself: make play, or referee demo --play")
    return True
