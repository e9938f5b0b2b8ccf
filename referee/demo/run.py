"""The demo from start to end, with a game against Anna for the person at the terminal."""

import sys
from queue import Empty
from threading import Thread

from referee.demo import script
from referee.demo.mail_servers import HOST, PASSWORD
from referee.demo.players import MailPlayer
from referee.demo.servers import GUEST, Demo, started_demo

_DIRECTIONS = ("up", "down", "left", "right")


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


def play_with_guest(demo: Demo, anna: MailPlayer) -> None:
    """Until the input ends."""
    guest, output = MailPlayer("Guest", demo.mail), demo.output
    output.heading("Your game")
    anna.write("!new easy", new_subject="A game for you", cc=GUEST)
    anna.read()
    guest.read()  # Anna's own mail.
    output.reply(guest.read())
    output.say("Type up, down, left, right or !help, or paste a board and then an empty line.")
    output.note(f"Or use a mail program: {GUEST}, password {PASSWORD}, no encryption,")
    output.note(f"IMAP {HOST}:{demo.mail.imap_port}, SMTP {HOST}:{demo.mail.smtp_port}")
    output.note(f"The web pages: {demo.site}")
    output.note(f"The forum thread: {demo.forum.url}")
    output.note(f"The controls: referee status --config {demo.configuration}")
    output.note("Ctrl-C ends the demo.")
    Thread(target=_show_mail, args=(demo, guest), daemon=True).start()
    Thread(target=_take_turns, args=(demo, anna), daemon=True).start()
    _send_what_is_typed(guest)


def _send_what_is_typed(guest: MailPlayer) -> None:
    lines: list[str] = []
    for line in map(str.strip, sys.stdin):
        lines.append(f"!{line}" if line in _DIRECTIONS else line)
        if "|" not in line:
            if any(lines):
                guest.write("\n".join(lines))
            lines.clear()


def _show_mail(demo: Demo, guest: MailPlayer) -> None:
    while True:
        text = guest.read(seconds=None)
        demo.output.say("The referee writes:")
        demo.output.reply(text)


def _take_turns(demo: Demo, anna: MailPlayer) -> None:
    """Anna answers the news of each step, and knows a winning route if there is one."""
    herself = demo.newest_mail_thread().opened_by
    while True:
        anna.read(seconds=None)
        state = demo.newest_mail_thread().state
        if (game := state.running_game) and game.last_mover not in (None, herself):
            ahead = state.route[len(game.position.walk) :] if state.route else ()
            anna.write(anna.step_to((ahead or game.position.safe_steps())[0]))
