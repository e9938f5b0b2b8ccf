"""Whose fault an SMTP refusal is: the account's, this reply's, or the address's."""

import re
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


class Stage(Enum):
    SENDER = auto()
    RECIPIENT = auto()
    MESSAGE = auto()


_CLOSING, _LOGIN_NEEDED = 421, 530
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


def refusal(server: str, stage: Stage, code: int, text: str) -> Exception:
    said = f"{code} {text}"
    # The address is often repeated, and a player chooses its words.
    words = " ".join(word for word in text.lower().split() if "@" not in word)
    for_good = code >= 500
    if _OVER_QUOTA.search(words):
        problem = f"The {server} takes no more mail for now: {said}."
        error = (
            ChannelError(problem, wait=timedelta(hours=1))
            if for_good
            else BusyError(problem, wait=timedelta(minutes=1))
        )
        return with_remedy(error, "Set sends_per_minute and sends_per_day below its limits.")
    if (
        stage is Stage.SENDER
        or code in (_CLOSING, _LOGIN_NEEDED)
        or _SENDER_UNWELCOME.search(words)
    ):
        if not for_good:
            return ChannelError(f"The {server} takes no mail now: {said}.")
        return with_remedy(
            NeedsMaintainerError(f"The {server} takes no mail from this sender: {said}."),
            "Check that smtp has a user, and that this account may send from the address.",
        )
    if not for_good:
        return DeferredError(f"The {server} put the mail off: {said}.")
    dead = stage is Stage.RECIPIENT and _NO_SUCH_ADDRESS.search(words) and not _POLICY.search(words)
    return RejectedError(f"The {server} refused the mail: {said}.", dead_address=bool(dead))
