"""A log to read, whether it is in a store or in a file."""

import tempfile
from bisect import bisect_right, insort
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import SEEK_END
from threading import Lock
from typing import IO, NamedTuple

from tabletale.data.logfile.reader import LogFile, as_utf8
from tabletale.data.snapshots import decode_state, encode_state
from tabletale.data.store.interface import Reader
from tabletale.data.store.records import SessionInfo
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.domain.kernel.state import State
from tabletale.server.log.finding import kept_session
from tabletale.server.log.history import History

Progress = Callable[[int, int], None]
"""Called often with the amount done and the total. It may raise to stop the job."""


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
    """By id or title. One that is in the bin is refused."""
    return log_of(reader, kept_session(reader, session))


def log_of(reader: Reader, info: SessionInfo) -> Log:
    return Log(History(reader, info.id, info.ruleset), info.title, info.head)


@contextmanager
def filed_log(file: IO[bytes], name: str, progress: Progress = unwatched) -> Iterator[Log]:
    """The log in a file, whose every line has been checked."""

    def report(done: int, total: int) -> None:
        checkpoint()
        progress(done, total)

    with as_utf8(file, name) as plain, tempfile.TemporaryFile() as scratch:
        source = LogFile(plain, name, report)
        yield Log(_FiledHistory(source, scratch), source.header.title, source.header.head, source)


class _FiledHistory(History):
    """A file has no snapshots, so each fold leaves some in `scratch` for the next."""

    def __init__(self, source: LogFile, scratch: IO[bytes]) -> None:
        super().__init__(source, source.header.session, source.header.ruleset)
        self._file = source
        self._scratch = scratch
        self._lock = Lock()
        self._seqs: list[int] = []
        self._places: dict[int, tuple[int, int]] = {}
        """The offset and size in `scratch` of each."""

    def snapshot_near(self, seq: int | None = None) -> State:
        self._file.require_complete()
        with self._lock:
            count = len(self._seqs) if seq is None else bisect_right(self._seqs, seq)
            if not count:
                return State(self.ruleset)
            offset, size = self._places[self._seqs[count - 1]]
            self._scratch.seek(offset)
            body = self._scratch.read(size)
        return decode_state(body, self.source.pack)

    def on_snapshot_due(self, state: State) -> None:
        with self._lock:
            if state.seq not in self._places:
                offset = self._scratch.seek(0, SEEK_END)
                self._places[state.seq] = offset, self._scratch.write(encode_state(state))
                insort(self._seqs, state.seq)
