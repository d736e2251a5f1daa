"""Import and fork: each copies a log into a store, where it shows only once it is whole.

All of it blocks, so run it on a worker thread. Writes are short, and play goes on between them.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from operator import methodcaller
from typing import NamedTuple

from tabletale.data.chain import GENESIS, checked
from tabletale.data.entries import Damaged
from tabletale.data.store.failures import SessionExists, StoreFailure
from tabletale.data.store.interface import Store
from tabletale.data.store.pieces import in_batches
from tabletale.data.store.records import Effects, NewSession, Row, SessionInfo, Snapshot
from tabletale.domain.features.pictures.changes import PicturesBanned, TakeDownPicture
from tabletale.domain.features.table.forks import BeginFork
from tabletale.domain.features.table.open_session import TITLE
from tabletale.domain.features.table.takedowns import TakenDown
from tabletale.domain.kernel.audience import FIRST_GM, HOST, Seat
from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.domain.kernel.event import Event, tag_of
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.pictures import ALBUMS
from tabletale.domain.model.seats import SEATS
from tabletale.protocol.frames import digest_of
from tabletale.protocol.story import telling
from tabletale.server.log.archive.attachments import picture_body
from tabletale.server.log.archive.log import Log, Progress, unwatched
from tabletale.server.log.archive.references import References
from tabletale.server.log.drafts import Head, Submission, draft
from tabletale.server.log.finding import put_away
from tabletale.server.log.history import Fold, snapshot_of
from tabletale.server.log.opening import new_seed, new_session_id
from tabletale.server.log.tokens import new_token, tokens_for

Write = Callable[[Callable[[Store], None]], None]
"""Has the store's writer do a job, and waits for it."""

REHEARSAL_WARNING = (
    "This is a rehearsal. It rolls the original's dice, so whoever plays it previews the "
    "original's rolls, and it cannot reveal keys."
)

_TITLE_LENGTH = 80
_BATCH_ROWS = 256
_BATCH_BYTES = 2**20


class Copied(NamedTuple):
    session: str
    title: str
    ruleset: str
    entries: int
    seats: list[Seat]
    tokens: dict[str, str]
    warnings: list[str]


def import_log(log: Log, write: Write, progress: Progress = unwatched) -> Copied:
    """The same chain, with new tokens, under its own id unless that is taken."""
    with copying(log, write, log.history.session) as copy:
        copy.take(log.head, progress)
        return copy.finish()


def fork_log(
    log: Log,
    at: int,
    write: Write,
    time: int,
    *,
    rehearsal: bool = False,
    title: str | None = None,
    progress: Progress = unwatched,
) -> Copied:
    """A new session that shares the log up to entry `at`."""
    require_entry(log, at)
    if title is None:
        title = _fork_title(log.title, f"({'rehearsal' if rehearsal else 'fork'} at {at})")
    messages, pictured = _taken_down_since(log, at)
    command = BeginFork(title, None if rehearsal else new_seed(), messages)
    parting = Submission(HOST, new_token(), digest_of("fork"), command)
    # Tried first, so that a title that will not do is refused before a long copy.
    draft(Head("", State(log.history.ruleset), GENESIS), parting, time)
    with copying(log, write, new_session_id(), created=time) as copy:
        copy.take(at, progress)
        copy.add(parting, time)
        for key in pictured:
            if key in ALBUMS.of(copy.head.state):
                owner, again = SEATS.of(copy.head.state)[FIRST_GM], TakeDownPicture(key)
                copy.add(Submission(owner, new_token(), digest_of("fork"), again), time)
        if rehearsal:
            copy.warnings.append(REHEARSAL_WARNING)
        return copy.finish()


def _taken_down_since(log: Log, at: int) -> tuple[tuple[int, ...], list[str]]:
    """The entries up to `at` that a later one took down, and the things whose pictures one did."""
    history, tags = log.history, [tag_of(each).encode() for each in (TakenDown, PicturesBanned)]
    events: list[Event] = []
    for row in history.rows(at + 1, log.head):
        if any(tag in row.body for tag in tags):
            with suppress(Damaged):  # Forking is a way to save what comes before the damage.
                events += history.entry_in(row).events
    messages = tuple(e.entry for e in events if isinstance(e, TakenDown) and e.entry <= at)
    return messages, [e.of for e in events if isinstance(e, PicturesBanned)]


