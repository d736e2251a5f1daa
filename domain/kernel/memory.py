"""Builds each piece of a view once, for all seats, until something that it read has changed."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial, wraps
from itertools import count, repeat
from operator import lshift
from typing import Any, TypeVar, TypeVarTuple
from weakref import ref

from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.state import State

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_BITS = defaultdict[str, int](map(lshift, repeat(1), count()).__next__)
"""A bit for the name of each part. Giving one out runs no Python, so any thread may."""


def remembered(build: Callable[[State, *Ts], T]) -> Callable[[State, *Ts], T]:
    """Marks a piece of a view that is worth keeping.

    It is built again only for arguments that are other objects, or once a part that it read is
    another object, or a piece that it used has an unequal value. So give it the one record that it
    shows; and where it needs a small fact about a busy part, make that fact a piece too.
    Its result is shared, and must never be changed. Outside a view, it is a plain function.
    """

    @wraps(build)
    def recall(state: State, *arguments: *Ts) -> T:
        memory: object = state.game
        if type(memory) is not Memory:
            return build(state, *arguments)
        value: T = memory.recall(build, arguments)
        return value

    return recall


class Piece:
    """A result, and what it was made from."""

    __slots__ = (
        "__weakref__",
        "arguments",
        "build",
        "look",
        "made",
        "own_reads",
        "pieces",
        "reads",
        "value",
    )

    value: Any
    made: int
    """The look at which it took this value."""
    look: int
    """The last look at which it was known to hold."""
    own_reads: int
    """A bit for each part that it read itself."""
    reads: int
    """Those, and all that its `pieces` read."""
    pieces: "list[Piece]"
    """In the order of their use."""

    def __init__(self, build: Callable[..., object], arguments: tuple[object, ...]) -> None:
        self.build = build
        self.arguments = arguments
        self.made = 0


class Memory:
    """Stands in for both halves of a state, and notes what each piece reads.

    It keeps a piece only while some viewer's sections are made of it. One thread uses it.
    """

    def __init__(self) -> None:
        self.look = 0
        """Counts the states that it has looked at."""
        self._state = State("")
        self._parts: dict[str, Any] = {}
        self._last_changed: dict[int, int] = {}
        self._changed_since: dict[int, int] = {}
        self._kept: dict[tuple[object, ...], ref[Piece]] = {}
        # Of the piece that is being built:
        self._read = 0
        self._used: list[Piece] = []

    def look_at(self, state: State) -> None:
        if state is self._state:
            return
        old, new = self._parts, {**state.table, **state.game}
        self.look += 1
        changed = 0
        for name in old | new:
            if old.get(name) is not new.get(name):
                self._last_changed[_BITS[name]] = self.look
                changed |= _BITS[name]
        self._state, self._parts, self._changed_since = state, new, {self.look - 1: changed}

    def changed_since(self, look: int) -> int:
        """The bits of the parts that have been another object at any later look."""
        changed = self._changed_since.get(look)
        if changed is None:
            changed = sum([bit for bit, last in self._last_changed.items() if last > look])
            self._changed_since[look] = changed
        return changed

    def build(self, piece: Piece) -> Piece:
        """If this raises, the piece is as it was."""
        outer = self._read, self._used
        used: list[Piece] = []
        self._read, self._used = 0, used
        try:
            value = piece.build(replace(self._state, table=self, game=self), *piece.arguments)
            reads = piece.own_reads = self._read
        finally:
            self._read, self._used = outer
        for inner in used:
            reads |= inner.reads
        piece.reads, piece.pieces, piece.look = reads, used, self.look
        if not piece.made or piece.value != value:
            piece.value, piece.made = value, self.look
        return piece

    def refresh(self, piece: Piece) -> None:
        """Makes it hold at this look, building no more than it must."""
        since, look = piece.look, self.look
        changed = self.changed_since(since)
        if piece.reads & changed:
            reads = piece.own_reads
            if reads & changed:
                self.build(piece)
                return
            # In order, since a piece's arguments may have come from an earlier one's value.
            for inner in piece.pieces:
                if inner.look != look and inner.reads & changed:
                    self.refresh(inner)
                if inner.made > since:
                    self.build(piece)
                    return
                reads |= inner.reads
            piece.reads = reads
        piece.look = look

    def recall(self, build: Callable[..., object], arguments: tuple[object, ...]) -> Any:
        # A piece holds its arguments, so no other object can take the id of one.
        key = (build, *map(id, arguments))
        kept = self._kept.get(key)
        piece = kept() if kept else None
        if piece is None:
            piece = self.build(Piece(build, arguments))
            self._kept[key] = ref(piece, partial(self._kept.pop, key))
        elif piece.look != self.look:
            self.refresh(piece)
        self._used.append(piece)
        return piece.value

    def get(self, name: str, empty: Any) -> Any:
        """As `Part.of` calls it."""
        self._read |= _BITS[name]
        return self._parts.get(name, empty)
