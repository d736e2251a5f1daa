"""The trail of jumps that the game has made through its own log, and what they leave void."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.past import CHANGED_AT
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.state import Part, State

_KEPT = 128


class Trail(Record):
    """The state holds only the latest jumps, so that it does not grow with the log."""

    jumps: tuple[tuple[int, int], ...] = ()
    """Each entry that restored the game, with the entry that it restored. Oldest first."""
    earlier: int = 0
    """The entry whose state holds the jumps before these."""
    redo: int = 0
    """The undo or rewind that a redo would take back."""


TRAIL = Part("trail", "table", Trail, Trail())


class Jumped(Event, tag="jumped"):
    """Goes with each `Restored`. `redo` is what can be redone now, and `under` after that."""

    to: int
    redo: int = 0
    under: int = 0

    def evolve(self, state: State) -> State:
        trail, jump = TRAIL.of(state), (state.seq + 1, self.to)
        if len(trail.jumps) == _KEPT:
            return TRAIL.put(state, Trail((jump,), trail.jumps[-1][0], self.redo))
        return TRAIL.put(state, Trail((*trail.jumps, jump), trail.earlier, self.redo))


def redoable(state: State) -> int:
    """The entry that a redo would take back, or 0 once something new has happened."""
    trail = TRAIL.of(state)
    return trail.redo if trail.redo and CHANGED_AT.of(state) < trail.jumps[-1][0] else 0


class Span(NamedTuple):
    """Entries `first` to `last`. Their game actions are void; talk and free rolls stand."""

    first: int
    last: int


def void_spans(state: State, trail_at: Callable[[int], Trail]) -> Iterator[Span]:
    """What the game has jumped over on its way to this state, latest first."""
    trail, reached = TRAIL.of(state), state.seq
    while True:
        for seq, to in reversed(trail.jumps):
            if seq <= reached:
                yield Span(to + 1, seq)
                reached = to
        if not trail.earlier:
            return
        trail = trail_at(min(trail.earlier, reached))
