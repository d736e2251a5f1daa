"""Where returning players wait: they ask for a seat with the invite, and the owner answers."""

from collections.abc import Callable, Iterable

from tabletale.data.store.records import INVITE
from tabletale.domain.features.table.seat_commands import Readmit
from tabletale.domain.kernel.audience import FIRST_GM, Seat
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.seats import SEATS, require_owner
from tabletale.protocol.frames import Hello, asks_frame, waiting_frame
from tabletale.protocol.shapes.door import SeatAsk
from tabletale.server.log.drafts import Submission
from tabletale.server.log.tokens import join_hash
from tabletale.server.ops.limits import Limits
from tabletale.server.ops.refusals import bad_token, unavailable
from tabletale.server.ops.runtime import Runtime
from tabletale.server.requests.asks import LetIn
from tabletale.server.session import asks
from tabletale.server.session.asks import Ask
from tabletale.server.session.commands import Commands
from tabletale.server.session.connection import SessionConnection
from tabletale.server.session.jobs import Job
from tabletale.server.session.journal import Journal
from tabletale.server.session.presence import Presence

_GATHER_SECONDS = 0.05
"""Changes are told together after this long, so that a flood of asks is no flood for the owner."""
_SWEEPS = 60
"""How often, in the life of an ask, the expired ones are looked for."""


