"""A session being played: frames in, frames out, and no sockets.

Commands and joins wait in one line. Each is decided, committed, and only then broadcast and
acknowledged, before the next begins. So a retry of a command in flight needs no care of its own:
by its turn, the first has been stored or has failed.

Every command is taken for a new one, and the store refuses one that is not. Only a command that
makes no entry, for that reason or any other, is looked up in the log to see if it is a retry.
"""

import logging
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar, cast

from msgspec import Struct

from tabletale.data.entries import Entry
from tabletale.data.store.commits import Outcome
from tabletale.data.store.failures import Conflict
from tabletale.data.store.records import INVITE, Append
from tabletale.domain.engine import permit
from tabletale.domain.features.table.seat_commands import Join
from tabletale.domain.kernel.audience import HOST, SPECTATOR, Seat
from tabletale.domain.kernel.command import Command, Request
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.seats import seat_of
from tabletale.protocol import frames
from tabletale.protocol.codecs import Frame
from tabletale.protocol.frames import BadFrame, CommandFrame, Hello, QueryFrame
from tabletale.protocol.lines import parse_line
from tabletale.protocol.requests import build, read_command, read_query
from tabletale.server.log.drafts import Draft, Submission
from tabletale.server.log.tokens import Tokens, holders_in, link_made, new_token, seat_held_by
from tabletale.server.ops.limits import Limits, RateLimiter
from tabletale.server.ops.refusals import bad_token, refusal_for, unavailable
from tabletale.server.ops.runtime import Pool, Runtime
from tabletale.server.requests.base import QueryContext, ServerCommand, extra_requests
from tabletale.server.session.connection import Connection, SessionConnection
from tabletale.server.session.journal import Journal
from tabletale.server.session.presence import Presence
from tabletale.server.session.queries import QueryQueue

T = TypeVar("T")

log = logging.getLogger(__name__)

_IN_DOUBT = "The server cannot reach its database just now. Try again in a moment."
_OVERTAKEN = "This session has to be read from its log again. Reconnect."
_REMOVED = "The GM has removed your seat."
_REPLACED = "This link was replaced. Ask the GM for the new one."
_RESUME = "The server met a fault of its own. Reconnect to go on."


class _Job(Struct, frozen=True):
    connection: SessionConnection
    frame: CommandFrame | Hello
    looked_up: bool = False


