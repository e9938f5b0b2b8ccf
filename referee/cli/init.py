"""`referee init`: write a first configuration."""

import json
import os
import re
import shlex
from contextlib import suppress
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Annotated
from zoneinfo import available_timezones

import typer

from referee.channels.forums.recognising import recognise
from referee.channels.kinds import thread_location
from referee.cli.init_mailbox import ask_for_mailbox
from referee.cli.options import ConfigOption, LanguageOption, default_config
from referee.cli.questions import Keys, ask, confirm, is_interactive
from referee.errors import UsageError
from referee.languages import DEFAULT_LANGUAGE
from referee.replies.macros import typed
from referee.settings.common import zone_name
from referee.settings.forums import ApiKeyFeed, ForumFeed
from referee.settings.loading import AnyFeed, Settings, load, parse, text_of
from referee.settings.mail import MailFeed
from referee.settings.profiles import KINDS, profile_of

_LOCAL_TIME = Path("/etc/localtime")


class Replies(StrEnum):
    ALWAYS = "always"
    WHEN_NEEDED = "when_needed"


def init(
    url: Annotated[
        str | None,
        typer.Argument(help="A forum thread or its feed. Without it, a mailbox is asked for."),
    ] = None,
    *,
    config: ConfigOption,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="The referee's account.")] = None,
    name: Annotated[
        str | None, typer.Option(help="The feed's name.", show_default="maus, maus2…")
    ] = None,
    moderator: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Who may run the game from the thread. Repeat it."),
    ] = None,
    language: LanguageOption = DEFAULT_LANGUAGE,
    replies: Annotated[
        Replies | None, typer.Option(help="Whether a clean, correct board gets a reply too.")
    ] = None,
    timezone: Annotated[
        str | None,
        typer.Option(metavar="ZONE", help="Of the times that players read.", show_default="local"),
    ] = None,
    web: Annotated[bool, typer.Option("--web", help="Serve the games' web pages.")] = False,
    web_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where players reach the web pages.")
    ] = None,
) -> None:
    """Write a configuration for a forum thread or a mailbox, or add the feed to an existing one.

    On a terminal it asks for what the options do not say.
    """
    existing = load(config) if config.exists() else None
    name = name or _free_name(existing)
    if url:
        feed = _forum(url, name, user, replies)
    else:
        feed = ask_for_mailbox(name, user, _variable(name, "password"))
    if moderators := moderator or _moderators(feed):
        feed["moderators"] = moderators
    feed |= {"language": language, "timezone": timezone or _timezone()}
    pages = None if existing and existing.web else _web_pages(web, web_url)
    if url and (pages is not None or (existing and existing.web)):
        feed["public"] = True  # The thread is public already. A family's mail is not.
    lines = [text_of(config).rstrip() if existing else 'database = "sqlite:///referee.db"', ""]
    lines += [] if pages is None else ["[web]", *_assignments(pages), ""]
    lines += ["[[feeds]]", *_assignments({"name": name, **feed}), ""]
    _say_what_is_next(config, _write(config, "\n".join(lines)))


def _free_name(existing: Settings | None) -> str:
    taken = {feed.name for feed in existing.feeds} if existing else set()
    names = (f"maus{number}" if number > 1 else "maus" for number in count(1))
    return next(name for name in names if name not in taken)


def _variable(feed: str, secret: str) -> str:
    """The name of the environment variable for a feed's secret."""
    return re.sub(r"[^A-Z0-9]+|^(?=[0-9])", "_", f"{feed}_{secret}".upper())


def _moderators(feed: Keys) -> list[str]:
    if feed["kind"] == "feed" or not is_interactive():  # A feed proves no author.
        return []
    who = "Addresses" if feed["kind"] == "mail" else "User names"
    answer = ask(f"{who} of those who may undo steps and pause the game, with commas between", "")
    return [each.strip() for each in answer.split(",") if each.strip()]


def _forum(url: str, name: str, user: str | None, replies: Replies | None) -> Keys:
    found = recognise(url)
    feed: Keys = {"kind": found.kind, "url": str(found.url)}
    profile = profile_of(found.kind) if found.kind in KINDS else None
    if found.doubt:
        print(found.doubt)
    if not (profile and profile.markup):
        print(f"This is {profile.name if profile else 'a feed'}, which the referee can only read.")
        return feed | {key: it for key, it in (("filter", found.filter), ("user", user)) if it}
    print(f"The forum's software is {profile.name}.")
    if not profile.posting_tried:
        print(f"Posting has never been run against a real {profile.name}: try it as shown below.")
    if not (user or is_interactive()):
        raise UsageError("Name the referee's account in the forum with --user.")
    secret = "api_key" if found.kind == "discourse" else "password"
    return feed | {
        "user": user or ask("The referee's user name in the forum"),
        f"{secret}_env": _variable(name, secret),
        "replies": replies or _replies(),
    }


