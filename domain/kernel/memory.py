"""Builds each piece of a view once, for all seats, until something that it read has changed."""

from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from tabletale.domain.kernel.state import State

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def remembered(build: Callable[[State, *Ts], T]) -> Callable[[State, *Ts], T]:
    """Marks a piece of a view that is worth keeping.

    It is built again only for arguments that are other objects, or once a part that it read is
    another object. So give it the one record that it shows, rather than have it read the register.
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

    __slots__ = ("__weakref__", "arguments", "look", "pieces", "reads", "value")
    value: Any

    def __init__(self, arguments: tuple[object, ...], look: int) -> None:
        self.arguments = arguments
        """Held so that no other object can take the id of one."""
        self.look = look
        """The last look at which it was known to hold."""
        self.reads = 0
        """A bit for each part."""
        self.pieces: list[Piece] = []


class Memory:
    """Stands in for both halves of a state, and notes which parts each piece reads.

    It keeps a piece only while some viewer's sections are made of it. One thread uses it.
    """

    def __init__(self) -> None:
        self.look = 0
        """Counts the states that it has looked at."""
        self._state = self._watched = State("")
        self._parts: dict[str, Any] = {}
        self._bits: defaultdict[str, int] = defaultdict(lambda: 1 << len(self._bits))
        self._last_changed: dict[int, int] = {}
        self._changed_since: dict[int, int] = {}
        self._kept: WeakValueDictionary[tuple[object, ...], Piece] = WeakValueDictionary()
        self._building = Piece((), 0)

    def look_at(self, state: State) -> None:
        if state is self._state:
            return
        old, new = self._parts, {**state.table, **state.game}
        self.look += 1
        for name in old | new:
            if old.get(name) is not new.get(name):
                self._last_changed[self._bits[name]] = self.look
        both: Any = self
        self._watched = State(state.ruleset, state.seq, state.rolls, both, both)
        self._state, self._parts, self._changed_since = state, new, {}

    def changed_since(self, look: int) -> int:
        """The bits of the parts that have been another object at any later look."""
        changed = self._changed_since.get(look)
        if changed is None:
            changed = sum([bit for bit, last in self._last_changed.items() if last > look])
            self._changed_since[look] = changed
        return changed

    def build(self, build: Callable[..., object], arguments: tuple[object, ...]) -> Piece:
        outer = self._building
        self._building = piece = Piece(arguments, self.look)
        try:
            piece.value = build(self._watched, *arguments)
        finally:
            self._building = outer
        return piece

    def recall(self, build: Callable[..., object], arguments: tuple[object, ...]) -> Any:
        key = (build, *map(id, arguments))
        piece = old = self._kept.get(key)
        if not piece or (piece.look < self.look and piece.reads & self.changed_since(piece.look)):
            piece = self._kept[key] = self.build(build, arguments)
            if old and old.value == piece.value:
                piece.value = old.value  # So that pieces which were given it still hold.
        piece.look = self.look
        self._building.pieces.append(piece)
        self._building.reads |= piece.reads
        return piece.value

    def get(self, name: str, empty: Any) -> Any:
        """As `Part.of` calls it."""
        self._building.reads |= self._bits[name]
        return self._parts.get(name, empty)
