"""Who is at a session now, and what each of them has been shown."""

from functools import lru_cache

from tabletale.data.entries import Entry
from tabletale.domain.engine import viewer
from tabletale.domain.features.table.takedowns import TAKEN_DOWN
from tabletale.domain.kernel.audience import SPECTATOR, Seat
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, Viewer
from tabletale.domain.model.seats import seat_of
from tabletale.protocol.codecs import Codec, Frame
from tabletale.protocol.frames import entry_frame, presence_frame
from tabletale.protocol.patch import Patches, diff
from tabletale.protocol.story import heard_by, heard_by_all, telling
from tabletale.server.ops.limits import Limits
from tabletale.server.session.guests import Guest

WARM_ROOMS = 256
"""Only the rooms that changed last keep what their views were made from, which is several times
the size of the views. Any other builds them afresh."""


@lru_cache(maxsize=WARM_ROOMS)
def _viewers_of(key: object) -> dict[str, Viewer]:
    return {}


class _Place:
    """One seat with at least one socket, and its view of the state that the room shows."""

    __slots__ = ("guests", "seat", "view")

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.view: View = {}
        self.guests: list[Guest] = []

    def follow(self, state: State, seat: Seat, viewers: dict[str, Viewer], known: Patches) -> Frame:
        """Moves the view on to this state, and gives the patch that does the same."""
        if seat.id not in viewers:
            shared = next((each.memory for each in viewers.values()), None)
            viewers[seat.id] = viewer(state.ruleset, shared)
        view, patch = self.view, {}
        for name, section in viewers[seat.id].news(state, seat).items():
            old = view.get(name)
            if section is None:
                view.pop(name, None)
            else:
                view[name] = section
            if old is None or section is None:
                if old is not section:
                    patch[name] = section
            elif changes := diff(old, section, known):
                patch[name] = changes
        self.seat = seat
        return patch


Mail = list[tuple[list[Guest], dict[Codec, bytes]]]
"""The sockets that are to hear of an entry, with their frame in each encoding."""


class Room:
    """An entry's frames are made before it is committed, so that one which cannot be shown is
    refused, and sent afterwards. Meanwhile the room shows a state that may never come to be."""

    def __init__(self, limits: Limits, state: State) -> None:
        self.guests: list[Guest] = []
        self.mail: Mail | None = None
        """What `address` made last, unless somebody has entered since."""
        self._limits = limits
        self._key = object()
        """For its viewers. The room itself would be kept, with its state, after its session."""
        self._places: dict[str, _Place] = {}
        self._codecs: tuple[Codec, ...] = ()
        self._shown: State | None = state
        """None if building the views failed part of the way."""

    def online(self) -> list[str]:
        return [seat for seat in self._places if seat != SPECTATOR.id]

    def clear(self) -> None:
        """Forgets everyone at once, so that nobody is told of the others leaving."""
        self.guests = []
        self._places.clear()
        _viewers_of(self._key).clear()

    def enter(self, guest: Guest, seat: Seat, state: State) -> View:
        """Seats the guest and gives its view. It is sent every entry after `state`."""
        self.mail = None
        self._show(state)
        place = self._places.get(seat.id)
        if place is None:
            place = _Place(seat)
            place.follow(state, seat, _viewers_of(self._key), {})
        most = self._limits.spectators if seat is SPECTATOR else self._limits.sockets_per_seat
        if len(place.guests) >= most:
            raise Refusal(
                "too_many_sockets", f"That link is open {most} times already. Close one of them."
            )
        if not place.guests:
            self._places[seat.id] = place
            self._announce(seat.id)
        if guest.codec not in self._codecs:
            self._codecs += (guest.codec,)
        place.guests.append(guest)
        self.guests.append(guest)
        guest.seat = seat.id
        guest.listener.take_uploads(seat.is_gm)
        return dict(place.view)

    def leave(self, guest: Guest) -> None:
        guest.gone = True
        place = self._places.get(guest.seat)
        if place and guest in place.guests:
            place.guests.remove(guest)
            self.guests.remove(guest)
            if not place.guests:
                del self._places[guest.seat]
                _viewers_of(self._key).pop(guest.seat, None)
                self._announce(guest.seat)

    def address(self, before: State, after: State, entry: Entry) -> Mail:
        """Makes the frames of the entry that leads from one state to the other."""
        told = telling(entry.events, entry.seq, TAKEN_DOWN.of(after))
        if self._shown is not before:
            self._show(before)
        changes = self._show(after)
        if changes is None and (public := heard_by_all(told)):
            self.mail = [(self.guests, self._encode(entry_frame(entry.seq, entry.time, public)))]
            return self.mail
        mail: Mail = []
        made: list[Frame] = []
        for id, place in self._places.items():
            if changes is not None and id not in changes:
                continue
            story, patch = heard_by(place.seat, told), changes and changes[id]
            if story or patch:
                frame = entry_frame(entry.seq, entry.time, story, patch)
                encoded = mail[made.index(frame)][1] if frame in made else self._encode(frame)
                made.append(frame)
                mail.append((place.guests, encoded))
        self.mail = mail
        return mail

    def follow_roles(self) -> None:
        """Lets the GMs send packs, and nobody else."""
        for place in self._places.values():
            for guest in place.guests:
                guest.listener.take_uploads(place.seat.is_gm)

    def _show(self, state: State) -> dict[str, Frame] | None:
        """Brings every view to this state. Gives the changes for each seat that it
        has, or None if nothing that views are made of has changed."""
        shown, self._shown = self._shown, None
        changes = None
        if not shown or state.game is not shown.game or state.table is not shown.table:
            changes, viewers, known = {}, _viewers_of(self._key), Patches()
            for id, place in self._places.items():
                if seat := seat_of(state, id):
                    changes[id] = place.follow(state, seat, viewers, known)
        self._shown = state
        return changes

    def _encode(self, frame: Frame) -> dict[Codec, bytes]:
        return {codec: codec.encode(frame) for codec in self._codecs}

    def _announce(self, seat: str) -> None:
        if seat != SPECTATOR.id:
            frame = self._encode(presence_frame(self.online()))
            for guest in self.guests:
                guest.send(frame[guest.codec])
