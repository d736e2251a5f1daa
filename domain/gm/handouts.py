"""Handouts: letters, riddles and rumours, written ahead and shown to chosen seats."""

from collections.abc import Mapping
from typing import Annotated, Any

from tabletale.domain.gm.asking import Asked, find_seats, means_everyone
from tabletale.domain.gm.keeping import id_for, names_in, written
from tabletale.domain.kernel.audience import EVERYONE, GM, Audience, Seat, Who, gm_and
from tabletale.domain.kernel.command import GM_ONLY, Choices, Command, Name, Text
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, listed, proper
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.state import Register, State
from tabletale.domain.kernel.view import View, present, section
from tabletale.domain.table.seats import SEATS


class Handout(Record):
    name: str
    text: str
    readers: Audience = GM


HANDOUTS = Register("handouts", "table", Handout)


def _held_by(state: State, seat: Seat) -> dict[str, Handout]:
    return {id: each for id, each in HANDOUTS.of(state).items() if each.readers.includes(seat)}


def _names(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return names_in(_held_by(state, seat))


class HandoutWritten(Event, tag="handout_written"):
    id: str
    name: str
    words: str

    def evolve(self, state: State) -> State:
        return HANDOUTS.set(state, self.id, Handout(self.name, self.words))

    def tell(self) -> str:
        return f"The handout {self.name} is ready to show. No player has it."


class HandoutShared(Event, tag="handout_shared"):
    id: str
    readers: Audience

    def evolve(self, state: State) -> State:
        return HANDOUTS.update(state, self.id, readers=self.readers)


class HandoutShown(Event, tag="handout_shown"):
    """Only the GM's form says `to` whom."""

    name: str
    words: str
    to: tuple[Who, ...] = ()

    def tell(self) -> str:
        whom = f" for {listed(self.to)}" if self.to else ""
        return f"Handout{whom}, {self.name}: {self.words}"


class HandoutForgotten(Event, tag="handout_forgotten"):
    id: str
    name: str

    def evolve(self, state: State) -> State:
        return HANDOUTS.remove(state, self.id)

    def tell(self) -> str:
        return f"The handout {self.name} is removed."


class WriteHandout(Command, tag="handout"):
    """Write a handout, to `show` later: `handout "Torn letter" Come to the mill, alone.`

    Using a name again rewrites that handout, and takes it back from those who were shown it.
    """

    lines = ("handout <name> <text...>",)
    by = GM_ONLY

    name: Name
    text: Text

    def decide(self, now: Decision) -> None:
        name = proper(self.name, "handout")
        id = id_for(now, HANDOUTS.of(now.state), name, "handout")
        now.emit(HandoutWritten(id, name, written(self.text, "handout")), to=GM)


class WithHandout(Command, kw_only=True):
    by = GM_ONLY

    handout: Annotated[Name, Choices(_names)]

    def chosen(self, state: State) -> tuple[str, Handout]:
        id = find(self.handout, names_in(HANDOUTS.of(state)), "handout")
        return id, HANDOUTS.of(state)[id]

    @classmethod
    def offered(cls, state: State, seat: Seat) -> bool:
        return bool(HANDOUTS.of(state))


class ShowHandout(WithHandout, tag="show_handout"):
    """Show a handout to everyone, or to those named, who are not told who else has it."""

    lines = ("show <handout> [to <seats>]",)

    seats: Asked = ()

    def decide(self, now: Decision) -> None:
        id, handout = self.chosen(now.state)
        shown = HandoutShown(handout.name, handout.text)
        if not self.seats or any(map(means_everyone, self.seats)):
            now.emit(HandoutShared(id, EVERYONE), to=GM)
            now.emit(shown)
            return
        seats = find_seats(now, self.seats)
        ids = [seat.id for seat in seats]
        if not handout.readers.everyone:
            now.emit(HandoutShared(id, gm_and(*handout.readers.seats, *ids)), to=GM)
        full = HandoutShown(handout.name, handout.text, tuple(seat.who for seat in seats))
        now.confide(full, shown, others=gm_and(*ids))


class ForgetHandout(WithHandout, tag="forget_handout"):
    """Remove a handout. Those who were shown it still have it in their history."""

    lines = ("forget handout <handout>",)

    def decide(self, now: Decision) -> None:
        id, handout = self.chosen(now.state)
        now.emit(HandoutForgotten(id, handout.name), to=GM)


@section("handouts")
def _view(state: State, seat: Seat) -> View:
    view = {}
    for id, each in _held_by(state, seat).items():
        view[id] = present(name=each.name, text=each.text)
        if seat.is_gm:
            seated = [reader for reader in each.readers.seats if reader in SEATS.of(state)]
            view[id] |= present(everyone=each.readers.everyone, seats=seated)
    return view
