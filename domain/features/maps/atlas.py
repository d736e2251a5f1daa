"""The session's maps: keeping them, and giving one to a place."""

from collections.abc import Mapping
from typing import Annotated, Any

from tabletale.domain.features.maps.upkeep import refit
from tabletale.domain.features.table.kept_records import Overwritten
from tabletale.domain.kernel.audience import EVERYONE, GM, Seat
from tabletale.domain.kernel.command import GM_ONLY, HOST_ONLY, Choices, Command, Name, Query
from tabletale.domain.kernel.content import Content, name_of
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, key_of, listed, proper
from tabletale.domain.kernel.offers import while_any
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.adoption import adopts
from tabletale.domain.model.map import MAP_OF_PLACE, MAPS, PACK_MAPS, Map, MapUsed, Side, add_map
from tabletale.domain.model.packs import content_of
from tabletale.domain.model.place import HERE, PlaceName, all_places, find_place, place_in


def _names(state: State, seat: Seat, given: object = None) -> dict[str, str]:
    return {id: each.name for id, each in MAPS.of(state).items() if seat.is_gm}


MapName = Annotated[Name, Choices(_names)]


def find_map(state: State, seat: Seat, typed: str) -> str:
    if not MAPS.of(state):
        ways = "Add one in the browser, or in a pack's maps folder, or: /blank map NAME 30 by 20"
        raise Refusal("not_found", f"There are no maps yet. {ways}")
    return find(typed, _names(state, seat), "map")


def place_meant(state: State, seat: Seat, typed: str) -> str:
    return find_place(state, seat, typed) if typed else HERE.of(state)


class MapLaidOut(Event, tag="map_laid_out"):
    """With no `name`, the map is put away. `place` is given if the party is not there."""

    name: str = ""
    place: str = ""

    card_tone = "place"

    def tell(self) -> str:
        if self.place:
            return f"{self.place} has {f'the map {self.name}' if self.name else 'no map now'}."
        return f"The GM lays out a map: {self.name}." if self.name else "The GM puts the map away."


class MapKept(Event, tag="map_kept"):
    name: str

    def tell(self) -> str:
        return f"The map {self.name} is ready. Use it with: /map {self.name}"


class MapForgotten(Event, tag="map_forgotten"):
    id: str
    name: str

    def evolve(self, state: State) -> State:
        return MAPS.remove(state, self.id)

    def tell(self) -> str:
        return f"The map {self.name} is removed."


def _use(now: Decision, place: str, id: str) -> None:
    name = MAPS.of(now.state)[id].name if id else ""
    elsewhere = place_in(now.state, place).name if place != HERE.of(now.state) else ""
    now.emit(MapLaidOut(name, elsewhere), to=GM if elsewhere else EVERYONE)
    now.emit(MapUsed(place, id), to=GM)


class PutMap(Command, tag="put_map"):
    """Keep a map that the server has read, in place of any with its name. With a `place`, which
    is empty for the party's own, it is used there."""

    by = HOST_ONLY
    on_behalf_of = GM_ONLY
    sent_as = ("set_map", "line_up")

    map: Map
    place: PlaceName | None = None

    def decide(self, now: Decision) -> None:
        place = None if self.place is None else place_meant(now.state, now.seat, self.place)
        map = replace(self.map, name=proper(self.map.name, "map"))
        id = add_map(now, map)
        if place is None:
            now.emit(MapKept(map.name), to=GM)
        else:
            _use(now, place, id)


class BlankMap(Command, tag="blank_map"):
    """Give this place a blank grid to sketch on: `blank map Cellar 30 by 20`."""

    lines = ("blank map <name> <width> by <height>",)
    by = GM_ONLY

    name: Name
    width: Side
    height: Side
    place: PlaceName = ""

    def decide(self, now: Decision) -> None:
        if key_of(self.name) in MAPS.of(now.state):
            message = f"There is already a map called {self.name}. Use it with: /map {self.name}"
            raise Refusal("name_taken", message)
        PutMap(Map(self.name, self.width, self.height), self.place).decide(now)


