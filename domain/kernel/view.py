"""What a seat may see. Each concept declares a section, and builds it from an allow-list."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.state import State

View = dict[str, Any]
"""Plain data with no nulls. Collections are maps by id, and an order is a list of ids."""

Build = Callable[[State, Seat], View | None]


@dataclass(frozen=True)
class Section:
    name: str
    build: Build


def section(name: str) -> Callable[[Build], Section]:
    """Declares `view[name]`, which is left out while the function returns None."""
    return lambda build: Section(name, build)


def present(**fields: Any) -> View:
    """These fields, without those that are None, False or an empty string."""
    return {k: v for k, v in fields.items() if v is not None and v is not False and v != ""}


class Viewer:
    """Follows one seat's view from state to state, rebuilding only the sections that need it.

    A section is rebuilt when a part that it read is no longer the same object, so it may depend on
    parts alone, not on `seq` or `rolls`. An unchanged view or section is returned as the same
    object, and must never be changed by its reader.
    """

    def __init__(self, sections: Sequence[Section]) -> None:
        self._sections = sections
        self._state: State | None = None
        self._seat: Seat | None = None
        self._view: View = {}
        self._reads: dict[str, tuple[_Reads, _Reads]] = {}

    def see(self, state: State, seat: Seat) -> View:
        last, self._state = self._state, state
        if seat != self._seat:
            self._seat, self._reads = seat, {}
        elif last is not None and last.game is state.game and last.table is state.table:
            return self._view
        view = {}
        for each in self._sections:
            if (built := self._section(each, state, seat)) is not None:
                view[each.name] = built
        if view != self._view:
            self._view = view
        return self._view

    def _section(self, each: Section, state: State, seat: Seat) -> View | None:
        reads = self._reads.get(each.name)
        if reads and reads[0].hold_in(state.table) and reads[1].hold_in(state.game):
            return self._view.get(each.name)
        table, game = self._reads[each.name] = _Reads(state.table), _Reads(state.game)
        return each.build(replace(state, table=table, game=game), seat)


class _Reads:
    """Stands in for a half of the state, and remembers which parts were read from it."""

    __slots__ = ("_half", "_seen")

    def __init__(self, half: Mapping[str, Any]) -> None:
        self._half = half
        self._seen: dict[str, Any] = {}

    def get(self, name: str, empty: Any) -> Any:
        self._seen[name] = value = self._half.get(name)
        return empty if value is None else value

    def hold_in(self, half: Mapping[str, Any]) -> bool:
        return all(half.get(name) is value for name, value in self._seen.items())
