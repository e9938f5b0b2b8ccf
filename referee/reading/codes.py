"""The code in the referee's mails, which names a round, a position and a recipient.

    [#3.14.0a1b2c-TOKEN RECIPIENT SIGNATURE-left]      (without the spaces)

That is game 3 after step 14, on a button for the step to the left. `referee.signing` makes
and checks the recipient and the signature.
"""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import unquote

from referee.game import Moment

TOKEN_LENGTH, RECIPIENT_LENGTH, SIGNATURE_LENGTH = 20, 8, 12
NO_ROUND = "0" * TOKEN_LENGTH
"""The token in a mail that belongs to no round."""

_MARKED_TOKEN_LENGTH = 30
"""The second release put ten characters of the mail's id behind the token."""
# Release 1.0 wrote a space before the digest, and no action. Some programs make a `+` of it.
_CORE = r"(\d{1,6})\.(\d{1,4})[\s+.]([0-9a-f]{6})-([0-9a-z]{1,40})"
_IN_TEXT = re.compile(rf"\[#{_CORE}(?:-([a-z]{{2,12}}))?\]")
_IN_MESSAGE_ID = re.compile(rf"{_CORE}\.[0-9a-f]+@")
_ESCAPED_BUTTON = re.compile(r"(?<!\S)(?:%21|(?:!|01\.)[^\s%]*+%)\S++")


@dataclass(frozen=True)
class Code:
    token: str
    """The thread's token."""
    moment: Moment
    recipient: str = ""
    """A checksum of the address that the mail went to."""
    signature: str = ""
    """Empty in the codes of earlier releases, whose token is all their proof."""
    action: str | None = None
    """A button's direction or command. The buttons of release 1.0 leave it to their word."""

    @classmethod
    def all_in(cls, text: str) -> list[Self]:
        """The codes in a text, each once, from the top."""
        return [cls._of(*found) for found in dict.fromkeys(_IN_TEXT.findall(text))]

    @classmethod
    def in_message_id(cls, message_id: str) -> Self | None:
        found = _IN_MESSAGE_ID.match(message_id)
        return cls._of(*found.groups()) if found else None

    @classmethod
    def _of(cls, game: str, step: str, digest: str, letters: str, action: str = "") -> Self:
        signed = "" if len(letters) == _MARKED_TOKEN_LENGTH else letters[TOKEN_LENGTH:]
        recipient, signature = signed[:-SIGNATURE_LENGTH], signed[-SIGNATURE_LENGTH:]
        moment = Moment(int(game), int(step), digest)
        return cls(letters[:TOKEN_LENGTH], moment, recipient, signature, action or None)

    @property
    def is_button(self) -> bool:
        """Whether it may come from a button. Earlier releases wrote their codes nowhere else."""
        return bool(self.action) or not self.signature

    @property
    def position_and_round(self) -> str:
        """How the code begins for every recipient."""
        game, step, digest = self.moment
        return f"{game}.{step}.{digest}-{self.token}"

    @property
    def bare(self) -> str:
        """The code without brackets and action, as it begins a Message-ID."""
        return self.position_and_round + self.recipient + self.signature

    def __str__(self) -> str:
        return f"[#{self.bare}-{self.action}]" if self.action else f"[#{self.bare}]"


def tapped_in(text: str) -> Code | None:
    """The code of the button that wrote the text. Several are a copy of the buttons, and no tap."""
    buttons = [code for code in Code.all_in(text) if code.is_button]
    return buttons[0] if len(buttons) == 1 else None


def without_codes(text: str) -> str:
    return _IN_TEXT.sub("", text)


def unescaped(text: str) -> str:
    """Decodes a button's mail, which some phone apps leave as it stands in the `mailto:` link."""

    def decoded(escaped: re.Match[str]) -> str:
        body = unquote(escaped[0])
        return body if escaped[0].startswith("%21") or _IN_TEXT.search(body) else escaped[0]

    return _ESCAPED_BUTTON.sub(decoded, text) if "%" in text else text
