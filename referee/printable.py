"""Values as they stand in logs, in alerts and on a terminal."""

from datetime import datetime


def printable(text: str) -> str:
    """What a server or a player wrote must neither forge a line of a log nor steer a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


def minute(time: datetime | None) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC" if time else "never"