def _replies() -> Replies:
    question = "Reply to every step? If not, a clean, correct board gets no reply"
    return Replies.ALWAYS if confirm(question, default=True) else Replies.WHEN_NEEDED


def _timezone() -> str:
    zones, system = available_timezones(), str(_LOCAL_TIME.resolve()).partition("/zoneinfo/")[2]
    local = next((zone for zone in (os.environ.get("TZ"), system) if zone and zone in zones), "UTC")
    while is_interactive():
        with suppress(ValueError):
            return zone_name(ask("The players' time zone, such as Europe/Berlin", local))
    return local


def _web_pages(wanted: bool, url: str | None) -> Keys | None:
    if not (wanted or url):
        if not confirm("Serve web pages with the games and the board editor?", default=False):
            return None
        url = ask("The address at which players reach them, if they have one yet", "")
    return {"port": 8000, **({"url": url if "://" in url else f"https://{url}"} if url else {})}


def _say_what_is_next(config: Path, settings: Settings) -> None:
    feed = settings.feeds[-1]
    option = "" if config == default_config() else f" --config {shlex.quote(str(config))}"
    done = (
        f"Wrote {config}, with" if len(settings.feeds) == 1 else f"Added `{feed.name}` to {config},"
    )
    print(f"{done} a feed of kind `{feed.kind}`. Next:\n")
    can_post = isinstance(feed, ForumFeed) and bool(feed.markup)
    mailbox = feed if isinstance(feed, MailFeed) else None
    if can_post or (mailbox and (mailbox.imap.has_password or mailbox.smtp.has_password)):
        secret = "api_key" if isinstance(feed, ApiKeyFeed) else "password"
        print(f"  export {_variable(feed.name, secret)}=...")
    if mailbox and mailbox.oauth:
        print(f"  referee authorize{option} {feed.name}")
    print(f"  referee doctor{option}" + "    # --test-reply also posts one reply" * can_post)
    print(f"  referee run{option}\n")
    if settings.web:
        print(f"The web pages are then at http://{settings.web.host}:{settings.web.port}/.")
    elif not (can_post or mailbox):
        print("The rulings are then in `referee log`. Add [web] to show them to the players.")
    new = f"!{typed(feed.language, 'new')} {typed(feed.language, 'small')}"
    if mailbox and mailbox.mailing_list:
        print(f"Subscribe {mailbox.address} to the list, and let it post without moderation.")
        print(f"To start a game, mail `{new}` or a board to {mailbox.mailing_list}.")
    elif mailbox:
        print(
            f"To start a game, mail `{new}` or a board to {mailbox.address}, with the others in Cc."
        )
    else:
        what = f"`{new}` or a board" if can_post else "a board"
        print(f"To start a game, post {what} in the thread. A game under way there is taken up.")


def _assignments(keys: Keys) -> list[str]:
    return [
        f"{key} = {{ {', '.join(_assignments(value))} }}"
        if isinstance(value, dict)
        else f"{key} = {json.dumps(value, ensure_ascii=False)}"
        for key, value in keys.items()
    ]


def _write(config: Path, text: str) -> Settings:
    """Checks the whole text, and only then puts it in the file's place."""
    try:
        settings = parse(text, config)
    except UsageError as error:
        raise UsageError(f"Nothing was written: {error}") from None
    *others, feed = settings.feeds
    for other in others:
        if _place_of(other) == _place_of(feed):
            raise UsageError(f"Nothing was written: the feed `{other.name}` is that one already.")
    target = config.resolve()
    draft = target.with_name(f"{target.name}.new")
    try:
        draft.touch(target.stat().st_mode if target.exists() else 0o666, exist_ok=False)
        draft.write_text(text, encoding="utf-8")
        draft.replace(target)
    except OSError as error:
        raise UsageError(f"Cannot write {config}: {error.strerror}.") from error
    return settings


def _place_of(feed: AnyFeed) -> str | None:
    return feed.address if isinstance(feed, MailFeed) else thread_location(feed)
