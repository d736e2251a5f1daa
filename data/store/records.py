"""What goes into a store and comes out of it. Times are milliseconds since 1970, UTC."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from tabletale.domain.kernel.record import Record

INVITE = "invite"
SPECTATOR = "spectator"
"""The two holders of a token that are not seats."""

Status = Literal["active", "archived", "deleted", "purged"]
"""Only an active session is played. A deleted one lies in the bin, whole. A purged one no longer
shows, and what is left of it is being swept away."""

KEPT: tuple[Status, ...] = ("active", "archived")

BIN_DAYS = 30
BIN_MS = BIN_DAYS * 24 * 3600 * 1000
SWEPT_ROWS = 256
SWEPT_PIECES = 4
"""The most entries, and pieces of attachments, that one sweep removes."""


class Row(NamedTuple):
    """One entry. `body` is its canonical encoding; `seat` and `command_id` are there to find it."""

    session: str
    seq: int
    seat: str
    command_id: str
    body: bytes
    hash: bytes


class NewSession(Record):
    id: str
    title: str
    ruleset: str
    created: int
    played: int | None = None
    """For one that was played elsewhere."""
    status: Status = "active"
    since: int = 0


class SessionInfo(Record):
    id: str
    title: str
    ruleset: str
    created: int
    head: int
    """The seq of the last entry."""
    head_hash: bytes
    played: int
    """When an entry was last appended, to within a second. A new title does not count."""
    status: Status = "active"
    since: int = 0
    """When it was given that status. 0 if it has never had another."""
    leap: int = 0
    """The clock's longest step since then, which does not count towards its time in the bin."""

    @property
    def kept_until(self) -> int:
        """For a deleted one, the earliest time at which `expire` will purge it."""
        return self.since + self.leap + BIN_MS


class Effects(Record):
    """What changes beside the log, in the same commit as the entries that cause it."""

    tokens: Mapping[str, str | None] = {}
    """Holder (a seat, `INVITE` or `SPECTATOR`) to its new token, or to None to leave it none.

    Either way, the holder's old token and join secrets stop working.
    """
    joins: Mapping[str, str] = {}
    """The hash of a join secret, to the seat that it made."""
    packs: Mapping[str, bytes] = {}
    """By digest. One that the store has already is left as it is."""
    title: str | None = None
    attachments: Mapping[str, bytes] = {}
    """By digest, which the store takes on trust. Each is stored once, and linked to the session."""


NO_EFFECTS = Effects()


class Append(Record):
    """Rows `head + 1`, `head + 2`, … of one session, to be stored only if `head` is its last."""

    session: str
    head: int
    rows: Sequence[Row]
    effects: Effects = NO_EFFECTS
    epoch: int = 0
    """In a store that servers share, that of the claim under which the rows were decided."""


def follow(session: str, head: int, rows: Sequence[Row]) -> bool:
    for row in rows:
        head += 1
        if row.seq != head or row.session != session:
            return False
    return True


class Snapshot(Record):
    """The state after entry `seq`, readable by code whose version tag is `version`."""

    session: str
    seq: int
    version: str
    body: bytes


class Lease(Record):
    """One server's right to own sessions in a shared store."""

    id: str
    """A secret of the servers: it also admits a connection that is passed on to this one."""
    address: str
    """Where the other servers reach it."""
    base: str
    """The start of the links that it gives."""
    certificate: bytes | None = None
    """What it shows if it serves TLS, in DER. The others trust that, whatever name it bears."""
