"""`referee explain`"""

from typing import Annotated

import typer
from rich.console import Console

from referee.admin import explaining
from referee.admin.explaining import Dossier
from referee.admin.record import opened
from referee.admin.rule_book import rule_for
from referee.cli.drawing import draw
from referee.cli.options import ConfigOption
from referee.cli.terminal import quote, say
from referee.printable import minute, printable
from referee.store.tables import PostRow, RulingRow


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
    find = explaining.by_post if post else explaining.by_number_or_post
    with opened(config) as record:
        dossiers = find(record, printable(wanted))
    for dossier in dossiers:
        _print(dossier)


def _print(dossier: Dossier) -> None:
    first, account = dossier.rulings[0], dossier.account
    who = (account.handle or "a forgotten player") if account else None
    thread = f", thread {first.thread_id}" if first.thread_id else ""
    say((f"Feed {first.feed}{thread}, {minute(first.at)}", "bold"))
    if dossier.post:
        _print_post(dossier.post, who)
    else:
        say(f"Done by {first.maintainer or 'the referee'}", f", to {who}" if who else "")
    if dossier.content:
        _heading("Read from it")
        for line in [*explaining.described(dossier.content)] or ["nothing"]:
            say(f"  {line}")
    if game := dossier.before:
        state = game.outcome or "running"
        _heading(f"Before it: game {game.number}, step {game.moment.step}, {state}")
        Console(soft_wrap=True).print(draw(game.position))
    for ruling in dossier.rulings:
        _print_ruling(ruling)
    for reply in dict.fromkeys(ruling.text for ruling in dossier.rulings if ruling.text):
        _heading("The reply")
        quote(reply)


def _print_post(post: PostRow, author: str | None) -> None:
    say(f"Post {post.key} by {author}", f", answering {post.reply_to}" if post.reply_to else "")
    if post.url:
        say(post.url)
    if not (content := post.content):
        say("Its text has expired or was erased.")
        return
    say(f"Origin: {content.origin}", f". Subject: {content.subject}" if content.subject else "")
    for kind, bodies in (("The post", content.bodies), ("An attachment", content.attachments)):
        for body in bodies:
            _heading(f"{kind}, as {body.markup}")
            quote(body.content)


def _print_ruling(ruling: RulingRow) -> None:
    reason = f" {ruling.reason}" if ruling.reason else ""
    mouse = ", mouse at {},{}".format(*ruling.mouse) if ruling.mouse else ""
    _heading(f"Ruling {ruling.id}: {ruling.verdict}{reason}{mouse}")
    say(f"  {rule_for(ruling.verdict, ruling.reason)}")


def _heading(text: str) -> None:
    print()
    say((text, "bold"))
