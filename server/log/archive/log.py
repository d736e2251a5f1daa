"""A log to read, whether it is in a store or in a file."""

import tempfile
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import IO, NamedTuple

from tabletale.data.entries import Entry
from tabletale.data.logfile.reader import LogFile, as_utf8
from tabletale.data.snapshots import decode_state, encode_state
from tabletale.data.store.interface import Reader
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.past import Restored
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.server.log.history import History
from tabletale.server.ops.limits import Limits

Progress = Callable[[int, int], None]
"""Hears, often, how much of a long job is done, and of how much. It may raise to stop the job."""


def unwatched(done: int, total: int) -> None:
    """The `Progress` of a job that nobody watches."""


class Log(NamedTuple):
    history: History
    title: str
    head: int
    """The last entry when it was opened. Stop there: a running server may have added more."""
    file: LogFile | None = None

    @property
    def partial(self) -> Seat | None:
        """The seat whose `--as` export this is, if it is one.

        Then `file.told()` is all that there is, and every read of `history` is refused in words
        that say why.
        """
        return self.file.header.seat if self.file else None


def stored_log(reader: Reader, session: str) -> Log:
    info = reader.session(session)
    if info is None:
        raise Refusal("unknown_session", "There is no such session. `sessions` lists them.")
    return Log(History(reader, info.id, info.ruleset), info.title, info.head)


@contextmanager
def filed_log(file: IO[bytes], name: str, progress: Progress = unwatched) -> Iterator[Log]:
    """The log in a file, whose every line has been checked."""
    with as_utf8(file, name) as plain, tempfile.TemporaryFile() as scratch:
        source = LogFile(plain, name, progress)
        yield Log(_FiledHistory(source, scratch), source.header.title, source.header.head, source)


def snapshot_is_due(entry: Entry) -> bool:
    """One after each undo means that no later fold has to go back for an earlier game."""
    restores = any(isinstance(event, Restored) for event in entry.events)
    return restores or entry.seq % Limits.snapshot_every == 0


class _FiledHistory(History):
    """A file has no snapshots, so each fold leaves some in `scratch` for the next."""

    def __init__(self, source: LogFile, scratch: IO[bytes]) -> None:
        super().__init__(source, source.header.session, source.header.ruleset)
        self._file = source
        self._scratch = scratch
        self._lock = Lock()
        self._seqs = [0]
        self._ends = [0]

    def snapshot_near(self, seq: int | None = None) -> State:
        self._file.require_complete()
        with self._lock:
            at = (len(self._seqs) if seq is None else bisect_right(self._seqs, seq)) - 1
            if at < 1:
                return State(self.ruleset)
            self._scratch.seek(self._ends[at - 1])
            body = self._scratch.read(self._ends[at] - self._ends[at - 1])
        return decode_state(body, self.source.pack)

    def fold(self, state: State, last: int | None = None) -> Iterator[tuple[Entry, State]]:
        for entry, after in super().fold(state, last):
            if snapshot_is_due(entry):
                self._keep(after)
            yield entry, after

    def _keep(self, state: State) -> None:
        with self._lock:
            if state.seq > self._seqs[-1]:
                end = self._scratch.seek(self._ends[-1]) + self._scratch.write(encode_state(state))
                self._ends.append(end)
                self._seqs.append(state.seq)
