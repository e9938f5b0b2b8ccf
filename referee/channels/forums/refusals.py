"""What a forum means by refusing a reply. Known wordings only improve the wait and report."""

import re
from datetime import timedelta

from referee.channels.base import BusyError, DeferredError, RejectedError
from referee.channels.http.client import quoted

_PATIENCE = timedelta(minutes=30)
_TOO_LONG = re.compile(
    r"too long|allowed characters|allowed length|is limited to|(?:be longer|no more) than \d+ char"
    r"|zu lang|Anzahl erlaubter Zeichen|(?:maximal|länger als|höchstens) [\d.]+ Zeichen"
)
_FLOOD = re.compile(
    r"so soon|too quickly|slow down|only post once|\d+ (?:more )?second"
    r"|so schnell|zu schnell|zu kurz nach|\d+ Sekunde",
    re.IGNORECASE,
)
_SECONDS = re.compile(r"(\d{1,5}) (?:\w+ )?(?:second|Sekunde)")
_REPEAT = re.compile(r"already posted|duplicate|bereits gespeichert", re.IGNORECASE)


def is_repeat(said: str) -> bool:
    """Whether the forum has the reply already. If it is not shown, it waits for approval."""
    return bool(_REPEAT.search(said))


def refusal(said: str, flood_seconds: int) -> Exception:
    problem = f"The forum did not take the reply.{quoted(said)}"
    if _TOO_LONG.search(said):
        return RejectedError(problem)
    if _FLOOD.search(said):
        seconds = _SECONDS.search(said)
        wait = timedelta(seconds=int(seconds[1]) if seconds else flood_seconds)
        return BusyError(f"The forum's flood limit is reached.{quoted(said)}", wait=wait)
    # It may be either of the two, so it is tried for a while, and then makes way.
    return DeferredError(problem, patience=_PATIENCE)