def require_entry(log: Log, at: int) -> None:
    if log.file:
        log.file.require_complete()
    if not 1 <= at <= log.head:
        raise Refusal("not_found", f"There is no entry {at}; this log has 1 to {log.head}.")


def _fork_title(title: str, mark: str) -> str:
    return f"{title[: _TITLE_LENGTH - len(mark) - 1].rstrip()} {mark}"


@contextmanager
def copying(
    log: Log, write: Write, session: str, created: int = 0, was: SessionInfo | None = None
) -> Iterator["_Copy"]:
    """One that is restored stands as it `was`: in play or put away, and last played when it was."""
    created = created or log.history.entry(1).time
    standing = (was.played, was.status, was.since) if was else ()
    warnings = []

    def begin(store: Store) -> None:
        store.begin_import(NewSession(session, log.title, log.history.ruleset, created, *standing))

    def explain(store: Store) -> None:
        if (info := store.session(taken)) and info.status != "active":
            warnings.append(put_away(info).message)

    try:
        write(begin)
    except SessionExists:
        taken, session = session, new_session_id()
        warnings.append(
            f"There is a session {taken} already, so this one is {session}. "
            "If they share their dice, play in one previews the other: fork it for fresh ones."
        )
        write(explain)
        write(begin)
    try:
        yield _Copy(log, write, session, warnings)
    except BaseException:
        with suppress(StoreFailure):  # Then it goes when the store is next opened.
            write(lambda store: store.abandon_import(session))
        raise


class _Copy:
    """Each entry is checked against the chain and replayed, so what is stored will load.

    The pictures that it cites are checked and come with it. No other attachment does.
    """

    def __init__(self, log: Log, write: Write, session: str, warnings: list[str]) -> None:
        self.head = Head(session, State(log.history.ruleset), GENESIS)
        self.warnings = warnings
        self._history = log.history
        self._write = write
        self._rows: list[Row] = []
        self._bytes = 0
        self._snapshots: list[Snapshot] = []
        self._packs: dict[str, bytes] = {}

    def take(self, last: int, progress: Progress) -> None:
        history, session = self._history, self.head.session
        references = References(history)
        saves = Fold(history, lambda state: self._snapshots.append(snapshot_of(session, state)))
        fold = saves.run(self.head.state, last)
        for row in checked(history.rows(1, last), last=last):
            packs, pictures = references.of(row)
            self._packs |= packs
            bodies = ((each.digest, picture_body(history, row.seq, each)) for each in pictures)
            for pieces in in_batches(bodies):
                self._write(methodcaller("stage", session, pieces))
                progress(row.seq - 1, last)
                checkpoint()
            try:
                entry, state = next(fold)
                telling(entry.events)
            except Refusal:
                raise
            except Exception as error:
                raise Damaged(f"Entry {row.seq}", repr(error)) from error
            self._keep(row._replace(session=session), state)
            progress(row.seq, last)
        if FIRST_GM not in SEATS.of(self.head.state):
            raise Damaged("Entry 1", "it does not open a session")

    def add(self, submission: Submission, time: int) -> None:
        drafted = draft(self.head, submission, time)
        self._keep(drafted.append.rows[0], drafted.head.state)

    def finish(
        self, tokens: dict[str, str] | None = None, joins: dict[str, str] | None = None
    ) -> Copied:
        session, state, _ = self.head
        seats, title = SEATS.of(state), TITLE.of(state)
        tokens = tokens or tokens_for(seats)
        effects = Effects(tokens, joins or {}, self._packs, title)
        self._write(self._flush)
        self._write(lambda store: store.finish_import(session, effects))
        return Copied(
            session, title, state.ruleset, state.seq, [*seats.values()], tokens, self.warnings
        )

    def _keep(self, row: Row, state: State) -> None:
        self.head = Head(row.session, state, row.hash)
        self._rows.append(row)
        self._bytes += len(row.body)
        if len(self._rows) >= _BATCH_ROWS or self._bytes >= _BATCH_BYTES or self._snapshots:
            self._write(self._flush)

    def _flush(self, store: Store) -> None:
        store.import_rows(self.head.session, self._rows)
        for snapshot in self._snapshots:
            store.save_snapshot(snapshot)
        self._rows, self._bytes, self._snapshots = [], 0, []
