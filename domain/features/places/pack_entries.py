"""Places, people and encounters as a pack holds them, and how they become the GM's own."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta

from tabletale.domain.features.characters.monsters import monster_names
from tabletale.domain.features.gm.encounters import (
    ENCOUNTER_BIN,
    ENCOUNTERS,
    Encounter,
    read_group,
    require_size,
)
from tabletale.domain.features.places.plan import (
    PLAN,
    PLAN_BIN,
    PlanChanged,
    Planned,
    rehearse,
)
from tabletale.domain.features.places.things import (
    AnyThing,
    GatheringSite,
    Hindrance,
    Monsters,
    Path,
    Person,
    Pile,
    Shop,
    Trap,
    Troubles,
)
from tabletale.domain.features.places.writing import PLACE_BIN, PlacesWritten
from tabletale.domain.kernel.audience import GM
from tabletale.domain.kernel.command import LongText, Name
from tabletale.domain.kernel.content import Content, Fault, Kind, name_of
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find_in_full, folded, key_of
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State, without
from tabletale.domain.model.adoption import adopts
from tabletale.domain.model.map import MAP_OF_PLACE, MAPS, MAX_SQUARES, PACK_MAPS, MapUsed
from tabletale.domain.model.packs import content_of, state_holding
from tabletale.domain.model.pictures import adopt_pictures, picture_faults
from tabletale.domain.model.place import PLACES, START, Place, place_in
from tabletale.domain.model.sections import notes_apart


class PlaceEntry(Record):
    name: Name = ""
    text: LongText = ""
    notes: LongText = ""
    picture: Name = ""
    map: Name = ""
    monsters: tuple[Name | Monsters, ...] = ()
    people: tuple[Name, ...] = ()
    encounters: tuple[Name, ...] = ()
    shops: tuple[Shop, ...] = ()
    piles: tuple[Pile, ...] = ()
    obstacles: tuple[Hindrance, ...] = ()
    traps: tuple[Trap, ...] = ()
    sites: tuple[GatheringSite, ...] = ()


class PersonEntry(Person, kw_only=True, tag="person_entry"):
    place: Name = ""
    picture: Name = ""

    @property
    def person(self) -> Person:
        fields = {name: getattr(self, name) for name in Person.__struct_fields__}
        return Person(**fields).with_notes_apart()


class EncounterEntry(Record, kw_only=True):
    name: Name = ""
    monsters: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=20)]
    place: Name = ""


LISTS: dict[type[AnyThing], str] = {
    Monsters: "monsters",
    Shop: "shops",
    Pile: "piles",
    Hindrance: "obstacles",
    Trap: "traps",
    GatheringSite: "sites",
}
"""The field of a place that holds each kind of thing."""


def _things(
    content: Content, entry: PlaceEntry, troubles: Troubles
) -> Iterator[tuple[Path, AnyThing]]:
    for field in LISTS.values():
        for index, thing in enumerate(getattr(entry, field)):
            with troubles.at(field, index):
                yield (field, index), _monsters(content, thing) if field == "monsters" else thing


def _monsters(content: Content, given: str | Monsters) -> Monsters:
    if isinstance(given, str):
        placed = re.fullmatch(r"(.+) at ([0-9]{1,3}) ?, ?([0-9]{1,3})", given.strip())
        group = read_group(content, placed[1] if placed else given, find_in_full)
        if placed and max(int(placed[2]), int(placed[3])) >= MAX_SQUARES:
            raise Refusal("off_the_map", f"No map has a square {placed[2]},{placed[3]}.")
        require_size([group])
        return Monsters(
            monster=group.monster,
            name=group.name,
            count=group.count,
            hidden=group.lurks,
            at=((int(placed[2]), int(placed[3])),) if placed else (),
        )
    names = monster_names(content)
    ref = find_in_full(given.monster, names, "monster")
    return replace(given, monster=ref, name=given.name or names[ref])


def _as_faults(id: str, troubles: Troubles) -> Iterator[Fault]:
    return (Fault(id, refusal.message, path) for path, refusal in troubles)


def _id_in(kind: Kind[Any], content: Content, typed: str) -> str:
    if key_of(typed) in kind.of(content):
        return key_of(typed)
    return find_in_full(typed, kind.names(content), kind.noun)


def _homes(content: Content, kind: Kind[Any]) -> tuple[dict[str, str], list[Fault]]:
    """The place that lists each of this kind's entries, and what is wrong with those lists."""
    homes: dict[str, str] = {}
    faults: list[Fault] = []
    for place, entry in PACK_PLACES.of(content).items():
        troubles = Troubles()
        for index, typed in enumerate(getattr(entry, kind.name)):
            with troubles.at(kind.name, index):
                id = _id_in(kind, content, typed)
                own = kind.of(content)[id].place
                other = homes.setdefault(id, _id_in(PACK_PLACES, content, own) if own else place)
                if other != place:
                    there = PACK_PLACES.names(content)[other]
                    raise Refusal("bad_pack", f"{typed} is also in {there}. Choose one place.")
        faults += _as_faults(place, troubles)
    return homes, faults


