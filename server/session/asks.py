"""The asks for seats that a session holds. They are in memory only: after a restart each asker
says the same hello again, and gets the same code."""

import hmac
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.names import half_width, listed
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.frames import Hello
from tabletale.protocol.shapes.door import DOUBTS, Doubt, SeatAsk
from tabletale.server.session.connection import SessionConnection

_DIGITS = 6
_LISTED = 8


@dataclass(eq=False)
class Ask:
    key: str
    """The hash of the asker's join secret, to which the owner's answer binds."""
    code: str
    seat: str
    invite: str = field(repr=False)
    address: str
    expires: int
    connections: dict[SessionConnection, Hello] = field(default_factory=dict, repr=False)
    answer: Refusal | None = None
    """A no, which is kept for an asker who was not there to hear it."""


def code_for(key: str, seat: str, owners_token: str) -> str:
    """Keyed, so that nobody can work out a secret that gives the code which they heard aloud."""
    digest = hmac.digest(owners_token.encode(), f"{key} {seat}".encode(), "sha256")
    return f"{int.from_bytes(digest) % 10**_DIGITS:0{_DIGITS}}"


def first_to_go(asks: Sequence[Ask]) -> Ask:
    """Who makes room, of these in the order of their asking: one who has been answered, or else the
    oldest from the address that has most. So a stranger's asks push out only their own."""
    held = Counter(ask.address for ask in asks)
    return max(asks, key=lambda ask: (ask.answer is not None, held[ask.address]))


def shown(asks: Sequence[tuple[Ask, Seat]], online: Sequence[str]) -> list[SeatAsk]:
    """The asks as the owner sees them, with whatever should give them pause."""
    askers = Counter(seat.id for _, seat in asks)
    rows = []
    for ask, seat in asks:
        row: SeatAsk = {"code": ask.code, "seat": seat.id, "name": seat.name}
        causes: dict[Doubt, bool] = {
            "rival": askers[seat.id] > 1,
            "online": seat.id in online,
            "gm": seat.is_gm,
        }
        if doubts := [doubt for doubt, holds in causes.items() if holds]:
            row["doubts"] = doubts
        if not ask.connections:
            row["away"] = True
        rows.append(row)
    return rows


def chosen(rows: Sequence[SeatAsk], codes: Iterable[str]) -> list[SeatAsk]:
    """Those with these codes, however they are spaced. A name will not do: it is the very thing
    that a stranger can copy."""
    by_code = {row["code"]: row for row in rows}
    wanted = dict.fromkeys("".join(half_width(code).split()) for code in codes)
    if not rows:
        raise Refusal("not_waiting", "Nobody is waiting for a seat now.")
    missing = [code for code in wanted if code not in by_code]
    if missing or not wanted:
        fault = f"Nobody is waiting with the code {missing[0]}" if missing else "Give a code"
        some = [f"{row['code']} for {row['name']}" for row in rows[:_LISTED]]
        more = [f"{len(rows) - _LISTED} more"] if len(rows) > _LISTED else []
        raise Refusal("not_waiting", f"{fault}. Waiting now: {listed(some + more)}.")
    return [by_code[code] for code in wanted]


def require_no_doubt(rows: Sequence[SeatAsk]) -> None:
    for row in rows:
        if "doubts" in row:
            why = listed(DOUBTS[doubt] for doubt in row["doubts"])
            raise Refusal(
                "confirm_needed",
                f"Check with {row['name']} that their code is {row['code']}, because {why}. "
                f"To go on: /let in {', '.join(each['code'] for each in rows)} confirm",
            )
