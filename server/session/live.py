"""A session being played: frames in, frames out, and no I/O of its own."""

from collections.abc import Callable
from functools import partial

from tabletale.data.store.records import INVITE
from tabletale.domain.kernel.command import Command, Request
from tabletale.domain.kernel.state import State
from tabletale.protocol.frames import BadFrame, CommandFrame, Hello
from tabletale.server.log.drafts import Submission
from tabletale.server.log.tokens import Tokens
from tabletale.server.ops.limits import Limits
from tabletale.server.ops.refusals import database_unreachable
from tabletale.server.ops.runtime import Runtime
from tabletale.server.ops.uploads import Uploads, UploadSpace, seat_allowance
from tabletale.server.requests.asks import LetIn
from tabletale.server.requests.base import FileCommand, Files, Prepared, QueryContext, UploadCommand
from tabletale.server.session.commands import Commands, frame_digest
from tabletale.server.session.connection import Connection, SessionConnection
from tabletale.server.session.door import Door
from tabletale.server.session.jobs import Job, JobQueue
from tabletale.server.session.journal import Journal
from tabletale.server.session.parser import Parser
from tabletale.server.session.pointers import Pointers
from tabletale.server.session.presence import Presence
from tabletale.server.session.publisher import Publisher
from tabletale.server.session.queries import QueryQueue
from tabletale.server.session.quota import DiskQuota
from tabletale.server.session.welcome import Welcomer


