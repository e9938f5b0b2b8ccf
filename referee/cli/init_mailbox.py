"""The questions of `referee init` about a mailbox.

Scripts answer four in order: the address, the IMAP server, the SMTP server and the user name.
"""

import re
from collections.abc import Callable
from typing import TypeVar

from referee.channels.mail.autoconfig import FoundServer, Provider, find_provider
from referee.channels.mail.domains import is_at_microsoft
from referee.cli.questions import Keys, ask, confirm, is_interactive
from referee.errors import UsageError

_Answer = TypeVar("_Answer")

_ADDRESS = re.compile(r"[^@\s<>,]+@[\w-]+(\.[\w-]+)*")
_SERVER = re.compile(r"([\w.-]+)(?::([0-9]{1,5}))?")
_STARTTLS_PORTS = (25, 143, 587)
_OUTLOOK_COM_SMTP = "smtp-mail.outlook.com"
_REGISTER_AT_MICROSOFT = """
Microsoft takes no password, only OAuth2. Register an application at https://entra.microsoft.com:
  - Platform "Mobile and desktop applications", with the redirect address http://localhost
  - Delegated permissions IMAP.AccessAsUser.All, SMTP.Send and offline_access
  - {also}
"""
_AT_OUTLOOK_COM = "It must accept personal accounts. Also allow IMAP in the mailbox's settings."
_AT_MICROSOFT_365 = "An administrator must consent to it, and switch on SMTP AUTH for the mailbox."


def ask_for_mailbox(name: str, user: str | None, password_env: str) -> Keys:
    """Returns the keys of the mail feed of that name."""
    address = _ask_until_valid("The referee's mail address", None, _address)
    domain = address.rpartition("@")[2].lower()
    print(f"Looking up the servers of {domain}...", flush=True)
    provider = find_provider(address)
    _say_what_was_found(provider)
    imap, imap_user = _ask_for_server("imap", domain, provider.imap if provider else None)
    smtp, smtp_user = _ask_for_server("smtp", domain, provider.smtp if provider else None)
    imap["user"] = user or ask("User name", imap_user or address)
    # iCloud wants the part before the @ for IMAP, and the whole address for SMTP.
    smtp["user"] = smtp_user if smtp_user and imap["user"] == imap_user else imap["user"]
    feed: Keys = {"kind": "mail", "address": address, "imap": imap, "smtp": smtp}
    for server in imap, smtp:
        if not is_at_microsoft(str(server["host"])):
            server["password_env"] = password_env
    if not ("password_env" in imap and "password_env" in smtp):
        feed["oauth"] = _ask_for_oauth(name, domain, is_personal=smtp["host"] == _OUTLOOK_COM_SMTP)
    if confirm("Is the game played on a mailing list?", default=False):
        feed["mailing_list"] = _ask_until_valid("The address that members post to", None, _address)
    return feed


def _say_what_was_found(provider: Provider | None) -> None:
    if not provider:
        print("The lookup failed or found nothing. Your provider's help pages name its servers.")
        if not is_interactive():
            print("An empty answer takes a guess, which `referee doctor` will check.")
        return
    print(f"Found them at {provider.source}. Press Enter to take a suggestion.")
    for advice in provider.advice:
        print(f"For this provider: {advice}")
    if provider.imap.offers_oauth and not is_at_microsoft(provider.imap.host):
        print("Make an app password there: providers with OAuth2 seldom take the usual password.")


def _ask_for_server(protocol: str, domain: str, found: FoundServer | None) -> tuple[Keys, str]:
    """Returns the server's keys, and its user name if the answer is the server that was found."""
    question = f"{protocol.upper()} server (host or host:port)"
    if not found:
        # A script's empty line must not shift its further answers.
        guess = None if is_interactive() else f"{protocol}.{domain}"
        return _ask_until_valid(question, guess, _server), ""
    server = _ask_until_valid(question, f"{found.host}:{found.port}", _server)
    if server["host"] != found.host:
        return server, ""
    if server.get("port", found.port) == found.port:
        server |= {"port": found.port, "security": found.security}
    return server, found.user


def _ask_for_oauth(name: str, domain: str, *, is_personal: bool) -> Keys:
    print(_REGISTER_AT_MICROSOFT.format(also=_AT_OUTLOOK_COM if is_personal else _AT_MICROSOFT_365))
    return {
        "provider": "microsoft",
        "client_id": ask("The application's client id"),
        "tenant": "consumers" if is_personal else ask("The organisation's domain or id", domain),
        "token_file": f"{name}.token",
    }


def _ask_until_valid(question: str, default: str | None, read: Callable[[str], _Answer]) -> _Answer:
    """Asks a person again after a wrong answer. A script gets the error."""
    while True:
        answer = ask(question, default)
        try:
            return read(answer)
        except UsageError as error:
            if not is_interactive():
                raise
            print(error)


def _address(answer: str) -> str:
    if not _ADDRESS.fullmatch(answer):
        raise UsageError(f"{answer!r} is not a mail address.")
    return answer


def _server(answer: str) -> Keys:
    if not (match := _SERVER.fullmatch(answer)):
        raise UsageError(f"{answer!r} is neither a host nor host:port.")
    host, port = match.groups()
    if not port:
        return {"host": host}
    security = "starttls" if int(port) in _STARTTLS_PORTS else "tls"
    return {"host": host, "port": int(port), "security": security}
