"""Mail that no person wrote, and the addresses that a delivery report gives up for good."""

import re
from collections.abc import Iterator
from itertools import islice

from referee.channels.mail.authors import MAX_MAILBOXES, address_in, mailboxes
from referee.channels.mail.composing import AUTOMATIC_ON_LIST_FIELD, REPLY_FIELD
from referee.channels.mail.mime import MimePart, headers_of
from referee.reading.subjects import without_tags

_TELLTALE_FIELDS = (
    "x-autoreply",
    "x-auto-reply",
    "x-autorespond",
    "x-autoresponder",
    "x-autoreply-from",
    "x-mail-autoreply",
    "x-failed-recipients",
    "x-list-administrivia",
    AUTOMATIC_ON_LIST_FIELD,
)
_AUTOMATIC_TYPES = ("multipart/report", "multipart/digest", "message/delivery-status")
_MAIL_SYSTEM = re.compile(r"(?:mail(?:er)?[-_.]?daemon|post[-_]?master)\b")
_UNATTENDED = re.compile(
    r"(?:no|do[-_.]?not)[-_.]?reply\b"
    r"|[^@]*(?:[-+](?:bounces?|request|confirm|noreply)[-+@]|\+(?:owner|help)@)"  # List managers.
)
_NOTICE = (
    r"auto(?:matic|mated)?[ _-]?(?:reply|response|antwort)"
    r"|automatische antwort|automatisch antwoord|réponse automatique|risposta automatica"
    r"|respuesta automática|out of (?:the )?office(?: auto ?reply| reply| notice)?"
    r"|abwesenheits?(?:notiz|nachricht|meldung|benachrichtigung)"
    r"|(?:ich bin )?nicht im büro|(?:read|not read|gelesen|nicht gelesen|lesebestätigung)(?=:)"
    r"|undeliver(?:able|ed)(?: mail| message)?(?: returned to sender)?|unzustellbar"
    r"|returned mail|failure notice|delivery status notification"
    r"|(?:mail )?delivery (?:has )?(?:failed|failure|delayed)"
)
# The phrase must be a label before the subject, so "Out of office party" is somebody's game.
_TELLTALE_SUBJECT = re.compile(
    rf"[\[(*]{{0,3}}(?:{_NOTICE})(?:$| ?[:(\[\])*/.!]| - | re:| aw:)"
    r"|(?:auto: )?[^:]{1,80} (?:is out of (?:the )?office|ist außer haus)(?:$|\.| \()"
    r"|[^:]{1,80} (?:digest, vol|nachrichtensammlung, band) \d",
    re.IGNORECASE,
)
_MAX_REPORT_BYTES = 64_000
_MAX_REASON = 2000
_REPORTS = ("message/delivery-status", "message/global-delivery-status")
_STATUS = re.compile(r"(?<![\d.])[45]\.\d\.\d{1,3}(?!\.?\d)")
_PERMANENT = re.compile(r"(?<![\w.])55[013][ :-]|permanent (?:error|failure)", re.IGNORECASE)
_NO_SUCH_MAILBOX = "5.1.1"
# These say nothing against the address: its mailbox is full, or the fault is ours or the mail's.
# Microsoft's 5.1.90 and 5.2.12x and Gmail's 5.4.5 are quotas of sending or receiving.
_PASSING_STATUS = re.compile(r"4\.|5\.(?:1\.(?:7|8|90)|2\.(?:2|3|12\d)|4\.[57])$|5\.[367]\.")
_PASSING_WORDS = re.compile(
    r"quota|(?:box|folder) (?:is )?full|too (?:large|big)|\bspam|bl[ao]ck ?list|blocked"
    r"|retry time|in the queue too long|message expired|too many|at a rate"
    r"|\bsender (?:address |was )?rejected"
    r"|polic[iy]|\bspf\b|dmarc|dkim|virus|content rejected|filtered|not allowed|authenticat",
    re.IGNORECASE,
)
_RETURNED_MAIL = re.compile(r"^(?:received|return-path|message-id):", re.IGNORECASE | re.MULTILINE)
# A sending service may have replaced the Message-ID, but leaves our own field.
_RETURNED_ID = re.compile(rf"(?:message-id|{REPLY_FIELD}):\s*+<([^<>\s]{{1,200}})>", re.IGNORECASE)
_MAX_RETURNED_IDS = 10
_ADDRESS_LINE = re.compile(r"^[ \t]{0,8}<?([^\s<>@]++@[\w.-]++)>?(?::|[ \t]*+$)", re.MULTILINE)