class UseMap(Command, tag="map"):
    """Give this place a map: `map tomb`, or `map tomb in Crypt`. `maps` lists them.

    Players get only what the party sees of it, so `put` the party on it next.
    """

    lines = ("map <name>",)
    by = GM_ONLY
    offered = while_any(MAPS)

    name: MapName
    place: PlaceName = ""

    def decide(self, now: Decision) -> None:
        id = find_map(now.state, now.seat, self.name)
        place = place_meant(now.state, now.seat, self.place)
        if MAP_OF_PLACE.of(now.state).get(place) == id:
            raise Refusal("already_so", f"{MAPS.of(now.state)[id].name} is already in use there.")
        _use(now, place, id)


class NoMap(Command, tag="no_map"):
    """Play this place without its map. All that was on the map is there if you use it again."""

    lines = ("no map",)
    by = GM_ONLY
    offered = while_any(MAP_OF_PLACE)

    place: PlaceName = ""

    def decide(self, now: Decision) -> None:
        place = place_meant(now.state, now.seat, self.place)
        if place not in MAP_OF_PLACE.of(now.state):
            raise Refusal("already_so", f"{place_in(now.state, place).name} has no map.")
        _use(now, place, "")


def _places_with(state: State, map: str) -> list[str]:
    """Their names."""
    places, used = all_places.of(state), MAP_OF_PLACE.of(state)
    return [places[id].name for id in used if used[id] == map and id in places]


class ForgetMap(Command, tag="forget_map"):
    """Remove for good a map that no place uses, with the walls that you drew on it."""

    lines = ("forget map <name>",)
    by = GM_ONLY
    offered = while_any(MAPS)

    name: MapName

    def decide(self, now: Decision) -> None:
        id = find_map(now.state, now.seat, self.name)
        name = MAPS.of(now.state)[id].name
        if places := _places_with(now.state, id):
            message = f"{name} is the map of {listed(places)}. First: /no map in {places[0]}"
            raise Refusal("in_use", message)
        for place in [place for place, map in MAP_OF_PLACE.of(now.state).items() if map == id]:
            now.emit(MapUsed(place), to=GM)
        now.emit(MapForgotten(id, name), to=GM)


class Maps(Query, tag="maps"):
    """List the maps, and the places that use them."""

    lines = ("maps",)
    by = GM_ONLY

    def answer(self, state: State, seat: Seat) -> dict[str, Any]:
        found, lines = {}, []
        for id, map in MAPS.of(state).items():
            places = _places_with(state, id)
            found[id] = {"name": map.name, "width": map.width, "height": map.height}
            found[id]["places"] = places
            where = f", in {listed(places)}" if places else ""
            lines.append(f"{map.name}: {map.width} by {map.height} squares{where}")
        none = "There are none. Start one with: /blank map NAME 30 by 20"
        return {"maps": found, "text": "\n".join(lines) or none}


class MapsAdopted(Event, tag="maps_adopted"):
    """These maps of the packs are now the GM's own. The log has them already."""

    ids: tuple[str, ...]

    def evolve(self, state: State) -> State:
        packed, seq = PACK_MAPS.of(content_of(state)), state.seq + 1
        maps = {
            id: replace(packed[id], name=name_of(id, packed[id]), added=seq, revision=seq)
            for id in self.ids
        }
        return MAPS.set_all(state, maps)


@adopts(PACK_MAPS, order=0)
def _adopt_maps(now: Decision, entries: Mapping[str, Map], before: Content) -> None:
    lost: dict[bool, list[str]] = {False: [], True: []}
    for id, map in MAPS.of(now.state).items():
        if id in entries:
            is_as_packed = id in PACK_MAPS.of(before) and map.revision == map.added
            lost[is_as_packed].append(map.name)
    if any(lost.values()):
        now.emit(Overwritten("map", tuple(lost[False]), tuple(lost[True])), to=GM)
    now.emit(MapsAdopted(tuple(entries)), to=GM)
    refit(now)
