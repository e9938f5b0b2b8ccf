"""The worker's log: one line an event, for a terminal, for journald, or as JSON."""

import json
import logging
import os
import sys
from datetime import UTC, datetime
from typing import Literal

from referee.printable import printable

# journald takes a line's priority from a prefix, and adds the time itself.
_SYSLOG_PRIORITY = {logging.CRITICAL: 2, logging.ERROR: 3, logging.WARNING: 4, logging.INFO: 6}


def set_up_logging(style: Literal["text", "json"]) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Json() if style == "json" else _Text())
    # Libraries stay at WARNING: at lower levels they log addresses and protocol lines.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("referee").setLevel(logging.INFO)
    logging.raiseExceptions = False  # A log on a full disk is no reason for tracebacks.


def _time(record: logging.LogRecord) -> str:
    return datetime.fromtimestamp(record.created, UTC).isoformat(timespec="seconds")


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if "JOURNAL_STREAM" in os.environ and not sys.stderr.isatty():
            prefix = f"<{_SYSLOG_PRIORITY.get(record.levelno, 7)}>"
        else:
            prefix = f"{_time(record)} {record.levelname:<7} "
        trace = self.formatException(record.exc_info).splitlines() if record.exc_info else []
        return "\n".join(prefix + printable(line) for line in (record.getMessage(), *trace))


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        event = {
            "time": _time(record),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            event["traceback"] = self.formatException(record.exc_info)
        return json.dumps(event)
