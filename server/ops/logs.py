"""The operator's log: one record a line, as text or JSON. A record's `extra` become its fields."""

import atexit
import json
import logging
import sys
from collections import Counter
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue
from typing import Any

REPEATS = 20
"""The most warnings or errors of one kind in a minute, so that no client can fill a disk."""

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def start_logging(level: str, *, as_json: bool) -> None:
    """Sends the whole process's log to standard error."""
    handler: logging.Handler = logging.StreamHandler()
    if sys.stderr.isatty():
        # A console on Windows holds up its writer for as long as text in it is selected, as to
        # copy a link. Ctrl-S does the same elsewhere. A thread waits, so that the game does not.
        lines: SimpleQueue[logging.LogRecord] = SimpleQueue()
        writer, handler = QueueListener(lines, handler), QueueHandler(lines)
        writer.start()
        atexit.register(writer.stop)
    handler.setFormatter(JsonLines() if as_json else TextLines())
    handler.addFilter(Repeats())
    logging.basicConfig(level=level.upper(), handlers=[handler])


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": _time(record),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **_fields(record),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


class TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = (f"{k}={json.dumps(v, default=str)}" for k, v in _fields(record).items())
        lines = [" ".join((_time(record), record.levelname, record.getMessage(), *fields))]
        if record.exc_info:
            lines += (f"  {line}" for line in self.formatException(record.exc_info).split("\n"))
        return "\n".join(map(_escaped, lines))


class Repeats(logging.Filter):
    """Drops records past `REPEATS`. The next one of that kind says how many were `skipped`."""

    def __init__(self) -> None:
        self._minute = 0
        self._seen: Counter[tuple[str, int]] = Counter()
        self._skipped: Counter[tuple[str, int]] = Counter()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        if (minute := int(record.created // 60)) != self._minute:
            self._minute = minute
            self._seen.clear()
        kind = record.pathname, record.lineno
        self._seen[kind] += 1
        if self._seen[kind] > REPEATS:
            self._skipped[kind] += 1
            return False
        if skipped := self._skipped.pop(kind, 0):
            record.skipped = skipped
        return True


def _time(record: logging.LogRecord) -> str:
    return datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")


def _fields(record: logging.LogRecord) -> dict[str, Any]:
    return {name: value for name, value in vars(record).items() if name not in _STANDARD}


def _escaped(line: str) -> str:
    """An exception can quote what a player typed, which must not drive the operator's terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
