"""What a seat may see. Each concept declares a section, and builds it from an allow-list."""

from collections.abc import Callable, Sequence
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
        self._look = 0
        self._pieces: dict[str, Piece] = {}
        self._view: View = {}

    def see(self, state: State, seat: Seat) -> View:
        memory, pieces, stale = self.memory, self._pieces, self._sections
        memory.look_at(state)
        if seat == self._seat:
            if memory.look == self._look:
                return self._view
            changed = memory.changed_since(self._look)
            stale = [each for each in stale if pieces[each.name].reads & changed]
        # Nothing is kept until all is built, so a section that fails leaves the last view whole.
        built = {each.name: memory.build(each.build, (seat,)) for each in stale}
        self._seat, self._look = seat, memory.look
        pieces.update(built)
        if news := {k: p.value for k, p in built.items() if p.value != self._view.get(k)}:
            view = self._view | news
            self._view = {name: view[name] for name in pieces if view.get(name) is not None}
        return self._view
