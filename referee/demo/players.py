"""Players who write and read real mail."""

import smtplib
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from referee.demo.mail_servers import HOST, MailServers
from referee.game import Board, Cell
from referee.game.board import WALKED
from referee.reading import read_pasted

REFEREE = "referee@example.org"
PATIENCE_SECONDS = 45

_POLICY = policy.SMTP.clone(max_line_length=998)


@dataclass
class MailPlayer:
    name: str
    servers: MailServers
    newest: EmailMessage | None = None
    """The last mail that this player has read, which the next one answers."""

    @property
    def address(self) -> str:
        return f"{self.name.lower()}@example.org"

    def write(self, text: str, *, new_subject: str | None = None, cc: str | None = None) -> None:
        mail = EmailMessage(_POLICY)
        mail["From"], mail["To"] = f"{self.name} <{self.address}>", REFEREE
        mail["Date"], mail["Message-ID"] = formatdate(), make_msgid(domain="example.org")
        if cc:
            mail["Cc"] = cc
        if new_subject or not self.newest:
            mail["Subject"] = new_subject or ""
        else:
            mail["Subject"], mail["In-Reply-To"] = self.newest["Subject"], self.newest["Message-ID"]
        mail.set_content(text)
        with smtplib.SMTP(HOST, self.servers.smtp_port, "localhost") as smtp:
            smtp.send_message(mail)

    def read(self, seconds: float | None = PATIENCE_SECONDS) -> str:
        """The text of the next mail. Raises `queue.Empty` if none comes in time."""
        raw = self.servers.delivered[self.address].get(timeout=seconds)
        self.newest = message_from_bytes(raw, policy=_POLICY)
        return self._text

    def step_to(self, cell: Cell) -> str:
        """The board of the newest mail, with one more `o`."""
        typed = read_pasted(self._text).boards[-1]
        return str(Board(tuple(row.marks for row in typed.rows)).with_marks({cell: WALKED}))

    @property
    def _text(self) -> str:
        body = self.newest and self.newest.get_body(("plain",))
        return "\n".join(body.get_content().splitlines()) if body else ""
