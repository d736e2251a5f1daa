"""What a seat may see. Each concept declares a section, and builds it from an allow-list."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.memory import Memory, Piece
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
    object, and must never be changed by its reader. Viewers of one session can share a `memory`.
    """

    def __init__(self, sections: Sequence[Section], memory: Memory | None = None) -> None:
        self._sections = sections
        self.memory = memory or Memory()
        self._seat: Seat | None = None
        self._parts: dict[str, Any] = {}
        self._pieces: dict[str, Piece] = {}
        self._view: View = {}

    def see(self, state: State, seat: Seat) -> View:
        self.memory.look_at(state)
        parts, pieces = self.memory.parts, self._pieces
        stale = self._sections
        if seat == self._seat:
            if parts is self._parts:
                return self._view
            changed = _changed(self._parts, parts)
            stale = [s for s in stale if not pieces[s.name].reads.keys().isdisjoint(changed)]
        # Nothing is kept until all is built, so a section that fails leaves the last view whole.
        built = {each.name: self.memory.build(each.build, (seat,)) for each in stale}
        self._seat, self._parts = seat, parts
        pieces.update(built)
        if news := {k: p.value for k, p in built.items() if p.value != self._view.get(k)}:
            view = self._view | news
            self._view = {name: view[name] for name in pieces if view.get(name) is not None}
        return self._view


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> set[str]:
    return {name for name, value in new.items() if old.get(name) is not value} | (
        old.keys() - new.keys()
    )
