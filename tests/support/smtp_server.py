"""An aiosmtpd server on loopback that records mail, passes it on, and refuses when told to."""

import asyncio
import logging
from base64 import b64decode
from dataclasses import dataclass
from email import message_from_bytes, policy
from threading import Thread

from aiosmtpd.smtp import SMTP, AuthResult
from propcache import cached_property

from tests.support.dovecot import PASSWORD, server_context

logging.getLogger("mail.log").setLevel(logging.ERROR)

DROP = "451 The line is dropped in place of this answer to DATA"


@dataclass
class Mail:
    sender: str
    recipient: str
    raw: bytes

    @cached_property
    def message(self):
        return message_from_bytes(self.raw, policy=policy.default)

    @property
    def id(self):
        return self.message["Message-ID"].strip()

    @property
    def text(self):
        return self.message.get_body(["plain"]).get_content().replace("\r\n", "\n")

    @property
    def html(self):
        return self.message.get_body(["html"]).get_content()


class SmtpServer:
    """`refuse["RCPT", "anna@example.org"] = "450 Later"` holds until it is deleted.

    The other keys are ("MAIL", sender), ("DATA", recipient) and ("AUTH", user).
    `routes[address]` is called with each `Mail` for that address.
    """

    def __init__(self, security="none", *, accepts_token=None, **options):
        self.security = security
        self.mails, self.refuse, self.routes = [], {}, {}
        self.logins, self.connections = [], []
        self.port = 0
        self._accepts_token = accepts_token
        self._options = {"enable_SMTPUTF8": True, "data_size_limit": None} | options
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._listener = None

    def __enter__(self):
        self._thread.start()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def start(self):
        context = server_context() if self.security == "tls" else None
        self._listener = self._run(
            self._loop.create_server(self._connection, "127.0.0.1", self.port, ssl=context)
        )
        self.port = self._listener.sockets[0].getsockname()[1]

    def stop(self):
        self._loop.call_soon_threadsafe(self._listener.close)
        self.drop_connections()

    def drop_connections(self):
        async def drop():
            for connection in self.connections:
                if connection.transport:
                    connection.transport.abort()
            await asyncio.sleep(0.01)

        self._run(drop())

    def to(self, address):
        return [mail for mail in self.mails if mail.recipient == address]

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def _connection(self):
        starttls = self.security == "starttls"
        connection = SMTP(
            self,
            hostname="mail.example.org",
            loop=self._loop,
            tls_context=server_context() if starttls else None,
            require_starttls=starttls,
            auth_require_tls=starttls,
            authenticator=self._check_password,
            **self._options,
        )
        self.connections.append(connection)
        return connection

    def _check_password(self, server, session, envelope, mechanism, given):
        return self._admit(given.login.decode(), given.password.decode() == PASSWORD)

    def _admit(self, user, known):
        self.logins.append(user)
        refusal = self.refuse.get(("AUTH", user))
        return AuthResult(success=known and not refusal, handled=False, message=refusal)

    async def auth_XOAUTH2(self, server, arguments):  # noqa: N802
        given = b64decode(arguments[1]) if arguments[1:] else await server.challenge_auth("")
        user, bearer, *_ = given.decode().split("\1")
        known = self._accepts_token and self._accepts_token(bearer.removeprefix("auth=Bearer "))
        if not known:
            await server.challenge_auth('{"status":"401","schemes":"bearer"}')
        return self._admit(user.removeprefix("user="), bool(known))

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if refusal := self.refuse.get(("MAIL", address)):
            return refusal
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if refusal := self.refuse.get(("RCPT", address)):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if refusal := self.refuse.get(("DATA", envelope.rcpt_tos[0])):
            if refusal == DROP:
                server.transport.abort()
            return refusal
        for recipient in envelope.rcpt_tos:
            mail = Mail(envelope.mail_from, recipient, envelope.content)
            if route := self.routes.get(recipient):
                route(mail)
            self.mails.append(mail)
        return "250 OK"
