"""One entry from a typed line. It is read and checked as a row of a pack's sheet would be."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from tabletale.data.packs.draft import Draft
from tabletale.data.packs.faults import BadPack, Fault, in_order
from tabletale.data.packs.loading import Loaded, lay
from tabletale.data.packs.tree import Map, Node, Scalar, fold
from tabletale.domain.catalogue import catalogue
from tabletale.domain.characters.effects import effects_of
from tabletale.domain.kernel.content import Content, Kind
from tabletale.domain.kernel.refusal import Refusal

_EFFECT_FIELDS = ("effects", "use")


def inventable(ruleset: str) -> dict[str, Kind[Any]]:
    """The kinds whose entries have names and stand by themselves."""
    kinds = catalogue(ruleset).kinds.items()
    return {name: kind for name, kind in kinds if "name" in _fields(kind) and not kind.displaces}


def keys_of(kind: Kind[Any], ruleset: str) -> list[str]:
    """What an invention of this kind may be given, besides its name."""
    own = [field for field in _fields(kind) if field not in ("name", *_EFFECT_FIELDS)]
    has_effects = any(field in _EFFECT_FIELDS for field in _fields(kind))
    return list(dict.fromkeys([*own, *(effects_of(ruleset) if has_effects else ())]))


def invent(kind: Kind[Any], name: str, fields: Mapping[str, str], base: Content) -> Loaded:
    """An effect may stand for the field that holds it: `heal=1d6` is `use="heal 1d6"`."""
    own = {fold(field) for field in _fields(kind)}
    holder = next((field for field in _EFFECT_FIELDS if field in own), None)
    effects = {fold(effect) for effect in effects_of(base.ruleset)} - own if holder else set()
    pairs = [(_cell("name"), _cell(name)), *_pairs(fields, lambda key: key not in effects)]
    if holder and (loose := _pairs(fields, effects.__contains__)):
        pairs.append((_cell(holder), Map(0, tuple(loose))))
    draft = Draft({}, name)
    draft.add(kind, Map(0, ((_cell(kind.name), Map(0, ((_cell(name), Map(0, tuple(pairs))),))),)))
    try:
        (pack,), content = lay([draft], base.ruleset, base, late=True)
    except BadPack as bad:
        raise Refusal("bad_entry", " ".join(_plain(fault, name) for fault in bad.errors)) from None
    return Loaded(pack, content, in_order(draft.warnings))


def _fields(kind: Kind[Any]) -> tuple[str, ...]:
    is_record = isinstance(kind.entry, type) and issubclass(kind.entry, Struct)
    return kind.entry.__struct_fields__ if is_record else ()


def _cell(text: str) -> Scalar:
    return Scalar(0, text, separator=",")


def _pairs(fields: Mapping[str, str], wanted: Callable[[str], bool]) -> list[tuple[Scalar, Node]]:
    return [(_cell(key), _cell(text)) for key, text in fields.items() if wanted(fold(key))]


def _plain(fault: Fault, name: str) -> str:
    field = fault.path.removeprefix(name).removeprefix(".")
    return f"{field}: {fault.message}" if field else fault.message