def is_automatic(mail: MimePart, sender: str, subject: str, *, through_list: bool) -> bool:
    precedence = mail.keyword("precedence") or mail.keyword("x-precedence")
    return bool(
        mail.keyword("auto-submitted") not in ("", "no")
        or is_from_mail_system(mail, sender)
        or precedence in ("junk", "auto_reply", "auto-reply")
        or (precedence == "bulk" and not through_list)
        or any(mail.keyword(name) not in ("", "no", "false") for name in _TELLTALE_FIELDS)
        or any(part.type in _AUTOMATIC_TYPES for part in mail.own_parts())
        or _UNATTENDED.match(sender)
        or _TELLTALE_SUBJECT.match(subject)
        or _TELLTALE_SUBJECT.match(without_tags(subject))
    )


def is_from_mail_system(mail: MimePart, sender: str) -> bool:
    path = mail.field("return-path").replace(" ", "").lower()
    has_null_path = "return-path" in mail and path in ("", "<>", "<<>>", "<mailer-daemon>")
    return has_null_path or bool(_MAIL_SYSTEM.match(sender))


def dead_addresses(mail: MimePart, sender: str) -> tuple[str, ...]:
    reports = [part for part in mail.own_parts() if part.type in _REPORTS]
    if reports:
        dead = list(_in_report(reports[0]))
    elif "x-failed-recipients" in mail or is_from_mail_system(mail, sender):
        dead = list(_in_prose(mail))
    else:
        dead = []
    return tuple(dict.fromkeys(dead))[:MAX_MAILBOXES]


def returned_ids(report: MimePart) -> tuple[str, ...]:
    """Returns the ids of the mail that a delivery report returns, whole or as its header alone."""
    texts = (_returned_text(part)[:_MAX_REPORT_BYTES] for part in report.own_parts())
    found = (match[1] for text in texts for match in _RETURNED_ID.finditer(text))
    return tuple(islice(found, _MAX_RETURNED_IDS))


def _returned_text(part: MimePart) -> str:
    """Returns the text in which a report's part may hold the header of the returned mail."""
    if part.is_message:
        fields = (field for returned in part.children for field in returned.items())
        return "\n".join(f"{name}: {value}" for name, value in fields)
    return part.text() if part.type.startswith(("text/", "message/")) else ""


def _in_report(report: MimePart) -> Iterator[str]:
    """Yields the failed addresses in an RFC 3464 report, which has a paragraph for each."""
    for paragraph in report.text()[:_MAX_REPORT_BYTES].split("\n\n", MAX_MAILBOXES):
        fields = headers_of(paragraph.encode())
        verdict = f"{fields.field('status')} {fields.field('diagnostic-code')}"
        if fields.keyword("action") == "failed" and _is_for_good(verdict):
            for name in ("original-recipient", "final-recipient"):
                if address := address_in(fields.field(name).rpartition(";")[2]):
                    yield address


def _in_prose(mail: MimePart) -> Iterator[str]:
    """Yields the failed addresses as Exim and qmail list them: a line each, then the reason."""
    notice = next((part for part in mail.own_parts() if part.type == "text/plain"), mail)
    text = _RETURNED_MAIL.split(notice.text()[:_MAX_REPORT_BYTES], maxsplit=1)[0]
    _, *pieces = _ADDRESS_LINE.split(text)
    reasons = dict(zip(map(str.lower, pieces[::2]), pieces[1::2], strict=True))
    named = [each.address for each in mailboxes(mail.joined("x-failed-recipients"))]
    # Exim says once, before the addresses, that all of them have failed for good.
    heading = "permanent error" if named and _PERMANENT.search(text) else ""
    for address in named or reasons:
        reason = reasons.get(address, text)[:_MAX_REASON]
        if address_in(address) and _is_for_good(f"{heading} {reason}"):
            yield address


def _is_for_good(verdict: str) -> bool:
    statuses = _STATUS.findall(verdict)
    if any(map(_PASSING_STATUS.match, statuses)):
        return False
    words = " ".join(word for word in verdict.split() if "@" not in word)
    if _NO_SUCH_MAILBOX not in statuses and _PASSING_WORDS.search(words):
        return False
    return bool(statuses or _PERMANENT.search(verdict))
