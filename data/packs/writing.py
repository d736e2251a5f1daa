"""What a GM has prepared, as the files of a pack that loads into another session."""

import re
from collections.abc import Iterator
from hashlib import blake2b
from io import StringIO
from typing import Any

import msgspec
from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import walk_tree

from tabletale.data.maps.reading import stem_for
from tabletale.data.packs.columns import EXTRA
from tabletale.domain.features.characters.monsters import monster_names
from tabletale.domain.features.draws.tables import TABLES, pack_entry
from tabletale.domain.features.gm.encounters import ENCOUNTERS, Group
from tabletale.domain.features.gm.handouts import HANDOUTS
from tabletale.domain.features.gm.notes import NOTES
from tabletale.domain.features.places.pack_entries import LISTS
from tabletale.domain.features.places.plan import PLAN
from tabletale.domain.features.places.things import AnyThing, Monsters, Person
from tabletale.domain.features.table.open_session import TITLE
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.domain.kernel.content import name_of
from tabletale.domain.kernel.names import folded, named
from tabletale.domain.kernel.state import State, without
from tabletale.domain.model.adoption import Adoption
from tabletale.domain.model.map import MAP_OF_PLACE, MAPS, PACK_MAPS, Map, map_in
from tabletale.domain.model.material import Cabinet
from tabletale.domain.model.money import spell_value
from tabletale.domain.model.packs import LAYERS, content_of
from tabletale.domain.model.pictures import (
    PACK_PICTURES,
    Picture,
    entry_picture,
    picture_of,
)
from tabletale.domain.model.place import PLACES, START, place_in

Plain = dict[str, Any]

_MOST_AS_YAML = 500
"""A file of more entries is JSON, which is many times quicker to write and to read."""


