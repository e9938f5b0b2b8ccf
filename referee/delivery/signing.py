"""Making and checking codes with the record's secret key."""

import hmac
import json
import secrets
from dataclasses import dataclass, field, replace

from referee.game import Moment
from referee.posts import Body, Markup, Reply, message_id
from referee.reading.codes import RECIPIENT_LENGTH, SIGNATURE_LENGTH, TOKEN_LENGTH, Code

_CODE_LINE = '<p style="font:10px monospace;color:#999;overflow-wrap:anywhere">{}</p>\n'


@dataclass(frozen=True)
class Signer:
    key: bytes = field(repr=False)

    def checksum(self, *parts: object) -> str:
        """A checksum that tells nothing to whoever lacks the key."""
        return hmac.new(self.key, json.dumps(parts).encode(), "sha256").hexdigest()

    def token(self, feed: str, first_post: str) -> str:
        """A thread's token. It is derived, so that the thread gets it again after a restore."""
        return self.checksum("token", feed, first_post)[:TOKEN_LENGTH]

    def code(self, token: str, moment: Moment, address: str | None) -> Code:
        """The code for a mail to the address, or without one for a list or a web page."""
        code = Code(token, moment, self._recipient(token, address) if address else "")
        return replace(code, signature=self._signature(code))

    def has_signed(self, code: Code) -> bool:
        return hmac.compare_digest(code.signature, self._signature(code))

    def is_for(self, code: Code, address: str) -> bool:
        """Whether it is the code of a mail to this address."""
        return code.recipient == self._recipient(code.token, address) and self.has_signed(code)

    def _recipient(self, token: str, address: str) -> str:
        return self.checksum("recipient", token, address)[:RECIPIENT_LENGTH]

    def _signature(self, code: Code) -> str:
        return self.checksum("code", code.position_and_round, code.recipient)[:SIGNATURE_LENGTH]


def new_message_id(code: Code, own_address: str) -> str:
    return message_id(f"{code.bare}.{secrets.token_hex(4)}", own_address)


def with_its_code(reply: Reply) -> Reply:
    """Writes the code of the reply's Message-ID into its buttons, and as its last line.

    It is done on sending, since readers share one stored text and no template may drop the line.
    """
    if not (code := Code.in_message_id(reply.id)):
        return reply

    def completed(body: Body) -> Body:
        text = body.content.replace(code.position_and_round, code.bare)
        if body.markup is not Markup.HTML:
            return Body(body.markup, f"{text}\n{code}\n")
        end = text.rfind("</body>") if "</body>" in text else len(text)
        return Body(body.markup, text[:end] + _CODE_LINE.format(code) + text[end:])

    return replace(reply, bodies=tuple(map(completed, reply.bodies)))
