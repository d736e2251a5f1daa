"""Answers a hello: finds its seat, or with the invite makes or asks for one, and welcomes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from tabletale.data.store.failures import Conflict
from tabletale.data.store.records import INVITE
from tabletale.domain.features.table.seat_commands import Join
from tabletale.domain.kernel.audience import FIRST_GM, HOST, Seat
from tabletale.domain.kernel.names import key_of, proper
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.seats import SEATS, seat_of
from tabletale.protocol.frames import BadFrame, Hello, SeatRefusal, digest_of, reach_frame
from tabletale.protocol.requests import build
from tabletale.protocol.shapes.door import Reach
from tabletale.server.log.drafts import Submission
from tabletale.server.log.tokens import new_token, seat_held_by
from tabletale.server.ops.limits import Limits
from tabletale.server.ops.refusals import bad_token, database_unreachable, refusal_for
from tabletale.server.ops.runtime import Runtime
from tabletale.server.session.commands import Commands
from tabletale.server.session.connection import SessionConnection, WithCards
from tabletale.server.session.door import Door
from tabletale.server.session.jobs import Job
from tabletale.server.session.journal import Journal
from tabletale.server.session.presence import Presence
from tabletale.server.session.publisher import STALE, Publisher

_LEAST_SECRET = 16


class Welcomer:
    def __init__(
        self,
        journal: Journal,
        presence: Presence,
        publisher: Publisher,
        commands: Commands,
        door: Door,
        runtime: Runtime,
        limits: Limits,
    ) -> None:
        self._journal = journal
        self._presence = presence
        self._publisher = publisher
        self._commands = commands
        self._door = door
        self._now = runtime.now
        self._backlog = limits.backlog
        self._joins = limits.rate_limiter()

    def admit(self, connection: SessionConnection, hello: Hello, address: str) -> Job[None]:
        """Welcomes the connection, has it wait, or rejects it. It yields only for the invite."""
        with self._rejecting(connection):
            tokens = self._journal.tokens
            holder = tokens.holder(hello.token)
            if holder is None:
                raise bad_token()
            seat = tokens.joined_with(hello.join) if holder == INVITE else seat_held_by(holder)
            if not seat and hello.seat:
                self._door.wait(connection, hello, self._asked_for(hello, hello.seat), address)
                return
            seat = seat or (yield from self._join(connection, hello))
            if seat and not connection.is_closed:
                self._welcome(connection, seat, hello)
                connection.raw.answered()

    def welcome_late(self, connection: SessionConnection, seat: str, hello: Hello) -> None:
        """For a connection whose hello was answered with `waiting`."""
        with self._rejecting(connection):
            if not connection.is_closed:
                self._welcome(connection, seat, hello)

    def tell_reach(self) -> None:
        """Tells the owner anew what a welcome says of the players' address."""
        if reach := self._reach():
            for connection in self._presence.by_seat.get(FIRST_GM, ()):
                connection.send(connection.codec.encode(reach_frame(reach)))

    def _reach(self) -> Reach | None:
        bases = self._journal.tokens.bases
        return None if bases.shared == bases.own else {"url": bases.shared, "down": bases.is_down}

    @contextmanager
    def _rejecting(self, connection: SessionConnection) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            connection.reject(refusal_for(error, "a welcome", session=connection.session))
            if isinstance(error, Conflict):
                self._publisher.close(STALE)

    def _offers(self, name: str | None = None) -> list[Seat]:
        """The seats that can be asked for, or the one of them that has this name or id."""
        seats = [seat for seat in SEATS.of(self._journal.head.state).values() if not seat.is_owner]
        if name is None:
            return seats
        by_id = [seat for seat in seats if seat.id == name]
        return by_id or [seat for seat in seats if key_of(seat.name) == key_of(name)]

    def _asked_for(self, hello: Hello, name: str) -> Seat:
        if len(hello.join or "") < _LEAST_SECRET:
            raise BadFrame(
                f"To ask for a seat, give a random `join` of {_LEAST_SECRET} characters or more."
            )
        if found := self._offers(name):
            return found[0]
        owner = SEATS.of(self._journal.head.state)[FIRST_GM]
        why = "This table has no such seat. Pick one that it has, or take a new one."
        if key_of(name) in (owner.id, key_of(owner.name)):
            why = "The first GM's seat cannot be asked for. Its link is on the host page."
        raise SeatRefusal("no_such_seat", why, self._offers())

    def _join(self, connection: SessionConnection, hello: Hello) -> Job[str | None]:
        """A new seat, if the client is still there. Any ask that its secret made is over."""
        self._door.withdraw(hello.join)
        if not hello.name:
            why = "That is the invite link. Give a name to take a seat."
            raise SeatRefusal("name_needed", why, self._offers())
        if self._journal.in_doubt:
            raise database_unreachable()
        if connection.is_closed:
            return None
        self._joins.require(self._now())
        join = cast("Join", build(Join, {"name": hello.name}))
        submission = Submission(HOST, new_token(), digest_of(hello.name), join, hello.join)
        try:
            draft = yield from self._commands.commit(connection, submission)
        except Refusal as refusal:
            if refusal.code == "name_taken" and (same := self._offers(proper(join.name, "seat"))):
                raise SeatRefusal(
                    "name_taken",
                    f"The name {same[0].name} is taken. If that seat is yours, ask for it, and the "
                    "GM can let you back in. If not, pick another name.",
                    same,
                ) from None
            raise
        return next(iter(draft.append.effects.tokens))

    def _welcome(self, connection: SessionConnection, seat_id: str, hello: Hello) -> None:
        if hello.cards:
            connection.form = WithCards(connection.codec)
        journal, state = self._journal, self._journal.head.state
        seat = cast("Seat", seat_of(state, seat_id))
        welcome = {
            "type": "welcome",
            "session": connection.session,
            "seat": seat.id,
            "role": seat.role,
            "token": journal.tokens.of_seat(seat.id),
            "seq": state.seq,
            "view": self._publisher.subscribe(connection, seat),
            "online": self._presence.online(),
        }
        if seat.is_owner and (asks := self._door.show(connection)):
            welcome["asks"] = asks
        if seat.is_owner and (reach := self._reach()):
            welcome["reach"] = reach
        after = state.seq if hello.after is None else hello.after
        first = max(after, state.seq - self._backlog) + 1
        if first > after + 1:
            welcome["gap"] = {"after": after, "before": first}
        connection.send(connection.codec.encode(welcome))
        if first <= state.seq:
            connection.catch_up(journal.history, seat, first, state)
