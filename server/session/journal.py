"""The durable side of a live session: what is committed, and how the next entry gets there."""

import logging
from bisect import bisect
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from tabletale.data.entries import Damaged, Entry
from tabletale.data.store.commits import Done, Outcome
from tabletale.data.store.failures import Conflict, StoreFailure
from tabletale.data.store.interface import Reader
from tabletale.data.store.records import NO_EFFECTS, Append, Row, SessionInfo, Snapshot
from tabletale.domain.engine import versions
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.protocol.links import Bases
from tabletale.server.log.drafts import Draft, Head, Submission, draft
from tabletale.server.log.history import Fold, History, snapshot_of
from tabletale.server.log.tokens import Tokens
from tabletale.server.ops.limits import Limits
from tabletale.server.ops.refusals import unknown_session
from tabletale.server.ops.runtime import Runtime

_SETTLE_SECONDS = 0.5

log = logging.getLogger(__name__)


class _Pending(Struct, frozen=True):
    """All that is kept of a draft while the disk has it."""

    append: Append
    head: Head
    snapshots_due: list[int]
    done: Done


class Journal:
    """`head` and `tokens` only ever show what is on disk.

    Making one loads the session, which blocks; it calls nothing of the runtime's while it does.
    """

    def __init__(
        self, reader: Reader, session: str, runtime: Runtime, limits: Limits, bases: Bases
    ) -> None:
        info = reader.session(session)
        if info is None:
            raise unknown_session()
        _require_whole(reader, info)
        self._reader = reader
        self._runtime = runtime
        self.book = catalogue(info.ruleset)
        self.history = History(reader, session, info.ruleset, limits.snapshot_every)
        self.tokens = Tokens(bases, session, reader.tokens(session), reader.joins(session))
        self.attachment = partial(reader.attachment, session)
        self.on_doubt: Callable[[], None] = lambda: None
        self.in_doubt = False
        """Whether the log cannot be read just now to learn how the last commit ended."""

        start = self.history.snapshot_near(info.head)
        self._saved = {start.seq}
        """Entries that are known to have a snapshot, so that a repeated undo saves only one."""
        self._unsaved: list[Snapshot] = []
        # A long fold means that the snapshots were lost, so it makes new ones on its way.
        state = Fold(self.history, self._take_snapshot).state_from(start, info.head)
        # Playing on under older rules would make a log that `verify` fails.
        if self.history.entry(info.head).versions.is_ahead_of(versions(info.ruleset)):
            raise Refusal("damaged", "This session was last played in a newer release. Upgrade.")
        self.head = Head(session, state, info.head_hash)

    def draft(self, submission: Submission, time: int) -> Draft:
        """The entry that this command would make. Any thread may ask, while nothing commits."""
        drafted = draft(self.head, submission, time, self.history)
        # Records validate nothing when they are built, and one that will not load again would
        # end the campaign. An entry that brings a pack cannot be read until the pack is stored.
        if not drafted.append.effects.packs:
            try:
                self.history.reader.decode(drafted.append.rows[0].body)
            except Refusal as damage:
                raise RuntimeError("An event does not fit its own type.") from damage
        return drafted

    def find(self, seat: str, id: str) -> Entry | None:
        """The entry that this seat's command made, if it made one. It blocks."""
        row = self._reader.find_command(self.head.session, seat, id)
        return self.history.entry_in(row) if row else None

    def commit(self, drafted: Draft, done: Done) -> None:
        """Calls `done` once the outcome is certain: with None if the entry is on disk."""
        due = self.history.snapshots_due(drafted.entry)
        pending = _Pending(drafted.append, drafted.head, due, done)
        self._runtime.commit(drafted.append, partial(self._committed, pending))

    def _committed(self, pending: _Pending, outcome: Outcome) -> None:
        if outcome is None:
            self._advance(pending)
        elif isinstance(outcome, StoreFailure) and outcome.outcome_unknown:
            self._settle(pending, outcome)
            return
        pending.done(outcome)

    def _settle(self, pending: _Pending, failure: StoreFailure) -> None:
        """Reads the log until it says whether the entry got there."""
        ours, done = pending.append.rows[0], pending.done

        def read() -> Row | None:
            return next(self._reader.rows(ours.session, ours.seq, ours.seq), None)

        def settled(found: Row | Exception | None) -> None:
            self.in_doubt = isinstance(found, Exception)
            if isinstance(found, Exception):
                fields = {"session": ours.session, "cause": str(found)}
                log.warning("The outcome of a commit cannot be read yet", extra=fields)
                self.on_doubt()
                self._runtime.later(_SETTLE_SECONDS, partial(self._settle, pending, failure))
            elif found is None:
                done(failure)
            elif found.hash == ours.hash:
                self._committed(pending, None)
            else:
                done(Conflict(ours.session, ours.seq - 1))

        self._runtime.offload(read, settled)

    def _advance(self, pending: _Pending) -> None:
        before, self.head = self.head.state, pending.head
        if self.head.state.game is not before.game:
            self.history.recent.keep(before)  # Where an undo or redo of this entry will go.
        if pending.append.effects is not NO_EFFECTS:
            self.tokens = self.tokens.after(pending.append.effects)
        for seq in pending.snapshots_due:
            if seq == self.head.state.seq:
                self._saved.clear()
                self.save_snapshots()
            elif seq not in self._saved:
                self._runtime.offload(partial(self.history.recall, seq), self._save, pool="slow")

    def save_snapshots(self) -> None:
        """Saves the present state, unless it is saved already, and any that loading made."""
        self._save(self.head.state)

    def save_pending_snapshots(self) -> None:
        """Call it after loading. Until they are saved, an undo would replay the whole log again."""
        while self._unsaved:
            self._runtime.save(self._unsaved.pop())

    def _save(self, state: State | Exception) -> None:
        if isinstance(state, State):
            self._take_snapshot(state)
        self.save_pending_snapshots()

    def _take_snapshot(self, state: State) -> None:
        if state.seq not in self._saved:
            self._saved.add(state.seq)
            try:
                self._unsaved.append(snapshot_of(self.history.session, state))
            except Exception:
                log.exception("A state cannot be saved", extra={"session": self.history.session})


def _require_whole(reader: Reader, info: SessionInfo) -> None:
    """A snapshot would hide a gap until an undo, a replay or an export met it."""
    if not reader.is_whole(info.id, max(info.head, 1)):
        whole = bisect(range(1, info.head), False, key=lambda n: not reader.is_whole(info.id, n))
        cause = f"entry {whole + 1} is missing. The host page says how to restore the session"
        raise Damaged("The log", cause)
