"""Builds each piece of a view once, for all seats, until something that it read has changed."""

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

    __slots__ = ("__weakref__", "arguments", "pieces", "reads", "value")
    value: Any

    def __init__(self, arguments: tuple[object, ...]) -> None:
        self.arguments = arguments
        """Held so that no other object can take the id of one."""
        self.reads: dict[str, object] = {}
        self.pieces: list[Piece] = []


class Memory:
    """Stands in for both halves of a state, and notes which parts each piece reads.

    It keeps a piece only while some viewer's sections are made of it. One thread uses it.
    """

    def __init__(self) -> None:
        self.parts: dict[str, Any] = {}
        """Of the state that was last looked at."""
        self._state = self._watched = State("")
        self._kept: WeakValueDictionary[tuple[object, ...], Piece] = WeakValueDictionary()
        self._building = Piece(())

    def look_at(self, state: State) -> None:
        if state is not self._state:
            self._state, self.parts = state, {**state.table, **state.game}
            both: Any = self
            self._watched = State(state.ruleset, state.seq, state.rolls, both, both)

    def build(self, build: Callable[..., object], arguments: tuple[object, ...]) -> Piece:
        outer = self._building
        self._building = piece = Piece(arguments)
        try:
            piece.value = build(self._watched, *arguments)
        finally:
            self._building = outer
        return piece

    def recall(self, build: Callable[..., object], arguments: tuple[object, ...]) -> Any:
        key = (build, *map(id, arguments))
        piece = old = self._kept.get(key)
        if piece is None or not self._holds(piece):
            piece = self._kept[key] = self.build(build, arguments)
            if old and old.value == piece.value:
                piece.value = old.value  # So that pieces which were given it still hold.
        self._building.pieces.append(piece)
        self._building.reads.update(piece.reads)
        return piece.value

    def _holds(self, piece: Piece) -> bool:
        for name, value in piece.reads.items():  # noqa: SIM110
            if self.parts.get(name) is not value:
                return False
        return True

    def get(self, name: str, empty: Any) -> Any:
        """As `Part.of` calls it."""
        self._building.reads[name] = value = self.parts.get(name)
        return empty if value is None else value
