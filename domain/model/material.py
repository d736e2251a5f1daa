"""The materials of a session: those of its packs, and those that its characters discovered."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

from tabletale.domain.kernel.audience import Seat, Who
from tabletale.domain.kernel.command import Choices, Name
from tabletale.domain.kernel.content import Content, name_of, per_content
from tabletale.domain.kernel.derived import Reads
from tabletale.domain.kernel.names import find, key_of
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.state import Register, State
from tabletale.domain.model.attributes import Attributes, Signature, signature, summed
from tabletale.domain.model.character import Character
from tabletale.domain.model.effects import shifted
from tabletale.domain.model.item import Item
from tabletale.domain.model.material_kind import MATERIALS
from tabletale.domain.model.money import read_value
from tabletale.domain.model.packs import LAYERS, content_of

_MARKS = ((50, "superb", "botched"), (25, "fine", "poor"), (1, "good", "flawed"))


class Material(Record):
    id: str
    name: str
    attributes: Attributes
    value: int = 0
    description: str = ""
    use: dict[str, str] = {}
    discoverer: str = ""
    """The character who first made it, if no pack has it."""
    unnamed: bool = False

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)


class Amendment(Record):
    """What the GM has ruled of a material, in place of what its pack or its discovery says."""

    value: int | None = None
    description: str | None = None
    use: dict[str, str] | None = None


DISCOVERIES = Register("discoveries", "game", Material)
AMENDMENTS = Register("amendments", "game", Amendment)


def material_from(content: Content, id: str) -> Material:
    entry = MATERIALS.of(content)[id]
    attributes, value = summed(content, [entry.attributes]), read_value(content, entry.value)
    return Material(id, name_of(id, entry), attributes, value, entry.description, entry.effects)


def materials_of(content: Content) -> dict[str, Material]:
    return {id: material_from(content, id) for id in MATERIALS.of(content)}


def sum_of(
    content: Content, materials: Mapping[str, Material], units: Mapping[str, int]
) -> Attributes:
    return summed(content, (materials[id].attributes for id, n in units.items() for _ in range(n)))


class _Packed(NamedTuple):
    by_id: dict[str, Material]
    by_sum: dict[Signature, str]
    names: frozenset[str]


def _index(content: Content) -> _Packed:
    by_id = materials_of(content)
    by_sum = {signature(each.attributes): id for id, each in by_id.items()}
    return _Packed(by_id, by_sum, frozenset(key_of(each.name) for each in by_id.values()))


_packed = per_content(_index, "materials", "attributes", "money")


def cabinet_parts(ruleset: str) -> tuple[Reads, ...]:
    """What a `Cabinet` reads."""
    return LAYERS, DISCOVERIES, AMENDMENTS


class Cabinet(Mapping[str, Material]):
    """Every material by id, as it stands now.

    A pack that clashes with a discovery is refused. But packs are never undone, so a redo can bring
    a discovery back beside a pack that came meanwhile. One with the attributes of a pack's material
    is then that material, and one with its name is marked.
    """

    def __init__(self, state: State) -> None:
        self._packed = _packed(content_of(state))
        self._discoveries = DISCOVERIES.of(state)
        self._amendments = AMENDMENTS.of(state)

    def __getitem__(self, id: str) -> Material:
        material = self._packed.by_id.get(id) or self._settled(self._discoveries[id])
        if amendment := self._amendments.get(material.id):
            ruled = {name: getattr(amendment, name) for name in amendment.__struct_fields__}
            return replace(material, **{k: v for k, v in ruled.items() if v is not None})
        return material

    def __iter__(self) -> Iterator[str]:
        yield from self._packed.by_id
        yield from (each.id for each in self.discoveries())

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def discoveries(self) -> list[Material]:
        return [found for id in self._discoveries if (found := self[id]).id == id]

    def names(self) -> dict[str, str]:
        return {id: material.name for id, material in self.items()}

    def find(self, typed: str) -> Material:
        """Among them all, so for the GM alone."""
        return self[find(typed, self.names(), "material")]

    def with_attributes(self, attributes: Attributes) -> Material | None:
        if id := self._packed.by_sum.get(signature(attributes)):
            return self[id]
        found = (id for id, each in self._discoveries.items() if each.attributes == attributes)
        return self.get(next(found, ""))

    def stacks(self, character: Character) -> dict[str, list[Item]]:
        """What it holds and knows for what it is, by material."""
        held: dict[str, list[Item]] = {}
        for item in character.goods.materials:
            if item.is_known_to(character.id) and (material := self.behind(item)):
                held.setdefault(material.id, []).append(item)
        return held

    def units(self, character: Character) -> dict[str, int]:
        return {id: sum(i.quantity for i in held) for id, held in self.stacks(character).items()}

    def behind(self, item: Item) -> Material | None:
        known = item.ref in self._packed.by_id or item.ref in self._discoveries
        return self[item.ref] if known and item.kind == "material" else None

    def _settled(self, discovery: Material) -> Material:
        if twin := self._packed.by_sum.get(signature(discovery.attributes)):
            return self._packed.by_id[twin]
        if key_of(discovery.name) in self._packed.names:
            return replace(discovery, name=f"{discovery.name} ({discovery.id})")
        return discovery


def quality_mark(quality: int) -> str:
    marks = (good if quality > 0 else bad for least, good, bad in _MARKS if abs(quality) >= least)
    return next(marks, "")


def stack_of(material: Material, id: str, quantity: int = 1, quality: int = 0) -> Item:
    """An item holds none of the material's attributes, so it can be shown to anyone."""
    return Item(
        id=id,
        ref=material.id,
        name=f"{material.name} ({quality_mark(quality)})" if quality else material.name,
        kind="material",
        quantity=quantity,
        value=shifted(material.value, quality),
        description=material.description,
        use=material.use,
        quality=quality,
    )


def _every_material(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return Cabinet(state).names() if seat.is_gm else {}


EVERY_MATERIAL = Choices(_every_material)
AnyMaterialName = Annotated[Name, EVERY_MATERIAL]
