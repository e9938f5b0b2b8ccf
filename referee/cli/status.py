"""`referee status`"""

from typing import Annotated

import typer

from referee.admin.context import opened
from referee.admin.status import FeedStatus, ThreadStatus, feed_statuses
from referee.cli.options import ConfigOption, JsonOption
from referee.cli.terminal import counted, print_list, say
from referee.printable import minute

_MOST_GAMES = 20


def status(
    config: ConfigOption,
    as_json: JsonOption = False,
    everything: Annotated[
        bool, typer.Option("--all", help=f"All threads, not only each feed's latest {_MOST_GAMES}.")
    ] = False,
) -> None:
    """Show each feed's last poll, errors, outbox and games.

    Exits with 1 while a feed is failing.
    """
    with opened(config) as admin:
        found = list(feed_statuses(admin, None if everything else _MOST_GAMES))
    print_list(found, _print_feed, as_json=as_json, if_empty="The configuration has no [[feeds]].")
    raise typer.Exit(1 if any(feed.errors for feed in found) else 0)


def _print_feed(feed: FeedStatus) -> None:
    say((feed.feed, "bold"), f" ({feed.kind}), last good poll: {minute(feed.last_poll)}")
    if feed.overdue and not feed.errors:
        say(("  A poll is overdue. Is `referee run` running?", "yellow"))
    for failure in feed.errors:
        say((f"  {failure.duty} fails since {minute(failure.since)}: ", "red"), failure.error or "")
    waiting = f"{feed.outbox} waiting, the oldest since {minute(feed.outbox_since)}"
    say(f"  outbox: {waiting if feed.outbox else 'empty'}")
    if feed.outbox_error:
        say(("  put off: ", "yellow"), feed.outbox_error)
    if feed.held:
        since = f", the oldest since {minute(feed.held_since)}; see `referee outbox list`"
        say((f"  past the budget or a cap: {feed.held} waiting", "yellow"), since)
    if feed.set_aside:
        say((f"  set aside: {feed.set_aside}", "yellow"), ", see `referee aside list`")
    if feed.blocked:
        say(f"  blocked: {', '.join(feed.blocked)}")
    for handles in feed.joined:
        say(f"  one player: {', '.join(handles)}")
    for game in feed.games:
        _print_game(game)
    if more := feed.threads - len(feed.games):
        say((f"  and {counted(more, 'older thread')}, see --all", "dim"))


def _print_game(game: ThreadStatus) -> None:
    facts = [f"game {game.game}, step {game.steps}"] if game.game else []
    facts += ["mouse at {},{}".format(*game.mouse)] if game.mouse else []
    facts += ["cannot be won"] if game.winnable is False else []
    facts += [f"last post {minute(game.last_post)}"]
    style = {"running": "green", "paused": "yellow", "unclear": "red"}.get(game.state, "")
    say((f"  thread {game.thread}: ", "bold"), (game.state, style), f", {', '.join(facts)}")
    if about := [each for each in (game.subject and f"“{game.subject}”", game.page) if each]:
        say(("    " + "  ".join(about), "dim"))
