"""Mail that no person wrote, and that must get no answer."""

import re

from referee.channels.mail.format.parts import Part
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


def is_automatic(mail: Part, sender: str, subject: str, *, through_list: bool) -> bool:
    headers = mail.headers
    precedence = headers.keyword("precedence") or headers.keyword("x-precedence")
    return bool(
        headers.keyword("auto-submitted") not in ("", "no")
        or is_from_mail_system(mail, sender)
        or precedence in ("junk", "auto_reply", "auto-reply")
        or (precedence == "bulk" and not through_list)
        or any(headers.keyword(name) not in ("", "no", "false") for name in _TELLTALE_FIELDS)
        or any(part.type in _AUTOMATIC_TYPES for part in mail.walk())
        or _UNATTENDED.match(sender)
        or _TELLTALE_SUBJECT.match(subject)
        or _TELLTALE_SUBJECT.match(without_tags(subject))
    )


def is_from_mail_system(mail: Part, sender: str) -> bool:
    path = mail.headers.get("return-path").replace(" ", "").lower()
    has_null_path = "return-path" in mail.headers and path in ("", "<>", "<<>>", "<mailer-daemon>")
    return has_null_path or bool(_MAIL_SYSTEM.match(sender))
