"""Whose fault an SMTP refusal is, by the command and the status code, and then by its words."""

import re
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto

from referee.channels.base import (
    BusyError,
    ChannelError,
    DeferredError,
    NeedsMaintainerError,
    RejectedError,
)
from referee.channels.mail.transport.errors import with_remedy
from referee.channels.unclear import UnclearError


class Stage(Enum):
    SENDER = auto()
    RECIPIENT = auto()
    MESSAGE = auto()


_CLOSING, _FOR_GOOD, _LOGIN_NEEDED = 421, 500, 530
# The codes are those of RFC 3463, with what Gmail and Microsoft 365 make of them.
_OVER_QUOTA = re.compile(
    r"^5\.(4\.5|1\.90|7\.23[23])\b|submissionquota|throttl|concurrent connections|rate limit"
    r"|(send|sending|submission|daily|hourly|relay) (rate|limit|quota)"
)
# Postfix keeps its objections to the sender until it is given a recipient.
_SENDER_UNWELCOME = re.compile(
    r"^5\.(1\.[78]|7\.(57|60))\b|sendasdenied|outboundspam|authentication (is )?required"
    r"|(sender address|client host|helo command) rejected|sender verify failed"
)
_NO_SUCH_ADDRESS = re.compile(
    r"^5\.(1\.(1|2|3|6|10)|2\.1)\b|no such (user|mailbox|recipient)|unroute?able address"
    r"|(user|recipient|mailbox) (unknown|not found|does not exist)|unknown (user|recipient)"
)
_POLICY = re.compile(r"^5\.7\.|relay(ing| access)? (denied|not)")
_OF_THE_MAILBOX = re.compile(r"^[45]\.(1\.(1|2|3|6|10)|2\.(1|2|3|12\d))\b")
_OF_THE_MESSAGE = re.compile(r"^5\.(2\.3|3\.4|6\.\d+)\b")


@dataclass(frozen=True)
class Refusal:
    server: str
    stage: Stage
    code: int
    text: str
    recipient: str

    def as_error(self) -> Exception:
        if self.stage is Stage.SENDER or self.code == _LOGIN_NEEDED:
            return self._of_the_account()
        if self.stage is Stage.RECIPIENT and self._says(_OF_THE_MAILBOX):
            return self._of_the_reply()
        if self.code == _CLOSING or self._says(_OVER_QUOTA) or self._says(_SENDER_UNWELCOME):
            return UnclearError(self._put_off(), self._of_the_account())
        error = self._of_the_reply()
        if (
            not isinstance(error, RejectedError)
            or error.dead_address
            or self._says(_OF_THE_MESSAGE)
        ):
            return error
        # A suspended account hears the same words as one mail that is taken for spam.
        of_all = ChannelError(f"The {self.server} refuses every mail: {self._said}.")
        return UnclearError(error, of_all if self.stage is Stage.MESSAGE else None)

    @property
    def _said(self) -> str:
        return f"{self.code} {self.text}"

    def _says(self, pattern: re.Pattern[str]) -> bool:
        """Postfix repeats the address, so words that stand in it are a stranger's choice."""
        address = " ".join(self.recipient.lower().replace("\\", "").split())
        found = (match[0] for match in pattern.finditer(self.text.lower().replace("\\", "")))
        return any(words not in address for words in found)

    def _put_off(self) -> DeferredError:
        return DeferredError(f"The {self.server} put the mail off: {self._said}.")

    def _of_the_reply(self) -> DeferredError | RejectedError:
        if self.code < _FOR_GOOD:
            return self._put_off()
        dead = self.stage is Stage.RECIPIENT and self._says(_NO_SUCH_ADDRESS)
        problem = f"The {self.server} refused the mail: {self._said}."
        return RejectedError(problem, dead_address=dead and not self._says(_POLICY))

    def _of_the_account(self) -> ChannelError:
        server, said, for_good = self.server, self._said, self.code >= _FOR_GOOD
        if self._says(_OVER_QUOTA):
            problem = f"The {server} takes no more mail for now: {said}."
            error = (
                ChannelError(problem, wait=timedelta(hours=1))
                if for_good
                else BusyError(problem, wait=timedelta(minutes=1))
            )
            return with_remedy(error, "Set sends_per_minute and sends_per_day below its limits.")
        if not for_good:
            return ChannelError(f"The {server} takes no mail now: {said}.")
        return with_remedy(
            NeedsMaintainerError(f"The {server} takes no mail from this sender: {said}."),
            "Check that smtp has a user, and that this account may send from the address.",
        )
