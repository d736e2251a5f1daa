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

    A section may depend on parts alone, not on `seq` or `rolls`. An unchanged view or section is
    returned as the same object, and must never be changed by its reader. Viewers of one session
    can share a `memory`.
    """

    def __init__(self, sections: Sequence[Section], memory: Memory | None = None) -> None:
        self._sections = sections
        self.memory = memory or Memory()
        self._seat: Seat | None = None
        self._look = 0
        self._pieces: dict[str, Piece] = {}
        self._lively: dict[str, Piece] = {}
        """Those that have ever been in doubt. Most sections seldom are."""
        self._others_read = 0
        self._view: View | None = None

    def see(self, state: State, seat: Seat) -> View:
        self.news(state, seat)
        if self._view is None:
            pieces = self._pieces.items()
            self._view = {name: piece.value for name, piece in pieces if piece.value is not None}
        return self._view

    def news(self, state: State, seat: Seat) -> dict[str, View | None]:
        """The sections that may differ from those that it saw last. None means left out."""
        memory, news = self.memory, {}
        memory.look_at(state)
        if seat is not self._seat and seat != self._seat:
            self._pieces = {s.name: memory.build(Piece(s.build, (seat,))) for s in self._sections}
            self._lively, self._others_read = {}, -1
            news = {name: piece.value for name, piece in self._pieces.items()}
        else:
            since = self._look
            changed = memory.changed_since(since)
            if changed & self._others_read:
                self._liven(changed)
            for name, piece in self._lively.items():
                if piece.reads & changed:
                    memory.refresh(piece)
                    if piece.made > since:
                        news[name] = piece.value
        self._seat, self._look = seat, memory.look
        if news:
            self._view = None
        return news

    def _liven(self, changed: int) -> None:
        self._others_read = 0
        for name, piece in self._pieces.items():
            if piece.reads & changed:
                self._lively[name] = piece
            elif name not in self._lively:
                self._others_read |= piece.reads
