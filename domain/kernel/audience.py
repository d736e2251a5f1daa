"""Who sits at the table, and which of them may know a thing."""

from typing import Literal

from tabletale.domain.kernel.record import Record

Role = Literal["gm", "player", "spectator"]

FIRST_GM = "s1"


class Who(Record):
    """How an event names a character, seat or thing, so that its sentence needs no state.

    An event with a hidden `Who` in a field, or in a tuple in a field, goes to the GM alone.
    """

    id: str
    name: str
    hidden: bool = False

    def __str__(self) -> str:
        return self.name


class Seat(Record):
    id: str
    name: str
    role: Role

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def is_owner(self) -> bool:
        """The first GM owns the campaign: its complete log, its seed and its links."""
        return self.id == FIRST_GM

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)


SPECTATOR = Seat("s0", "Spectator", "spectator")
"""The one seat that all spectators share. It is not in the state."""

HOST = Seat("host", "The host", "gm")
"""The author of what no client sends as a command: opening a session, seating a newcomer."""


class Audience(Record):
    """Whether the GM sees an event, and which other seats do: those named, or all `but` some."""

    gm: bool = True
    seats: tuple[str, ...] = ()
    everyone: bool = False
    but: tuple[str, ...] = ()

    def includes(self, seat: Seat) -> bool:
        return self.gm if seat.is_gm else self._reaches(seat.id)

    def excluding(self, other: "Audience") -> "Audience":
        """Those in this audience who are not in `other`."""
        gm = self.gm and not other.gm
        if self.everyone and not other.everyone:
            return Audience(gm, everyone=True, but=(*self.but, *other.seats))
        named = other.but if self.everyone else self.seats
        return Audience(gm, tuple(s for s in named if self._reaches(s) and not other._reaches(s)))

    def _reaches(self, seat: str) -> bool:
        return seat not in self.but if self.everyone else seat in self.seats


EVERYONE = Audience(everyone=True)
GM = Audience()


def gm_and(*seats: str | None) -> Audience:
    """The GM and these seats. A character that nobody plays has the seat None."""
    return Audience(seats=tuple(dict.fromkeys(seat for seat in seats if seat)))


def alone(seat: Seat) -> Audience:
    """This seat alone. What is the owner's, such as the GM's notes, goes to all the GMs."""
    return GM if seat.is_owner else Audience(gm=False, seats=(seat.id,))
