"""The server's defaults, and what one client may cost the others. The manual states each."""

from dataclasses import dataclass

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765

KIB = 1024
MIB = 1024 * KIB


@dataclass(frozen=True)
class Limits:
    rate: int = 30
    """Commands and queries a second for each seat. 0 lifts the limit."""
    burst_seconds: int = 5
    """How many seconds' worth of them may come at once."""
    frame_bytes: int = 64 * KIB
    upload_bytes: int = 4 * MIB
    """The frame limit of a GM or the host, who send packs. A larger frame closes any socket."""
    unanswered: int = 32
    """A socket is not read while this many of its frames wait for an answer."""
    unsent_bytes: int = 2 * MIB
    """A socket that leaves this much unread is cut off. Its client resumes."""
    hello_seconds: float = 10
    sockets_per_seat: int = 16
    spectators: int = 256
    backlog: int = 1000
    """How far back a resume reaches, in entries of the log."""
    snapshot_every: int = 256
    idle_seconds: float = 60
    """A session with no sockets leaves memory after between one and two times this."""


class Allowance:
    """A token bucket, counted in thousandths of a request so that it needs no floats."""

    __slots__ = ("_full", "_left", "_rate", "_time")

    def __init__(self, limits: Limits) -> None:
        self._rate = limits.rate
        self._left = self._full = 1000 * limits.rate * limits.burst_seconds
        self._time = 0

    def spend(self, now: int) -> bool:
        """Whether one more request is allowed at this time, in milliseconds."""
        if not self._rate:
            return True
        self._left = min(self._full, self._left + max(0, now - self._time) * self._rate)
        self._time = now
        if self._left < 1000:
            return False
        self._left -= 1000
        return True