class Preparation:
    """The plan and the writing, with all that the session's packs and inventions have added."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._content = content_of(state)
        self._stems: dict[str, str] = {}
        """The name of each picture's file, by its digest."""
        planned = {each.place for each in PLAN.of(state).values()}
        is_prepared = START in {*planned, *PLACES.of(state), *MAP_OF_PLACE.of(state)} or picture_of(
            state, "place", START
        )
        self._places = dict.fromkeys([*([START] if is_prepared else []), *PLACES.of(state)])
        self._markdown: dict[str, str] = {}
        self._kinds = {**dict(self._additions()), **dict(self._records())}
        self._kinds.setdefault("materials", []).extend(self._discoveries())

    @property
    def pictures(self) -> dict[str, str]:
        """The digest of each picture, by its path in the pack."""
        return {f"pictures/{stem}.webp": digest for digest, stem in self._stems.items()}

    @property
    def maps(self) -> dict[str, Map]:
        """By path in the pack."""
        maps = {**PACK_MAPS.of(self._content), **MAPS.of(self._state)}
        return {f"maps/{stem_for(each.name)}.uvtt": each for each in maps.values()}

    def texts(self) -> Iterator[tuple[str, str]]:
        """Every other file, with its path."""
        title, ruleset = TITLE.of(self._state)[:60], self._state.ruleset
        manifest = {"name": title, "ruleset": ruleset, "replace": True, "loose_links": True}
        yield "pack.yml", _yaml(manifest | ({"standalone": True} if self._is_standalone else {}))
        for kind, entries in self._kinds.items():
            if len(entries) > _MOST_AS_YAML:
                yield f"{kind}.json", _json(entries)
            elif entries:
                yield f"{kind}.yml", "".join(map(_yaml, entries))
        yield from self._markdown.items()

    @property
    def _is_standalone(self) -> bool:
        return any(each.pack.standalone and not each.late for each in LAYERS.of(self._state)[1:])

    def _additions(self) -> Iterator[tuple[str, list[Any]]]:
        """Pack entries that differ from the starter's, and all of a kind that was set aside."""
        book = catalogue(self._state.ruleset)
        starter = LAYERS.of(self._state)[0].pack.content(book.name, book.kinds).entries
        adopted = (each.kind.name for each in book.declared(Adoption))
        own = {PACK_PICTURES.name, PACK_MAPS.name, *adopted}
        changed = [name for name, now in self._content.entries.items() if now != starter.get(name)]
        whole = {each for name in changed for each in book.kinds[name].displaces}
        for name, entries in self._content.entries.items():
            if name not in own:
                old = {} if name in whole or self._is_standalone else starter.get(name, {})
                yield (
                    name,
                    [
                        {id: self._entry(name, id, entry)}
                        for id, entry in entries.items()
                        if entry != old.get(id)
                        or self._own_picture(name, id)
                        or self._extras(name, id)
                    ],
                )

    def _discoveries(self) -> Iterator[Plain]:
        """Those that the plan has in a pile, a shop, a pocket or a site become plain materials."""
        planned = (
            detail for each in PLAN.of(self._state).values() for detail in each.thing.details()
        )
        words = f"-{folded(' '.join(planned))}-"
        for each in Cabinet(self._state).discoveries():
            if f"-{folded(each.name)}-" in words:
                value = spell_value(self._content, each.value)
                fields = {"description": each.description, "value": value, "use": each.use}
                yield {each.name: {**fields, "attributes": each.attributes}}

    def _own_picture(self, kind: str, id: str) -> Picture | None:
        return picture_of(self._state, "item", id) if kind in ("items", "materials") else None

    def _extras(self, kind: str, id: str) -> Plain:
        extras = self._content.extras.get(kind, {}).get(id)
        return {EXTRA: extras} if extras else {}

    def _extras_named(self, kind: str, name: str) -> Plain:
        """Those of the pack entry from which a place, person, encounter or handout was made."""
        if kind not in self._content.extras:
            return {}
        found = named(name, catalogue(self._state.ruleset).kinds[kind].names(self._content))
        return self._extras(kind, found[0]) if found else {}

    def _entry(self, kind: str, id: str, entry: object) -> Any:
        plain = msgspec.to_builtins(entry)
        if extras := self._extras(kind, id):
            plain |= extras
        picture = self._own_picture(kind, id) or entry_picture(self._content, kind, id)
        return plain | self._picture(name_of(id, entry), picture) if picture else plain

    def _picture(self, name: str, picture: Picture | None) -> Plain:
        if picture is None:
            return {}
        words = re.sub(r"[^a-z0-9]+", "-", folded(name))[:40].strip("-")
        stem = self._stems.setdefault(picture.digest, f"{words}-{picture.digest[:8]}".lstrip("-"))
        return {"picture": f"{stem}.webp"}

    def _records(self) -> Iterator[tuple[str, list[Any]]]:
        state = self._state
        things: dict[str, Plain] = {}
        people = []
        for id, planned in PLAN.of(state).items():
            thing = planned.thing
            if self._is_forgotten(planned.place):
                continue
            if isinstance(thing, Person):
                people.append(
                    self._record("person", id, _fields(thing) | self._home(planned.place))
                )
            else:
                lists = things.setdefault(planned.place, {field: [] for field in LISTS.values()})
                lists[LISTS[type(thing)]].append(self._thing(thing))
        places = {id: place_in(state, id) for id in self._places}
        yield (
            "places",
            [
                self._record("place", id, _fields(place) | self._map(id) | things.get(id, {}))
                for id, place in places.items()
            ],
        )
        yield "people", people
        yield (
            "encounters",
            [
                [
                    {
                        "name": each.name,
                        "monsters": [*map(str, each.groups)],
                        **self._home(each.place),
                        **self._extras_named("encounters", each.name),
                    }
                ]
                for each in ENCOUNTERS.of(state).values()
                if not self._is_forgotten(each.place)
            ],
        )
        yield (
            "handouts",
            [
                self._record("handout", id, {"name": each.name, "text": each.text})
                for id, each in HANDOUTS.of(state).items()
            ],
        )
        yield "tables", [[pack_entry(each)] for each in TABLES.of(state).values()]
        notes = (each.text for each in NOTES.of(state).values() if each.owner == "gm")
        yield (
            "gm_notes",
            [{_note_id(text): self._texts_apart({"text": text})} for text in dict.fromkeys(notes)],
        )

    def _record(self, noun: str, id: str, fields: Plain) -> list[Plain]:
        fields = {key: value for key, value in fields.items() if value != []}
        return [
            self._texts_apart(fields)
            | self._extras_named("people" if noun == "person" else f"{noun}s", fields["name"])
            | self._picture(fields["name"], picture_of(self._state, noun, id))
        ]

    def _texts_apart(self, fields: Plain) -> Plain:
        """A text that would be taken for the name of a Markdown file goes in one."""
        for key in fields.keys() & {"text", "notes", "description"}:
            if fields[key].lower().endswith((".md", ".markdown")) and "\n" not in fields[key]:
                path = f"text/{len(self._markdown) + 1}.md"
                self._markdown[path], fields[key] = fields[key], path
        return fields

    def _is_forgotten(self, place: str) -> bool:
        return place not in ("", START) and place not in self._places

    def _map(self, place: str) -> Plain:
        map = map_in(self._state, place)
        return {"map": map.name} if map else {}

    def _home(self, place: str) -> Plain:
        known = place in self._places
        return {"place": place_in(self._state, place).name} if known else {}

    def _thing(self, thing: AnyThing) -> Plain | str:
        """Monsters are a line, such as `2 goblin`, unless there is more to say of them."""
        if isinstance(thing, Monsters):
            name = monster_names(self._content).get(thing.monster)
            if (thing.name, thing.side, thing.at) == (name, "monsters", ()):
                return str(Group(thing.monster, thing.name, thing.count, thing.hidden))
        return _fields(thing)


def _note_id(text: str) -> str:
    """Two sessions' notes are then not taken for two forms of one."""
    return f"note-{blake2b(text.encode(), digest_size=4).hexdigest()}"


def _fields(record: object) -> Plain:
    return without(msgspec.to_builtins(record), "kind")


def _json(entries: list[Any]) -> str:
    """Each is a map or a list of one entry, as it would be a piece of a YAML file."""
    pieces = [msgspec.json.encode(each).decode() for each in entries]
    return "\n".join([pieces[0][0], ",\n".join(piece[1:-1] for piece in pieces), pieces[0][-1], ""])


def _yaml(value: Any) -> str:
    checkpoint()
    plain = msgspec.json.decode(msgspec.json.encode(value))  # With lists for tuples.
    walk_tree(plain)  # Text of several lines is then written as such.
    writer, text = YAML(), StringIO()
    writer.width = 2**20
    writer.dump(plain, text)
    return text.getvalue()