def _namesakes(kind: Kind[Any], content: Content) -> Iterator[Fault]:
    first: dict[str, str] = {}
    for id, name in kind.names(content).items():
        if first.setdefault(folded(name), id) != id:
            yield Fault(id, f"Another {kind.noun} is called {name}. Rename one.", ("name",))


def _map_of(content: Content, entry: PlaceEntry) -> str:
    """The id of what its `map` names: `tomb`, `Tomb.dd2vtt` or `maps/tomb.dd2vtt`."""
    if key_of(entry.map) in PACK_MAPS.of(content):  # A map's own name may have a slash.
        return key_of(entry.map)
    name = entry.map.replace("\\", "/").rpartition("/")[2]
    stem = key_of(name.rpartition(".")[0])
    if key_of(name) not in PACK_MAPS.of(content) and stem in PACK_MAPS.of(content):
        return stem
    return name and _id_in(PACK_MAPS, content, name)


def _require_on_the_map(content: Content, entry: PlaceEntry, thing: AnyThing) -> None:
    """A place with no map keeps its squares for one that the GM gives it later."""
    map = None
    with suppress(Refusal):  # That is a fault of its own.
        map = PACK_MAPS.of(content).get(_map_of(content, entry))
    for square in thing.squares:
        if map:
            map.require_holds(square)


def _place_faults(content: Content) -> Iterator[Fault]:
    state = state_holding(content)
    for id, entry in PACK_PLACES.of(content).items():
        troubles = Troubles()
        for path, thing in list(_things(content, entry, troubles)):
            troubles += (((*path, *within), why) for within, why in rehearse(state, thing))
            with troubles.at(*path):
                _require_on_the_map(content, entry, thing)
        with troubles.at("map"):
            _map_of(content, entry)
        yield from _as_faults(id, troubles)
        yield from picture_faults(content, id, entry.picture)
    for kind in PACK_PEOPLE, PACK_ENCOUNTERS:
        yield from _homes(content, kind)[1]
    yield from _namesakes(PACK_PLACES, content)


def _people_faults(content: Content) -> Iterator[Fault]:
    state = state_holding(content)
    for id, entry in PACK_PEOPLE.of(content).items():
        troubles = rehearse(state, entry.person)
        if entry.place:
            with troubles.at("place"):
                _id_in(PACK_PLACES, content, entry.place)
        yield from _as_faults(id, troubles)
        yield from picture_faults(content, id, entry.picture)
    yield from _namesakes(PACK_PEOPLE, content)


def _encounter_faults(content: Content) -> Iterator[Fault]:
    for id, entry in PACK_ENCOUNTERS.of(content).items():
        troubles, groups = Troubles(), []
        for index, typed in enumerate(entry.monsters):
            with troubles.at("monsters", index):
                groups.append(read_group(content, typed, find_in_full))
        with troubles.at("monsters"):
            require_size(groups)
        if entry.place:
            with troubles.at("place"):
                _id_in(PACK_PLACES, content, entry.place)
        yield from _as_faults(id, troubles)
    yield from _namesakes(PACK_ENCOUNTERS, content)


PACK_PLACES = Kind("places", "place", PlaceEntry, faults=_place_faults)
PACK_PEOPLE = Kind("people", "person", PersonEntry, faults=_people_faults)
PACK_ENCOUNTERS = Kind("encounters", "encounter", EncounterEntry, faults=_encounter_faults)


def _place_ids(state: State, content: Content) -> dict[str, str]:
    """The session's id for each of the packs' places, unless the GM has forgotten or renamed it."""
    ids = {key_of(place.name): id for id, place in PLACES.of(state).items()}
    names = PACK_PLACES.names(content)
    return {id: ids.get(key_of(name), "") for id, name in names.items()}


