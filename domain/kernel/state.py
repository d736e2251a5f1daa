"""The immutable state of a session, and the typed keys by which each concept keeps its share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from tabletale.domain.kernel.record import Record, replace

T = TypeVar("T")
R = TypeVar("R", bound=Record)
Half = Literal["table", "game"]


class State(Record):
    """A session after entry `seq`. Nothing in it is ever changed in place.

    The `table` (seats, dice, packs, options) is never undone. The `game` is what undo restores.
    `rolls` counts the entries that drew dice.
    """

    ruleset: str
    seq: int = 0
    rolls: int = 0
    table: Mapping[str, Any] = {}
    game: Mapping[str, Any] = {}


@dataclass(frozen=True)
class Part(Generic[T]):
    """One named value in a half of the state. `shape` is its type, for reading snapshots."""

    name: str
    half: Half
    shape: Any
    empty: T

    def of(self, state: State) -> T:
        value: T = (state.game if self.half == "game" else state.table).get(self.name, self.empty)
        return value

    def put(self, state: State, value: T) -> State:
        if self.half == "game":
            return replace(state, game={**state.game, self.name: value})
        return replace(state, table={**state.table, self.name: value})


class Register(Part[Mapping[str, R]]):
    """A part that holds records by id, oldest first."""

    def __init__(self, name: str, half: Half, record: type[R]) -> None:
        super().__init__(name, half, dict[str, record], {})  # type: ignore[valid-type]

    def set(self, state: State, key: str, record: R) -> State:
        return self.put(state, {**self.of(state), key: record})

    def update(self, state: State, key: str, **changes: Any) -> State:
        return self.set(state, key, replace(self.of(state)[key], **changes))

    def remove(self, state: State, key: str) -> State:
        return self.put(state, without(self.of(state), key))


def without(mapping: Mapping[str, T], key: str) -> dict[str, T]:
    return {other: value for other, value in mapping.items() if other != key}
