"""The packs in a session, which are logged so that replay never reads a content file."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tabletale.domain.catalogue import catalogue
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import Choices
from tabletale.domain.kernel.content import Content, Kind, Layer, content_from
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.state import Part, State

LAYERS: Part[tuple[Layer, ...]] = Part("packs", "table", tuple[Layer, ...], ())


class PackLoaded(Event, tag="pack_loaded"):
    layer: Layer

    def evolve(self, state: State) -> State:
        return LAYERS.put(state, (*LAYERS.of(state), self.layer))


def content_of(state: State) -> Content:
    return _content(state.ruleset, LAYERS.of(state))


@lru_cache(maxsize=256)
def _content(ruleset: str, layers: tuple[Layer, ...]) -> Content:
    return content_from(ruleset, layers, catalogue(ruleset).kinds)


def entries_of(kind: Kind[Any], secret: bool = True) -> Choices:
    """Offers a kind's entries: to the GM alone, unless they are no `secret`."""

    def offer(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
        return kind.names(content_of(state)) if seat.is_gm or not secret else {}

    return Choices(offer)
