"""Who is online at a session, and on which connections."""

from collections.abc import Callable

from tabletale.domain.kernel.audience import SPECTATOR, Seat
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.seats import seat_of
from tabletale.protocol.codecs import Codec, Frame
from tabletale.protocol.frames import presence_frame
from tabletale.server.ops.limits import Limits
from tabletale.server.session.connection import Form, SessionConnection, WithCards


class Presence:
    def __init__(self, limits: Limits) -> None:
        self.by_seat: dict[str, list[SessionConnection]] = {}
        self.seats: tuple[Seat, ...] = ()
        self.card_forms: dict[str, set[WithCards]] = {}
        """For each seat with a connection that wants cards, the forms in which it does."""
        self.on_change: Callable[[], None] = lambda: None
        """Called when a seat comes online or goes."""
        self._limits = limits
        self._codecs: tuple[Codec, ...] = ()

    def connections(self) -> list[SessionConnection]:
        return [each for connections in self.by_seat.values() for each in connections]

    def online(self) -> list[str]:
        return [seat for seat in self.by_seat if seat != SPECTATOR.id]

    def seats_with(self, seat: Seat) -> tuple[Seat, ...]:
        """Who would be online if this seat connected. Refuses if it has too many connections."""
        most = self._limits.spectators if seat is SPECTATOR else self._limits.connections_per_seat
        if len(self.by_seat.get(seat.id, ())) >= most:
            raise Refusal(
                "too_many_sockets", f"That link is open {most} times already. Close one of them."
            )
        return self.seats if seat.id in self.by_seat else (*self.seats, seat)

    def add(self, connection: SessionConnection, seat: Seat) -> None:
        if seat.id not in self.by_seat:
            self.by_seat[seat.id] = []
            self.seats += (seat,)
            self._announce(seat.id)
        if connection.codec not in self._codecs:
            self._codecs += (connection.codec,)
        self.by_seat[seat.id].append(connection)
        if isinstance(connection.form, WithCards):
            self.card_forms.setdefault(seat.id, set()).add(connection.form)
        connection.seat = seat.id
        connection.raw.allow_uploads(seat.is_gm)

    def remove(self, connection: SessionConnection) -> None:
        connection.is_closed = True
        if connection in (others := self.by_seat.get(connection.seat, [])):
            others.remove(connection)
            if connection.wants_cards and not any(each.wants_cards for each in others):
                del self.card_forms[connection.seat]
            if not others:
                del self.by_seat[connection.seat]
                self.seats = tuple(seat for seat in self.seats if seat.id != connection.seat)
                self._announce(connection.seat)

    def clear(self) -> None:
        """Forgets everyone at once, so that nobody is told of the others leaving."""
        self.by_seat, self.seats, self.card_forms = {}, (), {}

    def update_roles(self, state: State) -> None:
        """Takes each seat's role from a committed state. Only the GMs may upload packs."""
        self.seats = tuple(seat for id in self.by_seat if (seat := seat_of(state, id)))
        for seat in self.seats:
            for connection in self.by_seat[seat.id]:
                connection.raw.allow_uploads(seat.is_gm)

    def encode(self, frame: Frame) -> dict[Form, bytes]:
        """The frame in each encoding that is in use here."""
        encoded: dict[Form, bytes] = {}
        for codec in self._codecs:
            encoded[codec] = codec.encode(frame)
        return encoded

    def _announce(self, seat: str) -> None:
        if seat != SPECTATOR.id:
            self.on_change()
            encoded = self.encode(presence_frame(self.online()))
            for connection in self.connections():
                connection.send(encoded[connection.codec])
