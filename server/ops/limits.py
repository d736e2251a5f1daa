"""The server's defaults and limits, which docs/hosts/limits.md lists, and the rate limiter."""

from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network

from tabletale.domain.kernel.refusal import Refusal

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765

KIB = 1024
MIB = 1024 * KIB


@dataclass(frozen=True)
class Limits:
    rate: int = 30
    """Commands and queries a second for each seat. 0 lifts this limit, the disk quota, and the
    limits on the joins and connections of one address."""
    burst_seconds: int = 5
    """How many seconds' worth of them may come at once."""
    flood: int = 4
    """A connection is read at up to this multiple of `rate`. All spectators share the same."""
    frame_bytes: int = 64 * KIB
    oversize_bytes: int = 256 * KIB
    """A frame up to this size is read, to be refused. A larger one closes its connection."""
    upload_bytes: int = 4 * MIB
    """Takes the place of both for a GM or the host, who send packs."""
    file_bytes: int = 50_000_000
    """One file that a player uploads in parts."""
    gm_file_bytes: int = 512 * MIB
    """The same for a GM or the host."""
    server_file_bytes: int = 4096 * MIB
    """All the uploads that wait for their commands."""
    attachment_bytes: int = 8 * MIB
    """What one player may store beside the log at once."""
    gm_attachment_bytes: int = 2048 * MIB
    log_bytes: int = 4 * MIB
    """What one player may add to the log at once."""
    gm_log_bytes: int = 32 * MIB
    """The same for a session's GMs together."""
    pack_bytes: int = 128 * MIB
    """The same for the packs that they load."""
    snapshot_bytes: int = 128 * MIB
    """The same for its snapshots. Past it, they are skipped."""
    disk_rate: int = 4 * KIB
    """Bytes a second by which those allowances refill, shared evenly among those in use."""
    unanswered: int = 32
    """A connection is not read while this many of its frames wait for an answer."""
    unsent_bytes: int = 2 * MIB
    """A connection is cut off with this much unread, beyond its largest frame. It can resume."""
    hello_seconds: float = 10
    ping_seconds: float = 20
    """Between pings. A connection that has been silent from one to the next is closed."""
    connections_per_seat: int = 16
    spectators: int = 256
    connections: int = 20_000
    connections_per_address: int = 2048
    joins_per_address: int = 256
    """At once, and then one a second."""
    asks: int = 100
    """For seats, in one session. Past it, the oldest from the address that has most is ended."""
    ask_seconds: float = 3600
    wrong_tokens: int = 20
    """From one address at once, and then one a second."""
    backlog: int = 1000
    """How far back a resume reaches, in entries of the log."""
    snapshot_every: int = 256
    idle_seconds: float = 60
    """A session with no connections leaves memory after between one and two times this."""
    lease_seconds: float = 6
    """In a cluster, how long a silent server keeps its sessions."""
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    """A connection from one of these counts as that of the address in its X-Forwarded-For."""

    def rate_limiter(self, seats: int = 1) -> "RateLimiter":
        """A limiter of commands and queries, at `seats` times one seat's rate."""
        return RateLimiter(seats * self.rate, seats * self.rate * self.burst_seconds)


class RateLimiter:
    """A token bucket, counted in thousandths of a request so that it needs no floats."""

    __slots__ = ("_full", "_left", "_time", "rate")

    def __init__(self, rate: int, burst: int) -> None:
        """`rate` requests a second, and `burst` at once. A rate of 0 allows everything."""
        self.rate = rate
        self._left = self._full = 1000 * burst
        self._time = 0

    def spend(self, now: int) -> bool:
        """Whether one more request is allowed at this time, in milliseconds."""
        if self.rate:
            if self.is_spent(now):
                return False
            self._left -= 1000
        return True

    def require(self, now: int) -> None:
        """Like `spend`, but raises the refusal."""
        if self.rate and not self.spend(now):
            raise Refusal("rate_limited", f"That is more than {self.rate} a second. Wait a moment.")

    def overdraw(self, now: int) -> float:
        """Counts a request even if over the limit. Gives the seconds until the debt is repaid."""
        if not self.rate:
            return 0
        self.is_spent(now)
        self._left -= 1000
        return max(0, -self._left) / (1000 * self.rate)

    def is_spent(self, now: int) -> bool:
        if now > self._time:
            refilled = self._left + (now - self._time) * self.rate
            self._left = refilled if refilled < self._full else self._full
        self._time = now
        return self._left < 1000
