"""`referee init`: write a first configuration."""

import json
import shlex
import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from referee.channels.forums.recognising import recognise
from referee.cli.options import ConfigOption, LanguageOption
from referee.errors import UsageError
from referee.languages import DEFAULT_LANGUAGE
from referee.settings.errors import describe_error
from referee.settings.forums import FORUMS
from referee.settings.loading import Settings

_Keys = Mapping[str, "str | int | _Keys"]

_PASSWORD = "MAUS_PASSWORD"
_API_KEY = "MAUS_API_KEY"
_STARTTLS_PORTS = (25, 143, 587)
_SERVERS = {
    **dict.fromkeys(("gmail.com", "googlemail.com"), ("imap.gmail.com", "smtp.gmail.com")),
    **dict.fromkeys(("gmx.de", "gmx.net", "gmx.at", "gmx.ch"), ("imap.gmx.net", "mail.gmx.net")),
    "web.de": ("imap.web.de", "smtp.web.de:587"),
}


def init(
    url: Annotated[
        str | None,
        typer.Argument(help="A forum thread or its feed. Without it, a mailbox is asked for."),
    ] = None,
    *,
    config: ConfigOption,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="The referee's account.")] = None,
    language: LanguageOption = DEFAULT_LANGUAGE,
) -> None:
    """Write a configuration for a forum thread or a mailbox. No file is overwritten."""
    if config.exists():
        raise UsageError(f"{config} exists already: name another file with --config.")
    feed = _forum(url, user) if url else _mailbox(user)
    lines = ['database = "sqlite:///referee.db"', "", "[[feeds]]"]
    lines += _assignments({"name": "maus", **feed, "language": language})
    text = "\n".join([*lines, ""])
    _write(config, text)

    print(f"Wrote {config}, with a feed of kind `{feed['kind']}`. Next:\n")
    for variable in (_PASSWORD, _API_KEY):
        if variable in text:
            print(f"  export {variable}=...")
    for command in ("doctor", "run"):
        print(f"  referee {command} --config {shlex.quote(str(config))}")


def _forum(url: str, user: str | None) -> _Keys:
    feed = recognise(url)
    if feed["kind"] == "feed":
        return feed | ({"user": user} if user else {})
    if not user and sys.stdin.isatty():
        user = _ask("The referee's user name in the forum", "referee")
    secret = FORUMS[feed["kind"]].secret
    return feed | {"user": user or "referee", f"{secret}_env": f"MAUS_{secret.upper()}"}


def _mailbox(user: str | None) -> _Keys:
    address = _ask("The referee's mail address")
    if not (domain := address.partition("@")[2].lower()):
        raise UsageError(f"{address!r} is not a mail address.")
    imap, smtp = _SERVERS.get(domain, (f"imap.{domain}", f"smtp.{domain}"))
    imap = _ask("IMAP server (host or host:port)", imap)
    smtp = _ask("SMTP server (host or host:port)", smtp)
    login = {"user": user or _ask("User name", address), "password_env": _PASSWORD}
    return {
        "kind": "mail",
        "address": address,
        "imap": {**_server(imap), **login},
        "smtp": {**_server(smtp), **login},
    }


def _server(answer: str) -> _Keys:
    host, _, port = answer.partition(":")
    if not port:
        return {"host": host}
    if not port.isdecimal():
        raise UsageError(f"{answer!r} is neither a host nor host:port.")
    security = "starttls" if int(port) in _STARTTLS_PORTS else "tls"
    return {"host": host, "port": int(port), "security": security}


def _ask(question: str, default: str | None = None) -> str:
    try:
        return str(typer.prompt(question, default)).strip()
    except typer.Abort:
        raise UsageError("\nNothing was written, since a question was not answered.") from None


def _assignments(keys: _Keys) -> list[str]:
    return [
        f"{key} = {{ {', '.join(_assignments(value))} }}"
        if isinstance(value, Mapping)
        else f"{key} = {json.dumps(value, ensure_ascii=False)}"
        for key, value in keys.items()
    ]


def _write(config: Path, text: str) -> None:
    document = tomllib.loads(text)
    try:
        Settings.model_validate(document)
        with config.open("x", encoding="utf-8") as file:
            file.write(text)
    except ValidationError as error:
        raise UsageError(
            f"Nothing was written: {describe_error(error, document, Settings)}."
        ) from None
    except OSError as error:
        raise UsageError(f"Cannot write {config}: {error.strerror}.") from error
