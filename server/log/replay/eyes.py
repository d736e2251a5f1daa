"""Whose eyes a replay is seen through."""

from collections.abc import Iterable, Set
from typing import NamedTuple

from tabletale.domain.features.gm.notes import without_private_notes
from tabletale.domain.kernel.audience import FIRST_GM, SPECTATOR, Seat
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, key_of, matching
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.seats import SEATS, Joined, seat_names, seat_of
from tabletale.protocol.codecs import Frame
from tabletale.protocol.frames import entry_frame
from tabletale.protocol.story import standing, story_for
from tabletale.server.log.replay.reel import Reel, Scene


class Eyes(NamedTuple):
    """A seat that looks back with its present role, or with the role that it had `then`."""

    seat: Seat
    then: bool = False
    down: Set[int] = frozenset()
    """The entries that are taken down by now, which no moment of the past shows."""
    borrower: Seat | None = None
    """A GM who looks through them, and gets only what both may know."""

    def at(self, state: State) -> Seat:
        """While it was not at the table, a seat is shown what any player could look up."""
        if not self.then:
            return self.seat
        return seat_of(state, self.seat.id) or replace(self.seat, role="player")

    def viewed(self, state: State) -> tuple[State, Seat]:
        """What to build its view of that state from."""
        seat = self.at(state)
        return without_private_notes(state, seat) if self.borrower else state, seat

    def events(self, scene: Scene) -> list[Event]:
        """Those that this seat was told of."""
        seat, events = self.at(scene.after), standing(self._lent(scene), scene.seq, self.down)
        return [event for event in events if event.is_for(seat) and event.tell()]

    def told(self, scene: Scene, changes: Frame | None = None) -> Frame:
        """The entry's frame, as the seat got it, and whether it has since become void."""
        story = story_for(self.at(scene.after), self._lent(scene), scene.seq, self.down)
        frame = entry_frame(scene.seq, scene.entry.time, story, changes)
        return frame | {"void": True} if scene.void else frame

    def _lent(self, scene: Scene) -> Iterable[Event]:
        events, gm = scene.entry.events, self.borrower
        return (event for event in events if not event.is_kept_from(gm)) if gm else events


def eyes_of(reel: Reel, typed: str | None = None, asker: Seat | None = None) -> Eyes:
    """The named seat's, or else the asker's own. With no asker, it is whoever holds the log."""
    asker = asker or SEATS.of(reel.head)[FIRST_GM]
    if typed is None:
        return Eyes(asker, down=reel.down)
    names = seat_names(reel.head) | {SPECTATOR.id: SPECTATOR.name}
    if not asker.is_gm:
        if matching(typed, names) != [asker.id]:
            raise Refusal("forbidden", "Only the GM can look through another seat's eyes.")
        return Eyes(asker, down=reel.down)
    seats = {**SEATS.of(reel.head), SPECTATOR.id: SPECTATOR}
    if typed not in names and key_of(typed) not in map(key_of, names.values()):
        seats |= {seat.id: seat for seat in _ever_seated(reel) if seat.id not in seats}
    seat = seats[find(typed, {id: seat.name for id, seat in seats.items()}, "seat")]
    return Eyes(seat, True, reel.down, None if seat.id == asker.id else asker)


def _ever_seated(reel: Reel) -> list[Seat]:
    entries = reel.holding([Joined], backward=True)
    return [e.seat for entry in entries for e in entry.events if isinstance(e, Joined)]