class LiveSession:
    """Call `connect`, `receive` for each later frame, then `disconnect`. None of them raises."""

    def __init__(
        self,
        journal: Journal,
        runtime: Runtime,
        limits: Limits,
        quota: DiskQuota | None = None,
        space: UploadSpace | None = None,
    ) -> None:
        self.id = journal.head.session
        self._journal = journal
        self._runtime = runtime
        self._limits = limits
        self._space = space or UploadSpace(limits.server_file_bytes)
        self._jobs = jobs = JobQueue(runtime)
        self._queries = QueryQueue(runtime)
        self._parser = Parser(journal, runtime, limits)
        self._presence = presence = Presence(limits)
        self._pointers = Pointers(presence, runtime)
        self._publisher = publisher = Publisher(journal, presence, jobs)
        self._commands = Commands(journal, jobs, publisher, quota or DiskQuota(limits), runtime)
        self._door = door = Door(journal, presence, self._commands, runtime, limits)
        self._welcomer = Welcomer(
            journal, presence, publisher, self._commands, door, runtime, limits
        )
        presence.on_change = publisher.on_table_change = door.review
        publisher.on_close = door.close
        # While a commit is in doubt, the jobs behind it are refused at once, without yielding.
        journal.on_doubt = jobs.start_waiting
        journal.save_pending_snapshots()

    @property
    def state(self) -> State:
        """As committed."""
        return self._journal.head.state

    @property
    def tokens(self) -> Tokens:
        return self._journal.tokens

    @property
    def is_open(self) -> bool:
        return self._publisher.is_open

    @property
    def is_idle(self) -> bool:
        return not self._presence.by_seat and not self._jobs.connections() and self._door.is_empty

    def wanted_seats(self) -> list[str]:
        return self._door.wanted()

    def connect(self, raw: Connection, hello: Hello, address: str = "") -> SessionConnection:
        """The connection is sent `welcome` or `waiting`, or else `refused` and closed. One that
        has the invite is answered in its turn."""
        leave, uploads = self._presence.remove, Uploads(self._space)
        connection = SessionConnection(self.id, raw, self._runtime, self._limits, leave, uploads)
        job = self._welcomer.admit(connection, hello, address)
        if self.tokens.holder(hello.token) == INVITE:
            self._enqueue(connection, job)
        else:
            next(job, None)
        return connection

    def receive(self, connection: SessionConnection, data: bytes | str) -> None:
        """Takes one frame from a connection whose hello has been answered, and answers it once."""
        if connection.is_closed:
            return
        if not connection.seat:
            self._parser.refuse_unseated(connection, data)
            return
        try:
            frame = self._parser.frame(connection, data)
        except BadFrame as refusal:
            connection.refuse(refusal.id, refusal)
            return
        if isinstance(frame, CommandFrame):
            self._enqueue(connection, self._run(connection, frame))
            return
        try:
            self._ask(connection, frame.id, self._parser.request(connection, frame))
        except Exception as error:
            connection.refuse(frame.id, error)

    def submit(
        self, raw: Connection, submission: Submission, done: Callable[[Exception | None], None]
    ) -> None:
        """Commits a command of the host's in its turn. If the session closes, so does `raw`."""
        leave, uploads = self._presence.remove, Uploads(self._space)
        sender = SessionConnection(self.id, raw, self._runtime, self._limits, leave, uploads)

        def job() -> Job[None]:
            try:
                if self._journal.in_doubt:
                    raise database_unreachable()
                yield from self._commands.commit(sender, submission)
            except Exception as error:
                done(error)
            else:
                done(None)

        self._enqueue(sender, job())

    def disconnect(self, connection: SessionConnection) -> None:
        """The connection has closed. Commands that it had sent still take their turns."""
        self._presence.remove(connection)
        self._door.leave(connection)
        self._queries.forget(connection)
        connection.uploads.close()

    def tell_reach(self) -> None:
        """Call it when the players' address has changed, or gone down."""
        self._welcomer.tell_reach()

    def close(self, why: str) -> None:
        """Takes nothing more, and tells every client to reconnect."""
        self._publisher.close(why)
        self._journal.save_snapshots()

    def _enqueue(self, connection: SessionConnection, job: Job[None]) -> None:
        self._jobs.add(connection, job)
        if self._journal.in_doubt:
            self._jobs.start_waiting()

    def _run(self, connection: SessionConnection, frame: CommandFrame) -> Job[None]:
        try:
            if self._journal.in_doubt:
                raise database_unreachable()
            request = self._parser.request(connection, frame)
            if isinstance(request, FileCommand):
                self._read_files(connection, frame, request)
            elif isinstance(request, Command):
                seat = self._parser.seat(connection)
                submission = Submission(seat, frame.id, frame_digest(frame), request)
                if isinstance(request, LetIn):
                    yield from self._door.let_in(
                        connection, submission, self._welcomer.welcome_late
                    )
                else:
                    yield from self._commands.commit(connection, submission)
            else:  # A typed line can turn out to be a query.
                self._ask(connection, frame.id, request)
        except Exception as error:
            yield from self._commands.refuse(connection, frame, error)

    def _read_files(
        self, connection: SessionConnection, frame: CommandFrame, command: FileCommand
    ) -> None:
        """Play goes on meanwhile. Only this connection's later commands wait, to keep its order."""
        seat, state = self._parser.seat(connection), self.state
        self._commands.admit(seat, command)
        command.check(state, seat)
        id = command.upload if isinstance(command, UploadCommand) else ""
        upload = connection.uploads.take(id) if id else None

        def done(outcome: Prepared | Exception) -> None:
            if upload:
                upload.close()
            self._jobs.release(connection, self._run_read(connection, frame, outcome))
            if self._journal.in_doubt:
                self._jobs.start_waiting()

        self._jobs.hold(connection)
        read = partial(command.read, Files(upload, self._journal.attachment), state, seat)
        self._runtime.offload(read, done, pool="files", session=self.id)

    def _run_read(
        self, connection: SessionConnection, frame: CommandFrame, outcome: Prepared | Exception
    ) -> Job[None]:
        try:
            if self._journal.in_doubt:
                raise database_unreachable()
            if isinstance(outcome, Exception):
                raise outcome
            seat = self._parser.seat(connection)
            submission = Submission(seat, frame.id, frame_digest(frame), outcome.command)
            yield from self._commands.commit(connection, submission, outcome.attachments)
        except Exception as error:
            yield from self._commands.refuse(connection, frame, error)

    def _ask(self, connection: SessionConnection, id: str, query: Request) -> None:
        seat, journal = self._parser.seat(connection), self._journal
        allowance = seat_allowance(self._limits, self.id, seat)
        add_part = partial(connection.uploads.add, allowance=allowance)
        context = QueryContext(
            seat,
            self.state,
            journal.history,
            self.tokens,
            None,
            add_part,
            journal.attachment,
            connection.wants_cards,
            partial(self._pointers.relay, connection, seat),
            self._door.turn_away,
        )
        self._queries.ask(connection, id, query, context)
