"""`referee explain`"""

from typing import Annotated

import typer
from rich.console import Console

from referee.admin.context import opened
from referee.admin.explain import Explanation, described, explanations, rule_for
from referee.cli.options import ConfigOption
from referee.cli.terminal import draw, quote, say
from referee.printable import minute, printable
from referee.store.tables import StoredRuling


def explain(
    wanted: Annotated[
        str,
        typer.Argument(metavar="RULING", help="Its number in `referee log`, or its post's id."),
    ],
    config: ConfigOption,
    post: Annotated[
        bool, typer.Option("--post", help="Take a number as a forum post's id.")
    ] = False,
) -> None:
    """Show a ruling's post, what was read from it, the rule that applied, and the reply."""
    with opened(config) as admin:
        for explanation in explanations(admin, printable(wanted), only_posts=post):
            _print(explanation)


def _print(explanation: Explanation) -> None:
    first = explanation.rulings[0]
    who = (first.account.handle or "a forgotten player") if first.account else None
    thread = f", thread {first.thread_id}" if first.thread_id else ""
    say((f"Feed {first.feed}{thread}, {minute(first.at)}", "bold"))
    if first.post_id:
        _print_post(explanation, who)
    else:
        say(f"Done by {first.maintainer or 'the referee'}", f", to {who}" if who else "")
    if explanation.content:
        _heading("Read from it")
        for line in [*described(explanation.content)] or ["nothing"]:
            say(f"  {line}")
    if game := explanation.before:
        state = game.outcome or "running"
        _heading(f"Before it: game {game.number}, step {game.moment.step}, {state}")
        Console(soft_wrap=True).print(draw(game.position))
    for ruling in explanation.rulings:
        _print_ruling(ruling)
    for reply in dict.fromkeys(ruling.text for ruling in explanation.rulings if ruling.text):
        _heading("The reply")
        quote(reply)


def _print_post(explanation: Explanation, author: str | None) -> None:
    entry = explanation.rulings[0]
    reply_to = entry.post.reply_to if entry.post else None
    say(f"Post {entry.post_key} by {author}", f", answering {reply_to}" if reply_to else "")
    if entry.url:
        say(entry.url)
    if not (content := explanation.post):
        say("Its text has expired or was erased.")
        return
    say(f"Origin: {content.origin}", f". Subject: {content.subject}" if content.subject else "")
    if not explanation.content:
        say("It had no text, or that was not kept: it was very long, of no round, or not heard.")
    for kind, bodies in (("The post", content.bodies), ("An attachment", content.attachments)):
        for body in bodies:
            _heading(f"{kind}, as {body.markup}")
            quote(body.content)


def _print_ruling(ruling: StoredRuling) -> None:
    reason = f" {ruling.reason}" if ruling.reason else ""
    mouse = ", mouse at {},{}".format(*ruling.mouse) if ruling.mouse else ""
    _heading(f"Ruling {ruling.id}: {ruling.verdict}{reason}{mouse}")
    say(f"  {rule_for(ruling.verdict, ruling.reason)}")


def _heading(text: str) -> None:
    print()
    say((text, "bold"))
