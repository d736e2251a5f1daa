"""Reads a log forward or backward, with the state before and after each entry."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tabletale.data.entries import Damaged, Entry
from tabletale.domain.features.gm.messages import withheld
from tabletale.domain.features.undo.trail import TRAIL, Span, Trail, void_spans
from tabletale.domain.kernel.event import tag_of
from tabletale.domain.kernel.past import CHANGED_AT
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.server.log.history import History

_BACKWARD_BATCH = 512
"""The most transitions in memory at once, when reading backward."""

# Past states never change, so all playbacks of one log share this cache.
_TRAILS: WeakKeyDictionary[History, dict[int, Trail]] = WeakKeyDictionary()


class Transition(NamedTuple):
    """One entry, with the states before and after it."""

    entry: Entry
    before: State
    after: State
    jumped_over: bool
    """Whether an undo, redo or rewind has since left the game of this moment behind."""

    @property
    def seq(self) -> int:
        return self.entry.seq

    @property
    def void(self) -> bool:
        """Whether it is a game action that has since been undone."""
        return self.jumped_over and CHANGED_AT.of(self.after) == self.seq


class Playback:
    """It ends at the state `head`, which defaults to the latest. For one thread."""

    def __init__(self, history: History, head: State | None = None) -> None:
        self.history = history
        self.head = head or history.state_at()
        self.down = withheld(self.head)
        self._spans: list[Span] = []
        self._earlier_spans = void_spans(self.head, self._trail_at)

    def state_at(self, seq: int) -> State:
        return self.head if seq == self.head.seq else self.history.state_at(seq)

    def transition(self, seq: int) -> Transition:
        if not 1 <= seq <= self.head.seq:
            raise Refusal("not_found", f"There is no entry {seq}; they run 1 to {self.head.seq}.")
        return next(self.transitions(seq, seq))

    def transitions(
        self, first: int = 1, last: int | None = None, *, backward: bool = False
    ) -> Iterator[Transition]:
        """Entries `first` to `last` inclusive, in constant memory."""
        first, last = max(first, 1), self.head.seq if last is None else min(last, self.head.seq)
        if not backward and first <= last:
            yield from self._from(self.history.state_at(first - 1), last)
        while backward and first <= last:
            stretch = deque(self._from(self.history.snapshot_near(last - 1), last), _BACKWARD_BATCH)
            yield from (transition for transition in reversed(stretch) if transition.seq >= first)
            last = stretch[0].seq - 1

    def _from(self, before: State, last: int) -> Iterator[Transition]:
        for entry, after in self.history.fold(before, last):
            yield Transition(entry, before, after, self.jumped_over(entry.seq))
            before = after
        if before.seq < last:
            raise Damaged("The log", f"entry {before.seq + 1} is missing")

    def entries_with(
        self, kinds: Iterable[type], first: int = 1, last: int | None = None, *, backward: bool
    ) -> Iterator[Entry]:
        """The entries that have such an event, and perhaps a few more. Others are not decoded."""
        tags = [tag_of(kind).encode() for kind in kinds]
        history, last = self.history, self.head.seq if last is None else last
        for row in history.rows(first, last, backward=backward):
            if any(tag in row.body for tag in tags):
                yield history.entry_in(row)

    # What is void

    def jumped_over(self, seq: int) -> bool:
        place = self._place_of(seq)
        return place < len(self._spans) and self._spans[place].last >= seq

    def spans(self, first: int, last: int) -> list[Span]:
        """The void spans that touch this range, oldest first."""
        touching = self._spans[self._place_of(last) : self._place_of(first) + 1]
        return [span for span in reversed(touching) if span.last >= first]

    def void_among(self, seqs: Iterable[int]) -> set[int]:
        """Which of these entries, which should lie close together, are void."""
        suspects = {seq for seq in seqs if self.jumped_over(seq)}
        if not suspects:
            return set()
        return suspects & {s.seq for s in self.transitions(min(suspects), max(suspects)) if s.void}

    def _place_of(self, seq: int) -> int:
        """The index of the last span to start by that entry. Spans run latest first."""
        spans = self._spans
        while (not spans or spans[-1].first > seq) and (span := next(self._earlier_spans, None)):
            spans.append(span)
        return bisect_left(spans, -seq, key=lambda span: -span.first)

    def _trail_at(self, seq: int) -> Trail:
        known = _TRAILS.setdefault(self.history, {})
        if seq not in known:
            known[seq] = TRAIL.of(self.history.state_at(seq))
        return known[seq]