def _places_for(state: State, content: Content, kind: Kind[Any]) -> dict[str, str]:
    """The session's id of the place where each of this kind's entries is, if it is in one."""
    ids = _place_ids(state, content)
    own = {
        id: _id_in(PACK_PLACES, content, e.place) for id, e in kind.of(content).items() if e.place
    }
    return {id: ids[home] for id, home in (_homes(content, kind)[0] | own).items()}


def _written(entries: Mapping[str, PlaceEntry]) -> Iterator[Place]:
    return (
        Place(name_of(key, each), *notes_apart(each.text, each.notes))
        for key, each in entries.items()
    )


def _plans(
    content: Content, entries: Mapping[str, PlaceEntry], ids: Mapping[str, str]
) -> Iterator[Planned]:
    for key in filter(ids.__contains__, entries):
        for _, thing in _things(content, entries[key], Troubles()):
            yield Planned(thing, ids[key], packed=True)


@adopts(PACK_PLACES, order=2)
def _adopt_places(now: Decision, entries: Mapping[str, PlaceEntry], before: Content) -> None:
    start = place_in(now.state, START)
    earlier = {key: each for key, each in PACK_PLACES.of(before).items() if key in entries}
    if key_of(start.name) in entries and START not in PLACES.of(now.state):
        # It is nobody's work, so its namesake takes its place without a word.
        [described] = _written({key_of(start.name): entries[key_of(start.name)]})
        now.emit(PlacesWritten({START: described}), to=GM)
    adopted = PLACE_BIN.adopt(now, _written(entries), _written(earlier))
    ids = {key: id for key, (id, _) in zip(entries, adopted, strict=True) if id}
    places = without(dict(adopted), "")
    now.emit(PlacesWritten(places), to=GM)
    pictures = {id: entries[key].picture for key, id in ids.items()}
    adopt_pictures(now, "place", pictures)
    for key, id in ids.items():
        map = _map_of(content_of(now.state), entries[key])
        is_news = key not in earlier or map != _map_of(before, earlier[key])
        if map in MAPS.of(now.state) and (is_news or id not in MAP_OF_PLACE.of(now.state)):
            now.emit(MapUsed(id, map), to=GM)
    things = _plans(content_of(now.state), entries, ids), _plans(before, earlier, ids)
    planned = without(dict(PLAN_BIN.adopt(now, *things)), "")
    dropped = tuple(
        id
        for id, each in PLAN.of(now.state).items()
        if each.packed and each.place in places and id not in planned
        if not isinstance(each.thing, Person)
    )
    for id in dropped:
        PLAN_BIN.save(now, id)
    now.emit(PlanChanged(planned, dropped), to=GM)


class EncountersAdopted(Event, tag="encounters_adopted"):
    encounters: dict[str, Encounter]

    def evolve(self, state: State) -> State:
        return ENCOUNTERS.set_all(state, self.encounters)


@adopts(PACK_PEOPLE, order=3, also=lambda content: _homes(content, PACK_PEOPLE)[0])
def _adopt_people(now: Decision, entries: Mapping[str, PersonEntry], before: Content) -> None:
    def planned(content: Content) -> Iterator[Planned]:
        places, people = _places_for(now.state, content, PACK_PEOPLE), PACK_PEOPLE.of(content)
        for key in filter(people.__contains__, entries):
            yield Planned(people[key].person, places.get(key, ""), packed=True)

    adopted = PLAN_BIN.adopt(now, planned(content_of(now.state)), planned(before))
    now.emit(PlanChanged(without(dict(adopted), "")), to=GM)
    pairs = zip(adopted, entries.values(), strict=True)
    adopt_pictures(now, "person", {id: each.picture for (id, _), each in pairs if id})


@adopts(PACK_ENCOUNTERS, order=4, also=lambda content: _homes(content, PACK_ENCOUNTERS)[0])
def _adopt_encounters(
    now: Decision, entries: Mapping[str, EncounterEntry], before: Content
) -> None:
    content = content_of(now.state)
    places = _places_for(now.state, content, PACK_ENCOUNTERS)
    encounters = (
        Encounter(
            name_of(id, each),
            tuple(read_group(content, typed, find_in_full) for typed in each.monsters),
            places.get(id, ""),
        )
        for id, each in entries.items()
    )
    now.emit(EncountersAdopted(dict(ENCOUNTER_BIN.adopt(now, encounters))), to=GM)
