"""A thread's subject, without what mail programs and lists put before it."""

import re
from urllib.parse import unquote

from referee.reading.codes import unescaped, without_codes

_REPLY_OR_FORWARD = (
    r"(?:re|aw|antw|antwort|fwd?|wg|wtr|sv|vs|tr|rv|res|enc|odp|r|rif|réf|回复|答复|转发)"
    r"\.? ?(?:\[\d{1,4}\]|\(\d{1,4}\)|[\^-]\d{1,4})? ?[:\uff1a]"
)
_TAG = r"\[[^\[\]]{0,80}+\]|\*{3} ?spam ?\*{3}"
_PREFIXES = re.compile(rf"(?:(?:{_REPLY_OR_FORWARD}|{_TAG}) ?)*+", re.IGNORECASE)
_WORD_AT_END = re.compile(r"(?:^| )![^\W\d]{2,30}$")
_TAGS = re.compile(rf"(?:(?:{_TAG}) ?)*+", re.IGNORECASE)


def bare_subject(subject: str) -> str:
    """`AW: [Spiele] Re:  Maus !hoch` is `Maus`. A reply must not hand a word or code on."""
    if "%20" in subject and " " not in subject:  # Some phone apps don't decode a `mailto:` link.
        subject = unquote(subject)
    return _WORD_AT_END.sub("", without_prefixes(without_codes(unescaped(subject))))


def has_prefix(subject: str) -> bool:
    """Whether the subject is marked as that of a reply or a forward."""
    return without_prefixes(subject) != " ".join(without_tags(subject).split())


def without_prefixes(subject: str) -> str:
    return _PREFIXES.sub("", " ".join(subject.split()), count=1).removesuffix(" (fwd)")


def without_tags(subject: str) -> str:
    """`[Spiele] Re: Maus` is `Re: Maus`."""
    return _TAGS.sub("", subject, count=1)
