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
from tabletale.server.ops.faults import bad_token, refusal_for, unavailable
from tabletale.server.ops.limits import Allowance, Limits
from tabletale.server.ops.runtime import Pace, Runtime
from tabletale.server.requests.asking import Asker, extra_requests
from tabletale.server.requests.preparing import ServerCommand
from tabletale.server.session.guests import Guest
from tabletale.server.session.journal import Journal
from tabletale.server.session.ports import Listener
from tabletale.server.session.queries import Questions
from tabletale.server.session.room import Room

T = TypeVar("T")

log = logging.getLogger(__name__)

_IN_DOUBT = "The server cannot reach its database just now. Try again in a moment."
_OVERTAKEN = "This session has to be read from its log again. Reconnect."
_REMOVED = "The GM has removed your seat."
_REPLACED = "This link was replaced. Ask the GM for the new one."
_RESUME = "The server met a fault of its own. Reconnect to go on."


class _Job(Struct, frozen=True):
    guest: Guest
    frame: CommandFrame | Hello
    looked_up: bool = False


class LiveSession:
    """Call `greet`, then `receive` for each later frame, then `part`. None of them raises."""

    def __init__(self, journal: Journal, runtime: Runtime, limits: Limits) -> None:
        self.id = journal.head.session
        self.is_open = True
        self._journal = journal
        self._runtime = runtime
        self._limits = limits
        self._room = Room(limits, journal.head.state.ruleset)
        self._questions = Questions(runtime)
        self._allowances: dict[str, Allowance] = defaultdict(limits.allowance)
        self._gallery = limits.allowance(limits.flood)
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
        return not self._room.guests and self._current is None

    def greet(self, listener: Listener, hello: Hello) -> Guest:
        """The listener is sent `welcome`, or else `refused` and closed; now, or after a commit."""
        guest = Guest(self.id, listener, self._runtime, self._limits, self._room.leave)
        job = _Job(guest, hello)
        if self._journal.tokens.holder(hello.token) == INVITE:
            self._line.append(job)
            self._proceed()
        else:
            self._attempt(job, self._begin)
        return guest

    def receive(self, guest: Guest, data: bytes | str) -> None:
        """Takes one frame from a welcomed guest, and answers it once."""
        if guest.gone:
            return
        try:
            frame = self._read(guest, data)
        except BadFrame as refusal:
            guest.refuse(refusal.id, refusal)
            return
        if isinstance(frame, CommandFrame):
            self._line.append(_Job(guest, frame))
            self._proceed()
            return
        try:
            self._ask(guest, frame.id, self._parse(guest, frame))
        except Exception as error:
            guest.refuse(frame.id, error)

    def part(self, guest: Guest) -> None:
        """Its socket has closed. Commands that it had sent still take their turns."""
        self._room.leave(guest)
        self._questions.forget(guest)

    def close(self, why: str) -> None:
        """Takes nothing more, and sends everyone away to come back."""
        self.is_open = False
        guests = self._guests()
        self._room.clear()
        for guest in guests:
            guest.dismiss(unavailable(why))
        self._journal.save_snapshots()
        # Else the two would hold each other until a full collection, which can be many minutes.
        self._journal.on_doubt = lambda: None

    # Reading

    def _read(self, guest: Guest, data: bytes | str) -> CommandFrame | QueryFrame:
        most = self._limits.frame_bytes
        if len(data) > most and not self._seat(guest).is_gm:
            raise BadFrame(f"A frame may have {most:,} bytes, and that has {len(data):,}.")
        frame = frames.read_frame(data, guest.codec)
        if isinstance(frame, Hello):
            raise BadFrame("This socket has said hello already. Send a command or a query.")
        return frame

    def _parse(self, guest: Guest, frame: CommandFrame | QueryFrame) -> Request:
        self._spend(guest.allowance)
        if guest.seat == SPECTATOR.id:
            self._spend(self._gallery)
        book = self._journal.book
        if frame.line is not None:
            return parse_line(frame.line, book, extra_requests())
        if isinstance(frame, CommandFrame):
            return read_command(frame.command, book, extra_requests())
        return read_query(frame.query, book, extra_requests())

    def _spend(self, allowance: Allowance) -> None:
        if not allowance.spend(self._runtime.now()):
            rate = allowance.rate
            raise Refusal("rate_limited", f"That is more than {rate} a second. Wait a moment.")

    def _seat(self, guest: Guest) -> Seat:
        # A removed seat's guests are dismissed in the same step that removes it.
        return cast("Seat", seat_of(self.state, guest.seat))

    def _ask(self, guest: Guest, id: str, query: Request) -> None:
        asker = Asker(self._seat(guest), self.state, self._journal.history, self._journal.tokens)
        self._questions.ask(guest, id, query, asker)

    # The line. A step either answers its job, or makes it `_current` and names the next step.

    def _proceed(self) -> None:
        while self._line and (self._current is None or self._journal.in_doubt):
            job = self._line.popleft()
            if not job.guest.dismissed:
                self._attempt(job, self._begin)

    def _attempt(self, job: _Job, step: Callable[[_Job], None]) -> None:
        try:
            step(job)
        except Exception as error:
            if isinstance(job.frame, Hello):
                job.guest.dismiss(refusal_for(error, "a welcome", session=self.id))
            elif job.looked_up or self._journal.in_doubt or isinstance(error, Conflict):
                job.guest.refuse(job.frame.id, error)
            else:
                self._refuse_unless_retry(job.guest, job.frame, error)

    def _away(
        self,
        job: _Job,
        work: Callable[[], T],
        step: Callable[[_Job, T], None],
        pace: Pace = "quick",
    ) -> None:
        """Does blocking work while the line waits, and then the next step."""

        def resume(result: T | Exception, job: _Job) -> None:
            if isinstance(result, Exception):
                raise result
            step(job, result)

        def done(result: T | Exception) -> None:
            self._current = None
            if not job.guest.dismissed:
                self._attempt(job, partial(resume, result))
            self._proceed()

        self._runtime.offload(work, done, pace=pace)
        self._current = job

    def _begin(self, job: _Job) -> None:
        guest, frame = job.guest, job.frame
        if isinstance(frame, Hello):
            self._admit(job, frame)
        elif self._journal.in_doubt:
            raise unavailable(_IN_DOUBT)
        elif isinstance(request := self._parse(guest, frame), Command):
            self._submit(job, Submission(self._seat(guest), frame.id, _digest(frame), request))
        else:
            self._ask(guest, frame.id, request)

    def _refuse_unless_retry(self, guest: Guest, frame: CommandFrame, error: Exception) -> None:
        def found(job: _Job, earlier: Entry | None) -> None:
            if earlier is None:
                guest.refuse(frame.id, error)
            else:
                self._answer_retry(guest, frame, earlier)

        find = partial(self._journal.find, guest.seat, frame.id)
        self._attempt(_Job(guest, frame, looked_up=True), lambda job: self._away(job, find, found))

    def _answer_retry(self, guest: Guest, frame: CommandFrame, earlier: Entry) -> None:
        if earlier.seq > self.state.seq:
            # Another owner stored it, and an acknowledgement must not come before its entry.
            self.close(_OVERTAKEN)
            raise unavailable(_OVERTAKEN)
        if earlier.digest == _digest(frame):
            self._runtime.counters.retries += 1
            guest.answer(self._ack(guest, earlier.id, earlier.seq, holders_in(earlier.events)))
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
                pace="slow",
            )
        elif submission.command.about_past:
            draft = partial(self._journal.draft, submission, time)
            self._away(job, draft, self._commit, pace="slow")
        else:
            self._commit(job, self._journal.draft(submission, time))

    def _commit(self, job: _Job, drafted: Draft) -> None:
        before = self._journal.head.state
        self._room.address(before, drafted.head.state, drafted.entry)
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
                job.guest.dismiss(unavailable(_RESUME))
                self.close(_RESUME)
        if self._line:
            self._proceed()

    def _publish(self, job: _Job, before: State, append: Append) -> None:
        room, state, row = self._room, self._journal.head.state, append.rows[0]
        mail, room.mail = room.mail, None
        if mail is None:
            mail = room.address(before, state, self._journal.history.entry_in(row))
        if state.table is not before.table:
            room.follow_roles(state)
        sender, holders = job.guest, append.effects.tokens
        if isinstance(job.frame, CommandFrame):
            # The sender is the one who waits, so it hears first.
            own = [frame[sender.codec] for guests, frame in mail if sender in guests]
            sender.answer(self._ack(sender, row.command_id, row.seq, holders), *own)
        for guests, frame in mail:
            for guest in guests:
                if guest is not sender:
                    guest.send(frame[guest.codec])
        if isinstance(job.frame, Hello):
            self._attempt(job, partial(self._welcome, job.frame, next(iter(holders))))
            return
        for holder, token in holders.items():
            for guest in self._guests():
                if guest.seat == seat_held_by(holder):
                    guest.dismiss(Refusal("link_revoked", _REPLACED if token else _REMOVED))

    def _guests(self) -> list[Guest]:
        """Those in the room, and those who have yet to enter or have left a command behind."""
        jobs = [*self._line, *filter(None, [self._current])]
        return [*self._room.guests, *(job.guest for job in jobs)]

    def _ack(self, guest: Guest, id: str, seq: int, holders: Mapping[str, object]) -> Frame:
        """The first acknowledgement or a repeat, with the link that the entry made, if any."""
        link = None
        if holders and (seat := seat_of(self.state, guest.seat)):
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
        elif not job.guest.gone:
            self._spend(self._allowances[INVITE])
            join = cast("Join", build(Join, {"name": hello.name}))
            digest = frames.digest_of(hello.name)
            self._submit(job, Submission(HOST, new_token(), digest, join, hello.join))

    def _welcome(self, hello: Hello, seat_id: str, job: _Job) -> None:
        guest, state = job.guest, self.state
        if guest.gone:
            return
        seat = cast("Seat", seat_of(state, seat_id))
        view = self._room.enter(guest, seat, state)
        if seat is not SPECTATOR:
            guest.allowance = self._allowances[seat.id]
        welcome = {
            "type": "welcome",
            "session": self.id,
            "seat": seat.id,
            "role": seat.role,
            "token": self._journal.tokens.of_seat(seat.id),
            "seq": state.seq,
            "view": view,
            "online": self._room.online(),
        }
        after = state.seq if hello.after is None else hello.after
        first = max(after, state.seq - self._limits.backlog) + 1
        if first > after + 1:
            welcome["gap"] = {"after": after, "before": first}
        guest.answer(welcome)
        if first <= state.seq:
            guest.catch_up(self._journal.history, seat, first, state)


def _digest(frame: CommandFrame) -> str:
    return frames.digest_of(frame.command if frame.line is None else frame.line)


def _fail(failure: Exception, job: _Job) -> None:
    raise failure