class Door:
    """A waiting connection has no seat, and so is in no broadcast and can ask nothing."""

    def __init__(
        self,
        journal: Journal,
        presence: Presence,
        commands: Commands,
        runtime: Runtime,
        limits: Limits,
    ) -> None:
        self._journal = journal
        self._presence = presence
        self._commands = commands
        self._runtime = runtime
        self._limits = limits
        self._asks: dict[str, Ask] = {}
        """By key, oldest first."""
        self._entering: set[str] = set()
        """The codes of those whose entry is on its way to the disk."""
        self._told: dict[SessionConnection, object] = {}
        self._will_tell = self._will_sweep = False

    @property
    def is_empty(self) -> bool:
        return not self._asks

    def wanted(self) -> list[str]:
        """The names of the seats that are being asked for."""
        return list(dict.fromkeys(row["name"] for row in self._rows()))

    def wait(self, connection: SessionConnection, hello: Hello, seat: Seat, address: str) -> None:
        """Makes or renews this hello's ask and answers it with `waiting`, or raises a `Refusal`."""
        assert hello.join
        key = join_hash(hello.join)
        ask = self._asks.get(key)
        if ask is None or (ask.seat, ask.invite) != (seat.id, hello.token):
            self.withdraw(hello.join)
            ask = self._add(key, seat, hello.token, address)
        if ask.answer:
            raise ask.answer.with_traceback(None)
        if len(ask.connections) >= self._limits.connections_per_seat:
            raise Refusal("too_many_sockets", "You are waiting in many places. Close one of them.")
        if not connection.is_closed:
            ask.connections[connection] = hello
            self._told[connection] = frame = waiting_frame(ask.code, seat, self._is_owner_online)
            connection.answer(frame)
        self.review()

    def withdraw(self, secret: str | None) -> None:
        if secret and (ask := self._asks.get(join_hash(secret))):
            self._end(ask, _ended("You are no longer waiting for that seat."))

    def leave(self, connection: SessionConnection) -> None:
        """An ask outlives its connections, so that a sleeping phone can be let in."""
        self._told.pop(connection, None)
        for ask in self._asks.values():
            ask.connections.pop(connection, None)
        self.review()

    def show(self, owner: SessionConnection) -> list[SeatAsk]:
        """The asks, for the welcome of one of the owner's connections."""
        rows = self._rows()
        self._told[owner] = asks_frame(rows)
        return rows

    def let_in(
        self,
        sender: SessionConnection,
        submission: Submission,
        welcome: Callable[[SessionConnection, str, Hello], None],
    ) -> Job[None]:
        """Lets in all whom a `LetIn` names with one entry, or else none."""
        answer = submission.command
        assert isinstance(answer, LetIn)
        rows = self._choose(submission.seat, answer.codes)
        command = Readmit(tuple(row["seat"] for row in rows))
        if not answer.confirm:
            asks.require_no_doubt(rows)
        self._entering = {row["code"] for row in rows}
        entering = [ask for ask in self._asks.values() if ask.code in self._entering]
        joins = {ask.key: ask.seat for ask in entering}
        try:
            yield from self._commands.commit(
                sender, replace(submission, command=command, joins=joins)
            )
        finally:
            self._entering = set()
        for ask in entering:
            self._asks.pop(ask.key, None)
        for ask in entering:
            for connection, hello in ask.connections.items():
                welcome(connection, ask.seat, hello)
        # A rival who was left waiting would now look like the only one.
        for ask in self._asks.values():
            if ask.seat in command.seats:
                self._refuse(ask, "The GM let someone else into that seat.")
        self._tell()

    def turn_away(self, owner: Seat, codes: Iterable[str]) -> str:
        rows = {row["code"]: row for row in self._choose(owner, codes)}
        if rows.keys() & self._entering:
            raise unavailable("They are just being let in. Try again in a moment.")
        for ask in self._asks.values():
            if ask.code in rows:
                self._refuse(ask, "The GM did not let you into that seat.")
        self._tell()
        return "\n".join(f"Turned away {code}, for {row['name']}." for code, row in rows.items())

    def review(self) -> None:
        """Call it when seats, links or presence may have changed."""
        if self._asks:
            self._tell_soon()

    def close(self, why: Refusal) -> None:
        for ask in list(self._asks.values()):
            self._end(ask, why)

    def _add(self, key: str, seat: Seat, invite: str, address: str) -> Ask:
        code = asks.code_for(key, seat.id, self._journal.tokens.of_seat(FIRST_GM))
        if any(ask.code == code for ask in self._asks.values()):
            raise _ended("By chance, someone else has your code. Ask again.")
        expires = self._runtime.now() + int(1000 * self._limits.ask_seconds)
        self._asks[key] = ask = Ask(key, code, seat.id, invite, address, expires)
        if len(self._asks) > self._limits.asks:
            crowded = _ended("Too many are asking for seats. Ask again, and tell the GM.")
            self._end(asks.first_to_go(list(self._asks.values())), crowded)
        self._sweep_later()
        return ask

    def _choose(self, seat: Seat, codes: Iterable[str]) -> list[SeatAsk]:
        require_owner(seat, "answer those who ask for a seat")
        self._end_the_stale()
        return asks.chosen(self._rows(), codes)

    def _rows(self) -> list[SeatAsk]:
        seats = SEATS.of(self._journal.head.state)
        waiting = [ask for ask in self._asks.values() if not ask.answer and ask.seat in seats]
        return asks.shown([(ask, seats[ask.seat]) for ask in waiting], self._presence.online())

    @property
    def _is_owner_online(self) -> bool:
        return FIRST_GM in self._presence.by_seat

    def _end_the_stale(self) -> None:
        now, seats = self._runtime.now(), SEATS.of(self._journal.head.state)
        invite = self._journal.tokens.of_seat(INVITE)
        for ask in list(self._asks.values()):
            if ask.invite != invite:
                self._end(ask, bad_token())
            elif ask.seat not in seats:
                self._end(ask, _ended("The GM has removed that seat."))
            elif now >= ask.expires and ask.code not in self._entering:
                self._end(ask, _ended("The GM did not answer in time. Ask again."))

    def _refuse(self, ask: Ask, why: str) -> None:
        ask.answer = ask.answer or Refusal("turned_away", why)
        _send_off(ask, ask.answer)

    def _end(self, ask: Ask, why: Refusal) -> None:
        del self._asks[ask.key]
        _send_off(ask, why)
        self._tell_soon()

    def _sweep_later(self) -> None:
        def sweep() -> None:
            self._will_sweep = False
            self._end_the_stale()
            self._sweep_later()

        if self._asks and not self._will_sweep:
            self._will_sweep = True
            self._runtime.later(self._limits.ask_seconds / _SWEEPS, sweep)

    def _tell_soon(self) -> None:
        def tell() -> None:
            self._will_tell = False
            self._tell()

        if not self._will_tell:
            self._will_tell = True
            self._runtime.later(_GATHER_SECONDS, tell)

    def _tell(self) -> None:
        """Sends the owner and each asker their frame, if it differs from their last."""
        self._end_the_stale()
        seats = SEATS.of(self._journal.head.state)
        frames = dict.fromkeys(self._presence.by_seat.get(FIRST_GM, ()), asks_frame(self._rows()))
        for ask in self._asks.values():
            frame = waiting_frame(ask.code, seats[ask.seat], self._is_owner_online)
            frames |= dict.fromkeys(ask.connections, frame)
        for connection, frame in frames.items():
            if self._told.get(connection) != frame:
                self._told[connection] = frame
                connection.send(connection.codec.encode(frame))


def _ended(why: str) -> Refusal:
    return Refusal("ask_ended", why)


def _send_off(ask: Ask, why: Refusal) -> None:
    connections, ask.connections = ask.connections, {}
    for connection in connections:
        connection.reject(why)
