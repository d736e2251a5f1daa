"""Who is online at a session, and on which connections."""

from tabletale.data.entries import Entry
from tabletale.domain.kernel.audience import SPECTATOR, Seat
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View
from tabletale.domain.model.seats import seat_of
from tabletale.protocol.codecs import Codec, Frame
from tabletale.protocol.frames import presence_frame
from tabletale.server.ops.limits import Limits
from tabletale.server.session.broadcast import Broadcaster, Seats
from tabletale.server.session.connection import SessionConnection

Mail = list[tuple[list[SessionConnection], dict[Codec, bytes]]]
"""The connections that are to hear of an entry, with their frame in each encoding."""


class Presence:
    """An entry's frames are made before it is committed, so that one which cannot be shown is
    refused, and sent afterwards."""

    def __init__(self, limits: Limits, ruleset: str) -> None:
        self.connections: list[SessionConnection] = []
        self.mail: Mail | None = None
        """What `address` made last, unless somebody has entered since."""
        self._limits = limits
        self._broadcaster = Broadcaster(ruleset)
        self._by_seat: dict[str, list[SessionConnection]] = {}
        self._seats: Seats = ()
        self._codecs: tuple[Codec, ...] = ()

    def online(self) -> list[str]:
        return [seat for seat in self._by_seat if seat != SPECTATOR.id]

    def clear(self) -> None:
        """Forgets everyone at once, so that nobody is told of the others leaving."""
        self.connections, self._by_seat, self._seats = [], {}, ()

    def enter(self, connection: SessionConnection, seat: Seat, state: State) -> View:
        """Seats the connection and gives its view. It is sent every entry after `state`."""
        most = self._limits.spectators if seat is SPECTATOR else self._limits.connections_per_seat
        if len(self._by_seat.get(seat.id, ())) >= most:
            raise Refusal(
                "too_many_sockets", f"That link is open {most} times already. Close one of them."
            )
        seats = self._seats if seat in self._seats else (*self._seats, seat)
        view = self._broadcaster.view(state, seats, seat)
        self.mail, self._seats = None, seats
        if seat.id not in self._by_seat:
            self._by_seat[seat.id] = []
            self._announce(seat.id)
        if connection.codec not in self._codecs:
            self._codecs += (connection.codec,)
        self._by_seat[seat.id].append(connection)
        self.connections.append(connection)
        connection.seat = seat.id
        connection.raw.allow_uploads(seat.is_gm)
        return view

    def leave(self, connection: SessionConnection) -> None:
        connection.is_closed = True
        if connection in (others := self._by_seat.get(connection.seat, [])):
            others.remove(connection)
            self.connections.remove(connection)
            if not others:
                del self._by_seat[connection.seat]
                self._seats = tuple(seat for seat in self._seats if seat.id != connection.seat)
                self._announce(connection.seat)

    def address(self, before: State, after: State, entry: Entry) -> Mail:
        """Makes the frames of the entry that leads from one state to the other."""
        self.mail = [
            (
                [connection for seat in seats for connection in self._by_seat[seat.id]],
                self._encode(frame),
            )
            for frame, seats in self._broadcaster.frames(before, after, entry, self._seats)
        ]
        return self.mail

    def follow_roles(self, state: State) -> None:
        """Takes each seat's role from a committed state. Only the GMs may send packs."""
        self._seats = tuple(seat for id in self._by_seat if (seat := seat_of(state, id)))
        for seat in self._seats:
            for connection in self._by_seat[seat.id]:
                connection.raw.allow_uploads(seat.is_gm)

    def _encode(self, frame: Frame) -> dict[Codec, bytes]:
        return {codec: codec.encode(frame) for codec in self._codecs}

    def _announce(self, seat: str) -> None:
        if seat != SPECTATOR.id:
            frame = self._encode(presence_frame(self.online()))
            for connection in self.connections:
                connection.send(frame[connection.codec])
