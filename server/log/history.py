"""A session's log, read back: its entries, and the state after any of them. It needs no server."""

import logging
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from threading import Lock
from typing import Any, Protocol

from tabletale.data.entries import Damaged, Entry, EntryReader
from tabletale.data.snapshots import decode_state, snapshot_version
from tabletale.data.store.records import Row, Snapshot
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.past import advance
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State

Game = Mapping[str, Any]

# Without these two memories, each undo that a fold meets would fold all the earlier ones again.
_RECENT_GAMES = 2048
_RECALLED_GAMES = 64

log = logging.getLogger(__name__)


class Source(Protocol):
    """Where a log is kept. Every store's `Reader` is one, and says what each method promises."""

    def rows(
        self, session: str, first: int = 1, last: int | None = None, *, backward: bool = False
    ) -> Iterator[Row]: ...

    def pack(self, digest: str) -> bytes | None: ...

    def snapshot(self, session: str, version: str, at: int | None = None) -> Snapshot | None: ...


class History:
    """It is the `Past` of commands about the past. Calls block, and any thread may make them."""

    def __init__(self, source: Source, session: str, ruleset: str) -> None:
        self.source = source
        self.session = session
        self.ruleset = ruleset
        self.reader = EntryReader(catalogue(ruleset), source.pack)
        self._recalled = _Games(_RECALLED_GAMES)

    def entries(
        self, first: int = 1, last: int | None = None, *, backward: bool = False
    ) -> Iterator[Entry]:
        """Entries `first` to `last` inclusive, in constant memory."""
        return map(self.entry_in, self.source.rows(self.session, first, last, backward=backward))

    def entry_in(self, row: Row) -> Entry:
        try:
            return self.reader.decode(row.body)
        except Damaged as damage:
            raise Damaged(f"Entry {row.seq}", damage.__cause__) from damage

    def entry(self, seq: int) -> Entry:
        for entry in self.entries(seq, seq):
            return entry
        raise _no_entry(seq)

    def state_at(self, seq: int | None = None) -> State:
        """The state after that entry, or after the last. Entry 0 is the empty beginning."""
        state = self.snapshot_near(seq)
        for _, after in self.fold(state, seq):
            state = after
        if seq is not None and state.seq != seq:
            raise _no_entry(seq)
        return state

    def snapshot_near(self, seq: int | None = None) -> State:
        """The latest state at or before that entry that needs no folding."""
        version = snapshot_version(catalogue(self.ruleset))
        if snapshot := self.source.snapshot(self.session, version, seq):
            try:
                return decode_state(snapshot.body, self.source.pack)
            except Damaged as damage:
                log.warning("Session %s, entry %d: %s", self.session, snapshot.seq, damage)
        return State(self.ruleset)

    def fold(self, state: State, last: int | None = None) -> Iterator[tuple[Entry, State]]:
        """Each entry that follows `state`, up to `last`, with the state after it."""
        past = _Fold(self)
        past.games.keep(state.seq, state.game)
        for entry in self.entries(state.seq + 1, last):
            if entry.seq != state.seq + 1:
                raise Damaged("The log", f"entry {state.seq + 1} is missing")
            game = state.game
            state = advance(state, entry.events, entry.roll, past)
            if state.game is not game:
                past.games.keep(state.seq, state.game)
            yield entry, state

    def game_at(self, seq: int) -> Game:
        game = self._recalled.get(seq)
        if game is None:
            game = self.state_at(seq).game
            self._recalled.keep(seq, game)
        return game

    def events_at(self, seq: int) -> Sequence[Event]:
        return self.entry(seq).events


class _Games:
    """The last few games that were kept, by seq."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._games: OrderedDict[int, Game] = OrderedDict()
        self._lock = Lock()

    def get(self, seq: int) -> Game | None:
        return self._games.get(seq)

    def latest_by(self, seq: int) -> Game | None:
        """For games that were kept in order: the one in force at that entry."""
        return next((self._games[at] for at in reversed(self._games) if at <= seq), None)

    def keep(self, seq: int, game: Game) -> None:
        with self._lock:
            self._games[seq] = game
            if len(self._games) > self._size:
                self._games.popitem(last=False)


class _Fold:
    """The past as one fold sees it: first the games that it has just been through."""

    def __init__(self, history: History) -> None:
        self.games = _Games(_RECENT_GAMES)
        self._history = history

    def game_at(self, seq: int) -> Game:
        game = self.games.latest_by(seq)
        return self._history.game_at(seq) if game is None else game

    def events_at(self, seq: int) -> Sequence[Event]:
        return self._history.events_at(seq)


def _no_entry(seq: int) -> Refusal:
    return Refusal("not_found", f"This session has no entry {seq}.")