class LiveSession:
    """Call `connect`, `receive` for each later frame, then `disconnect`. None of them raises."""

    def __init__(self, journal: Journal, runtime: Runtime, limits: Limits) -> None:
        self.id = journal.head.session
        self.is_open = True
        self._journal = journal
        self._runtime = runtime
        self._limits = limits
        self._presence = Presence(limits, journal.head.state.ruleset)
        self._queries = QueryQueue(runtime)
        self._rate_limiters: dict[str, RateLimiter] = defaultdict(limits.rate_limiter)
        self._gallery = limits.rate_limiter(limits.flood)
        self._line: deque[_Job] = deque()
        self._current: _Job | None = None
        """The job that is waiting for a thread or for the disk. No other starts until it ends."""
        journal.on_doubt = self._proceed

    @property
    def state(self) -> State:
        """As committed."""
        return self._journal.head.state

    @property
    def tokens(self) -> Tokens:
        return self._journal.tokens

    @property
    def is_idle(self) -> bool:
        return not self._presence.connections and self._current is None

    def connect(self, raw: Connection, hello: Hello) -> SessionConnection:
        """The raw is sent `welcome`, or else `refused` and closed; now, or after a commit."""
        connection = SessionConnection(
            self.id, raw, self._runtime, self._limits, self._presence.leave
        )
        job = _Job(connection, hello)
        if self._journal.tokens.holder(hello.token) == INVITE:
            self._line.append(job)
            self._proceed()
        else:
            self._attempt(job, self._begin)
        return connection

    def receive(self, connection: SessionConnection, data: bytes | str) -> None:
        """Takes one frame from a welcomed connection, and answers it once."""
        if connection.is_closed:
            return
        try:
            frame = self._read(connection, data)
        except BadFrame as refusal:
            connection.refuse(refusal.id, refusal)
            return
        if isinstance(frame, CommandFrame):
            self._line.append(_Job(connection, frame))
            self._proceed()
            return
        try:
            self._ask(connection, frame.id, self._parse(connection, frame))
        except Exception as error:
            connection.refuse(frame.id, error)

    def disconnect(self, connection: SessionConnection) -> None:
        """Its socket has closed. Commands that it had sent still take their turns."""
        self._presence.leave(connection)
        self._queries.forget(connection)

    def close(self, why: str) -> None:
        """Takes nothing more, and sends everyone away to come back."""
        self.is_open = False
        connections = self._connections()
        self._presence.clear()
        for connection in connections:
            connection.reject(unavailable(why))
        self._journal.save_snapshots()
        # Else the two would hold each other until a full collection, which can be many minutes.
        self._journal.on_doubt = lambda: None

    # Reading

    def _read(self, connection: SessionConnection, data: bytes | str) -> CommandFrame | QueryFrame:
        most = self._limits.frame_bytes
        if len(data) > most and not self._seat(connection).is_gm:
            raise BadFrame(f"A frame may have {most:,} bytes, and that has {len(data):,}.")
        frame = frames.read_frame(data, connection.codec)
        if isinstance(frame, Hello):
            raise BadFrame("This socket has said hello already. Send a command or a query.")
        return frame

    def _parse(self, connection: SessionConnection, frame: CommandFrame | QueryFrame) -> Request:
        self._spend(connection.rate_limiter)
        if connection.seat == SPECTATOR.id:
            self._spend(self._gallery)
        book = self._journal.book
        if frame.line is not None:
            return parse_line(frame.line, book, extra_requests())
        if isinstance(frame, CommandFrame):
            return read_command(frame.command, book, extra_requests())
        return read_query(frame.query, book, extra_requests())

    def _spend(self, rate_limiter: RateLimiter) -> None:
        if not rate_limiter.spend(self._runtime.now()):
            rate = rate_limiter.rate
            raise Refusal("rate_limited", f"That is more than {rate} a second. Wait a moment.")

    def _seat(self, connection: SessionConnection) -> Seat:
        # A removed seat's connections are is_rejected in the same step that removes it.
        return cast("Seat", seat_of(self.state, connection.seat))

    def _ask(self, connection: SessionConnection, id: str, query: Request) -> None:
        context = QueryContext(
            self._seat(connection), self.state, self._journal.history, self._journal.tokens
        )
        self._queries.ask(connection, id, query, context)

    # The line. A step either answers its job, or makes it `_current` and names the next step.

    def _proceed(self) -> None:
        while self._line and (self._current is None or self._journal.in_doubt):
            job = self._line.popleft()
            if not job.connection.is_rejected:
                self._attempt(job, self._begin)

    def _attempt(self, job: _Job, step: Callable[[_Job], None]) -> None:
        try:
            step(job)
        except Exception as error:
            if isinstance(job.frame, Hello):
                job.connection.reject(refusal_for(error, "a welcome", session=self.id))
            elif job.looked_up or self._journal.in_doubt or isinstance(error, Conflict):
                job.connection.refuse(job.frame.id, error)
            else:
                self._refuse_unless_retry(job.connection, job.frame, error)

    def _away(
        self,
        job: _Job,
        work: Callable[[], T],
        step: Callable[[_Job, T], None],
        pool: Pool = "quick",
    ) -> None:
        """Does blocking work while the line waits, and then the next step."""

        def resume(result: T | Exception, job: _Job) -> None:
            if isinstance(result, Exception):
                raise result
            step(job, result)

        def done(result: T | Exception) -> None:
            self._current = None
            if not job.connection.is_rejected:
                self._attempt(job, partial(resume, result))
            self._proceed()

        self._runtime.offload(work, done, pool=pool)
        self._current = job

    def _begin(self, job: _Job) -> None:
        connection, frame = job.connection, job.frame
        if isinstance(frame, Hello):
            self._admit(job, frame)
        elif self._journal.in_doubt:
            raise unavailable(_IN_DOUBT)
        elif isinstance(request := self._parse(connection, frame), Command):
            self._submit(job, Submission(self._seat(connection), frame.id, _digest(frame), request))
        else:
            self._ask(connection, frame.id, request)

    def _refuse_unless_retry(
        self, connection: SessionConnection, frame: CommandFrame, error: Exception
    ) -> None:
        def found(job: _Job, earlier: Entry | None) -> None:
            if earlier is None:
                connection.refuse(frame.id, error)
            else:
                self._answer_retry(connection, frame, earlier)

        find = partial(self._journal.find, connection.seat, frame.id)
        self._attempt(
            _Job(connection, frame, looked_up=True), lambda job: self._away(job, find, found)
        )

    def _answer_retry(
        self, connection: SessionConnection, frame: CommandFrame, earlier: Entry
    ) -> None:
        if earlier.seq > self.state.seq:
            # Another owner stored it, and an acknowledgement must not come before its entry.
            self.close(_OVERTAKEN)
            raise unavailable(_OVERTAKEN)
        if earlier.digest == _digest(frame):
            self._runtime.counters.retries += 1
            connection.answer(
                self._ack(connection, earlier.id, earlier.seq, holders_in(earlier.events))
            )
        else:
            raise Refusal(
                "id_reused",
                f"Entry {earlier.seq} was another command with that id. Give each a new one.",
            )

    def _submit(self, job: _Job, submission: Submission) -> None:
        time = self._runtime.now()
        if isinstance(sent := submission.command, ServerCommand):
            permit(submission.seat, sent)
            self._away(
                job,
                partial(sent.prepare, self.state),
                lambda job, command: self._submit(job, replace(submission, command=command)),
                pool="slow",
            )
        elif submission.command.about_past:
            draft = partial(self._journal.draft, submission, time)
            self._away(job, draft, self._commit, pool="slow")
        else:
            self._commit(job, self._journal.draft(submission, time))

    def _commit(self, job: _Job, drafted: Draft) -> None:
        before = self._journal.head.state
        self._presence.address(before, drafted.head.state, drafted.entry)
        done = partial(self._committed, job, before, drafted.append, drafted.entry.time)
        self._journal.commit(drafted, done)
        self._current = job

    def _committed(
        self, job: _Job, before: State, append: Append, time: int, outcome: Outcome
    ) -> None:
        self._current = None
        if outcome is not None:
            self._attempt(job, partial(_fail, outcome))
            if isinstance(outcome, Conflict):
                self.close(_OVERTAKEN)
        else:
            self._runtime.counters.committed(self._runtime.now() - time)
            try:
                self._publish(job, before, append)
            except Exception:
                # The entry is stored, so it cannot be refused. Resuming gives everyone the truth.
                fields = {"session": self.id, "seq": append.rows[0].seq}
                log.exception("A stored entry was not sent", extra=fields)
                job.connection.reject(unavailable(_RESUME))
                self.close(_RESUME)
        if self._line:
            self._proceed()

    def _publish(self, job: _Job, before: State, append: Append) -> None:
        presence, state, row = self._presence, self._journal.head.state, append.rows[0]
        mail, presence.mail = presence.mail, None
        if mail is None:
            mail = presence.address(before, state, self._journal.history.entry_in(row))
        if state.table is not before.table:
            presence.follow_roles(state)
        sender, holders = job.connection, append.effects.tokens
        if isinstance(job.frame, CommandFrame):
            # The sender is the one who waits, so it hears first.
            own = [frame[sender.codec] for connections, frame in mail if sender in connections]
            sender.answer(self._ack(sender, row.command_id, row.seq, holders), *own)
        for connections, frame in mail:
            for connection in connections:
                if connection is not sender:
                    connection.send(frame[connection.codec])
        if isinstance(job.frame, Hello):
            self._attempt(job, partial(self._welcome, job.frame, next(iter(holders))))
            return
        for holder, token in holders.items():
            for connection in self._connections():
                if connection.seat == seat_held_by(holder):
                    connection.reject(Refusal("link_revoked", _REPLACED if token else _REMOVED))

    def _connections(self) -> list[SessionConnection]:
        """Those in the presence, and those who have yet to enter or have left a command behind."""
        jobs = [*self._line, *filter(None, [self._current])]
        return [*self._presence.connections, *(job.connection for job in jobs)]

    def _ack(
        self, connection: SessionConnection, id: str, seq: int, holders: Mapping[str, object]
    ) -> Frame:
        """The first acknowledgement or a repeat, with the link that the entry made, if any."""
        link = None
        if holders and (seat := seat_of(self.state, connection.seat)):
            link = self._journal.tokens.links_for(seat).get(link_made(holders))
        return frames.ack_frame(id, seq, str(link) if link else None)

    # Arriving

    def _admit(self, job: _Job, hello: Hello) -> None:
        tokens = self._journal.tokens
        holder = tokens.holder(hello.token)
        if holder is None:
            raise bad_token()
        if seat := seat_held_by(holder) if holder != INVITE else tokens.joined_with(hello.join):
            self._welcome(hello, seat, job)
        elif not hello.name:
            raise Refusal("name_needed", "That is the invite link. Give a name to take a seat.")
        elif self._journal.in_doubt:
            raise unavailable(_IN_DOUBT)
        elif not job.connection.is_closed:
            self._spend(self._rate_limiters[INVITE])
            join = cast("Join", build(Join, {"name": hello.name}))
            digest = frames.digest_of(hello.name)
            self._submit(job, Submission(HOST, new_token(), digest, join, hello.join))

    def _welcome(self, hello: Hello, seat_id: str, job: _Job) -> None:
        connection, state = job.connection, self.state
        if connection.is_closed:
            return
        seat = cast("Seat", seat_of(state, seat_id))
        view = self._presence.enter(connection, seat, state)
        if seat is not SPECTATOR:
            connection.rate_limiter = self._rate_limiters[seat.id]
        welcome = {
            "type": "welcome",
            "session": self.id,
            "seat": seat.id,
            "role": seat.role,
            "token": self._journal.tokens.of_seat(seat.id),
            "seq": state.seq,
            "view": view,
            "online": self._presence.online(),
        }
        after = state.seq if hello.after is None else hello.after
        first = max(after, state.seq - self._limits.backlog) + 1
        if first > after + 1:
            welcome["gap"] = {"after": after, "before": first}
        connection.answer(welcome)
        if first <= state.seq:
            connection.catch_up(self._journal.history, seat, first, state)


def _digest(frame: CommandFrame) -> str:
    return frames.digest_of(frame.command if frame.line is None else frame.line)


def _fail(failure: Exception, job: _Job) -> None:
    raise failure
