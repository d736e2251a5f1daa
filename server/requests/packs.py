"""The GM adds to a running session: a whole pack, or one entry in a line."""

from collections.abc import Mapping
from typing import Annotated, Any, get_origin

import msgspec
from msgspec import Meta

from tabletale.data.packs.draft import Draft
from tabletale.data.packs.files import source_in, source_of
from tabletale.data.packs.inventions import invent, inventable, keys_of
from tabletale.data.packs.layouts import entry_named
from tabletale.data.packs.limits import MAX_FILES
from tabletale.data.packs.loader import Loaded, parsed, read_draft
from tabletale.domain.features.crafting.ingredients import read_ingredients
from tabletale.domain.features.table.pack_additions import AddPack
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import GM_ONLY, Choices, Modifier, Name, Text, literals_in
from tabletale.domain.kernel.content import Kind
from tabletale.domain.kernel.names import find, proper
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State, without
from tabletale.domain.model.attributes import labels
from tabletale.domain.model.material import Cabinet, sum_of
from tabletale.domain.model.material_kind import MATERIALS
from tabletale.domain.model.packs import content_of
from tabletale.server.requests.base import Files, Prepared, ServerCommand, UploadCommand

_WARNINGS = 10


def _warnings(loaded: Loaded) -> tuple[str, ...]:
    told, more = loaded.warnings[:_WARNINGS], len(loaded.warnings) - _WARNINGS
    return (*map(str, told), *[f"{more} more, which 'tabletale check' lists."] * (more > 0))


class LoadPack(UploadCommand, tag="load_pack"):
    """Add a pack to this session. In the terminal, name its folder or zip: `load packs/marsh`.

    It adds entries, or changes the fields that it gives. Characters and items that exist keep
    their numbers. A program sends `files`, or else a zip as an `upload`. If it would replace a
    place, person, handout, table, encounter or map of yours, it needs `confirm`.
    """

    lines = ("load <name>",)
    by = GM_ONLY

    name: Name
    files: Annotated[dict[Name, bytes], Meta(max_length=MAX_FILES)] = {}
    confirm: bool = False

    def check(self, state: State, seat: Seat) -> None:
        if not self.files and not self.upload:
            raise Refusal(
                "no_pack",
                "A pack's files must come with it. Choose them on the page, or type this line in "
                "'tabletale play', which reads the folder.",
            )
        if self.files and self.upload:
            raise Refusal("bad_field", "Send a pack as files or as an upload, and not both.")

    def read(self, files: Files, state: State, seat: Seat) -> Prepared:
        upload = files.upload
        source = source_in(upload.file, self.name) if upload else source_of(self.files, self.name)
        return Prepared(_LayPack(parsed(source, state.ruleset), self.confirm))


class _LayPack(ServerCommand):
    """Checks a parsed pack against the session as it is by then."""

    by = GM_ONLY

    draft: Draft
    confirm: bool

    def prepare(self, state: State) -> Prepared:
        loaded = read_draft(self.draft, content_of(state), late=True)
        add = AddPack(pack=loaded.pack, warnings=_warnings(loaded), confirm=self.confirm)
        return Prepared(add, loaded.attachments)


def _nouns(state: State, seat: Seat | None = None, given: Any = None) -> Mapping[str, str]:
    return {name: kind.noun for name, kind in inventable(state.ruleset).items()}


def _kind_named(state: State, what: str) -> Kind[Any]:
    return inventable(state.ruleset)[find(what, _nouns(state), "thing to invent")]


def _keys(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    kind = _kind_named(state, given.get("what", ""))
    keys = {key: key.replace("_", " ").capitalize() for key in keys_of(kind, state.ruleset)}
    if kind is not MATERIALS:
        return keys
    return without(keys, "attributes") | {"from": "From"} | labels(content_of(state))


def _listed_values(state: State, seat: Seat, given: Mapping[str, Any]) -> dict[str, list[str]]:
    """Such as an item's `kind`."""
    entry = _kind_named(state, given.get("what", "")).entry
    is_record = isinstance(entry, type) and issubclass(entry, msgspec.Struct)
    fields = msgspec.structs.fields(entry) if is_record else ()
    single = (each for each in fields if get_origin(each.type) not in (dict, tuple, list))
    return {each.name: [str(value) for value in literals_in(each.type)] for each in single}


class Invent(ServerCommand, tag="invent"):
    """Make up a monster, item, spell or material: `invent spell Frost Lance cost=5 damage=3d6`.

    The fields are those of a pack's entry. A material can be the sum of others:
    `invent material Mud from=dirt,stone heal=1d4`. Under a name that exists, only the fields
    given change, unless you add `replace`.
    """

    lines = ("invent <what> <name> [fields=]",)
    by = GM_ONLY

    what: Annotated[Name, Choices(_nouns)]
    name: Name
    fields: Annotated[dict[Name, Modifier | Text], Choices(_keys, _listed_values)] = {}
    replace: bool = False

    def prepare(self, state: State) -> AddPack:
        kind = _kind_named(state, self.what)
        fields = {key: str(value) for key, value in self.fields.items()}
        name = proper(self.name, kind.noun)
        if kind is MATERIALS and (ingredients := fields.pop("from", "")):
            fields = _summed(state, name, ingredients) | fields
        if self.replace:
            fields["replace"] = "yes"
        loaded = invent(kind, name, fields, content_of(state))
        return AddPack(pack=loaded.pack, warnings=_warnings(loaded), invented=True)


def _summed(state: State, name: str, ingredients: str) -> dict[str, str]:
    """The sum is all of its attributes, so any others that it had become 0."""
    cabinet = Cabinet(state)
    units = read_ingredients([ingredients], cabinet.names(), "material")
    old = entry_named(MATERIALS.of(content_of(state)), name)
    attributes = dict.fromkeys(old.attributes if old else (), 0)
    attributes |= sum_of(content_of(state), cabinet, units)
    return {"attributes": "; ".join(f"{id}: {value}" for id, value in attributes.items())}
