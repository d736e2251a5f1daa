"""Materials as a pack describes them."""

import re
from collections.abc import Iterator

from tabletale.domain.kernel.command import Amount, DiceText, Name, Text
from tabletale.domain.kernel.content import Content, Fault, Kind, name_of
from tabletale.domain.kernel.names import key_of
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.attributes import (
    ATTRIBUTES,
    Signature,
    signature,
)
from tabletale.domain.model.effects import Effects, effect_faults
from tabletale.domain.model.money import read_value


class MaterialEntry(Record, kw_only=True):
    name: Name = ""
    description: Text = ""
    value: Name = "0"
    use: Effects | DiceText = ""
    """A map, or as one cell of a sheet, `heal 1d10; cure all`."""
    attributes: dict[Name, Amount] = {}

    @property
    def effects(self) -> Effects:
        return read_effects(self.use) if isinstance(self.use, str) else self.use


def read_effects(text: str) -> Effects:
    written = re.findall(r"([^\s:=;,]+)[\s:=]*([^;,]*)", text)
    return {key_of(name): argument.strip() for name, argument in written}


def _faults(content: Content) -> Iterator[Fault]:
    names: dict[str, str] = {}
    sums: dict[Signature, str] = {}
    for id, entry in MATERIALS.of(content).items():
        name = name_of(id, entry)
        if (first := names.setdefault(key_of(name), id)) != id:
            yield Fault(id, f"The material {first} is called {name} too. Rename one.", ("name",))
        if (first := sums.setdefault(signature(entry.attributes), id)) != id:
            twin = name_of(first, MATERIALS.of(content)[first])
            yield Fault(id, f"{name} has the same attributes as {twin}. Change one of them.")
        for attribute in entry.attributes:
            if attribute not in ATTRIBUTES.of(content):
                lack = ATTRIBUTES.lacks(content, attribute)
                yield Fault(id, f"{lack} A pack lists its own in attributes.yml.", (attribute,))
        try:
            read_value(content, entry.value)
        except Refusal as refusal:
            yield Fault(id, refusal.message, ("value",))
        yield from effect_faults(content, id, entry.effects, ("use",))


MATERIALS = Kind("materials", "material", MaterialEntry, faults=_faults, columns="attributes")
