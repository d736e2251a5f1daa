"""Joining, inviting and removing. The server issues and revokes tokens on these events."""

from collections.abc import Mapping
from typing import Annotated, Any

from tabletale.domain.kernel.audience import GM, Seat, Who
from tabletale.domain.kernel.command import GM_ONLY, HOST_ONLY, Choices, Command, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, key_of, listed, proper
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.lookup import find_seat, gone
from tabletale.domain.model.seats import (
    SHARED_LINKS,
    Joined,
    LinkReplaced,
    SeatName,
    SeatRemoved,
    require_owner,
    seat_names,
)

MAX_SEATS = 64
_RESERVED = {*SHARED_LINKS, "gm", "all", "everyone"}


def _seat_newcomer(now: Decision, typed: str) -> None:
    name = proper(typed, "seat")
    taken = seat_names(now.state)
    if key_of(name) in _RESERVED | {key_of(each) for pair in taken.items() for each in pair}:
        raise Refusal("name_taken", f"The name {name} is taken. Pick another.")
    if len(taken) >= MAX_SEATS:
        raise Refusal("table_full", f"This table already has its {MAX_SEATS} seats.")
    now.emit(Joined(Seat(f"s{now.seq}", name, "player")))


class Join(Command, tag="join"):
    """Seat someone who came by the invite link."""

    by = HOST_ONLY

    name: Name

    def decide(self, now: Decision) -> None:
        _seat_newcomer(now, self.name)


class Readmitted(Event, tag="readmitted"):
    seats: tuple[Who, ...]

    card_tone = "quiet"

    def tell(self) -> str:
        return f"The GM lets {listed(self.seats)} back in."


class Readmit(Command, tag="readmit"):
    """Record that people who asked for these seats are given them."""

    by = HOST_ONLY
    on_behalf_of = GM_ONLY
    sent_as = ("let_in",)

    seats: tuple[Name, ...]

    def decide(self, now: Decision) -> None:
        require_owner(now.seat, "let anyone into a seat")
        seats = [find_seat(now.state, id) for id in self.seats]
        if any(seat.is_owner for seat in seats):
            raise Refusal("forbidden", "Nobody can be let into the first GM's seat.")
        if not seats or len(set(seats)) < len(seats):
            raise Refusal("bad_command", "Let in just one person for each seat.")
        now.emit(Readmitted(tuple(seat.who for seat in seats)))

    @classmethod
    @reads()
    def offered(cls, state: State, seat: Seat) -> bool:
        return seat.is_owner


class Invite(Command, tag="invite"):
    """Make a seat for someone, with a link of their own. Only the owner can."""

    lines = ("invite <name>",)
    by = GM_ONLY

    name: Name

    def decide(self, now: Decision) -> None:
        require_owner(now.seat, "hand out links")
        _seat_newcomer(now, self.name)

    @classmethod
    @reads()
    def offered(cls, state: State, seat: Seat) -> bool:
        return seat.is_owner


def _link_holders(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return seat_names(state) | SHARED_LINKS if seat.is_owner else {seat.id: seat.name}


class Reissue(Command, tag="reissue"):
    """Replace a seat's link, or the `invite` or `spectator` link. The old one stops working.

    A co-GM can replace only their own.
    """

    lines = ("reissue <seat>",)
    by = GM_ONLY

    seat: Annotated[Name, Choices(_link_holders)]

    def decide(self, now: Decision) -> None:
        holders = seat_names(now.state) | SHARED_LINKS
        id = find(self.seat, holders, "seat", absent=gone(now.state))
        if id != now.seat.id:
            require_owner(now.seat, "replace that link")
        now.emit(LinkReplaced(Who(id, holders[id])), to=GM)


class Remove(Command, tag="remove"):
    """Remove a seat. The spectators' link is replaced, and the invite too unless `keep_invite`."""

    lines = ("remove <seat>", "kick <seat>")
    by = GM_ONLY

    seat: SeatName
    keep_invite: bool = False

    def decide(self, now: Decision) -> None:
        seat = find_seat(now.state, self.seat)
        if seat.is_owner or seat.id == now.seat.id:
            raise Refusal("forbidden", "You cannot remove your own seat or the first GM's.")
        if seat.is_gm:
            require_owner(now.seat, "remove a co-GM")
        now.emit(SeatRemoved(seat.who))
        if not self.keep_invite:
            now.emit(LinkReplaced(Who("invite", "invite")), to=GM)
        now.emit(LinkReplaced(Who("spectator", "spectator")), to=GM)
