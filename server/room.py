"""Who is at a session now, and what each of them has been shown."""

from functools import lru_cache

from tabletale.domain.engine import viewer
from tabletale.domain.kernel.audience import SPECTATOR, Seat
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, Viewer
from tabletale.domain.table.seats import seat_of
from tabletale.protocol.codecs import Codec, Frame
from tabletale.protocol.frames import entry_frame, presence_frame
from tabletale.protocol.patch import diff
from tabletale.protocol.story import WireEvent, heard_by, heard_by_all
from tabletale.server.drafts import Draft
from tabletale.server.guests import Guest
from tabletale.server.limits import Limits

WARM_ROOMS = 256
"""Only the rooms that changed last keep what their views were made from, which is several times
the size of the views. Any other builds them afresh."""


@lru_cache(maxsize=WARM_ROOMS)
def _viewers_of(room: "Room") -> dict[str, Viewer]:
    return {}


class _Place:
    """One seat with at least one socket. `view` is what all of them hold."""

    __slots__ = ("guests", "seat", "view")

    def __init__(self, seat: Seat, view: View) -> None:
        self.seat = seat
        self.view = view
        self.guests: list[Guest] = []


class _Shared(dict[Codec, bytes]):
    """A frame for many sockets, serialised once for each encoding that they use."""

    __slots__ = ("_frame",)

    def __init__(self, frame: Frame) -> None:
        self._frame = frame

    def __missing__(self, codec: Codec) -> bytes:
        self[codec] = encoded = codec.encode(self._frame)
        return encoded


class Room:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._places: dict[str, _Place] = {}

    @property
    def is_empty(self) -> bool:
        return not self._places

    def online(self) -> list[str]:
        return [seat for seat in self._places if seat != SPECTATOR.id]

    def guests(self) -> list[Guest]:
        return [guest for place in self._places.values() for guest in place.guests]

    def clear(self) -> None:
        """Forgets everyone at once, so that nobody is told of the others leaving."""
        self._places.clear()
        _viewers_of(self).clear()

    def enter(self, guest: Guest, seat: Seat, state: State) -> View:
        """Seats the guest and gives its view. It is sent every entry after `state`."""
        place = self._places.get(seat.id) or _Place(seat, self._see(state, seat))
        most = self._limits.spectators if seat is SPECTATOR else self._limits.sockets_per_seat
        if len(place.guests) >= most:
            raise Refusal(
                "too_many_sockets", f"That link is open {most} times already. Close one of them."
            )
        if not place.guests:
            self._places[seat.id] = place
            self._announce(seat.id)
        place.guests.append(guest)
        guest.seat = seat.id
        guest.listener.take_uploads(seat.is_gm)
        return place.view

    def leave(self, guest: Guest) -> None:
        guest.gone = True
        place = self._places.get(guest.seat)
        if place and guest in place.guests:
            place.guests.remove(guest)
            if not place.guests:
                del self._places[guest.seat]
                _viewers_of(self).pop(guest.seat, None)
                self._announce(guest.seat)

    def _see(self, state: State, seat: Seat) -> View:
        viewers = _viewers_of(self)
        if seat.id not in viewers:
            shared = next((each.memory for each in viewers.values()), None)
            viewers[seat.id] = viewer(state.ruleset, shared)
        return viewers[seat.id].see(state, seat)

    def _announce(self, seat: str) -> None:
        if seat != SPECTATOR.id:
            frame = _Shared(presence_frame(self.online()))
            for guest in self.guests():
                guest.send(frame[guest.codec])

    def rehearse(self, before: State, after: State) -> None:
        """Builds the views of a state before it is committed, so that one which cannot be shown
        is refused. `frames` finds them ready, if the room is still warm."""
        if _differ(before, after):
            for seat in filter(None, (seat_of(after, id) for id in self._places)):
                self._see(after, seat)

    def frames(self, before: State, drafted: Draft) -> list[tuple[list[Guest], _Shared]]:
        """The sockets that are to hear of an entry that was just committed, with their frames."""
        entry, state = drafted.entry, drafted.head.state
        changed = _differ(before, state)
        if not changed and (public := heard_by_all(drafted.told)):
            return [(self.guests(), _Shared(entry_frame(entry.seq, entry.time, public)))]
        frames = []
        made: list[tuple[list[WireEvent], Frame | None, _Shared]] = []
        for id, place in self._places.items():
            changes = None
            if changed:
                if (seat := seat_of(state, id)) is None:
                    continue
                view = self._see(state, seat)
                changes = diff(place.view, view)
                if seat.role != place.seat.role:
                    for guest in place.guests:
                        guest.listener.take_uploads(seat.is_gm)
                place.seat, place.view = seat, view
            story = heard_by(place.seat, drafted.told)
            if not story and not changes:
                continue
            for other_story, other_changes, frame in made:  # noqa: B007
                if story == other_story and changes == other_changes:
                    break
            else:
                frame = _Shared(entry_frame(entry.seq, entry.time, story, changes))
                made.append((story, changes, frame))
            frames.append((place.guests, frame))
        return frames


def _differ(before: State, after: State) -> bool:
    return before.game is not after.game or before.table is not after.table
