"""Making and checking codes with the record's secret key."""

import hmac
import json
from dataclasses import dataclass, field, replace

from referee.game import BEFORE_ANY_GAME, Moment
from referee.reading.codes import RECIPIENT_LENGTH, SIGNATURE_LENGTH, TOKEN_LENGTH, Code


@dataclass(frozen=True)
class Signer:
    key: bytes = field(repr=False)

    def checksum(self, *parts: object) -> str:
        """A checksum that tells nothing to whoever lacks the key."""
        return hmac.new(self.key, json.dumps(parts).encode(), "sha256").hexdigest()

    def token(self, feed: str, first_post: str) -> str:
        """A thread's token. It is derived, so that the thread gets it again after a restore."""
        return self.checksum("token", feed, first_post)[:TOKEN_LENGTH]

    def code(self, token: str, moment: Moment | None, address: str | None) -> Code:
        """The code for a mail to the address, or without one for a list or a web page."""
        recipient = self._recipient(token, address) if address else ""
        code = Code(token, moment or BEFORE_ANY_GAME, recipient)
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
