"""What a seat may see. Each feature declares its sections, and builds them from an allow-list."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from tabletale.domain.kernel.audience import HOST, SPECTATOR, Seat
from tabletale.domain.kernel.derived import Derived, DerivedRows, Input, Memo, Reads
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.state import Part, State

View = dict[str, Any]
"""Plain data with no nulls. Collections are maps by id, and an order is a list of ids."""

WATCHERS: Part[tuple[Seat, ...]] = Part("watchers", "table", tuple[Seat, ...], ())
"""The seats that a `ViewCache` builds for. It is in no stored state."""


class Shown(Record):
    """One value, as each audience sees it. None is left out of the view."""

    public: Any = None
    gm: Any = None
    players: Mapping[str, Any] = {}
    """By seat, for the players who see something other than `public`."""

    def to(self, seat: Seat) -> Any:
        return self.gm if seat.role == "gm" else self.players.get(seat.id, self.public)


class Personal(dict[str, Any]):
    """A value for each of the `WATCHERS`, by its id."""

    def to(self, seat: Seat) -> Any:
        return self.get(seat.id)


def personal(state: State, build: Callable[[Seat], Any]) -> Personal:
    return Personal({seat.id: build(seat) for seat in WATCHERS.of(state)})


@dataclass(frozen=True)
class Section:
    """`name` is its place in the view, with dots between the keys: `crafting.benches`."""

    name: str
    value: Derived[Any]


def section(
    name: str, *reads: Reads, per: Literal["table", "role", "seat"] = "table"
) -> Callable[[Callable[[State, Seat], Any]], Section]:
    """Declares a section, which is left out while the function returns None. It is built once for
    the table; or once for the GMs and once for the rest; or for each seat."""

    def declare(build: Callable[[State, Seat], Any]) -> Section:
        def show(state: State) -> Shown | Personal:
            if per == "seat":
                return personal(state, lambda seat: build(state, seat))
            public = build(state, SPECTATOR)
            gm = build(state, HOST) if per == "role" else public
            return Shown(public, public if gm == public else gm)

        inputs = (*reads, WATCHERS) if per == "seat" else reads
        return Section(name, Derived(f"view.{name}", show, inputs))

    return declare


def rows(
    name: str, source: Input, *reads: Reads
) -> Callable[[Callable[[State, Any, Memo], Shown | Personal | None]], Section]:
    """Declares a section that is a map, with a row for each record in `source`."""
    return lambda build: Section(name, DerivedRows(f"view.{name}", source, build, reads))


def present(**fields: Any) -> View:
    """These fields, without those that are None, False or an empty string."""
    return {k: v for k, v in fields.items() if v is not None and v is not False and v != ""}
