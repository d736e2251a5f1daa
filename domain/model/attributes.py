"""Attributes, their sums, and the scales that they are measured on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from tabletale.domain.kernel.content import Content, Fault, Kind
from tabletale.domain.kernel.names import key_of

Attributes = dict[str, int]
"""By the attribute's id. None is at 0, so a new attribute changes no material."""

Signature = frozenset[tuple[str, int]]
"""A set of attributes, as a key. No two materials have the same one."""

MAX_ATTRIBUTES = 64
MAX_VALUE = 10**12
REALISTIC_TOP = 99
RARITIES = {"common": 0, "uncommon": 20, "rare": 80, "epic": 240, "legendary": 640}
"""Where each band starts. A value between two bands counts as the lower."""


def _attribute_faults(content: Content) -> Iterator[Fault]:
    ids = list(ATTRIBUTES.of(content))
    if len(ids) > MAX_ATTRIBUTES:
        yield Fault(ids[MAX_ATTRIBUTES], f"There may be {MAX_ATTRIBUTES} attributes at most.")


def _setting_faults(content: Content) -> Iterator[Fault]:
    for id, value in SETTINGS.of(content).items():
        if id != "scale" or key_of(value) not in ("rarity", "realistic"):
            yield Fault(id, "This file takes scale: rarity or scale: realistic.")


ATTRIBUTES = Kind(
    "attributes", "attribute", str, ("attributes", "materials"), faults=_attribute_faults
)
"""Each entry is the attribute's name as the pack wrote it."""

SETTINGS = Kind("crafting", "crafting setting", str, faults=_setting_faults)


def labels(content: Content) -> dict[str, str]:
    written = {id: name.replace("_", " ") for id, name in ATTRIBUTES.of(content).items()}
    return {id: name[:1].upper() + name[1:] for id, name in written.items()}


def is_realistic(content: Content) -> bool:
    return key_of(SETTINGS.of(content).get("scale", "")) == "realistic"


def rarity(content: Content, attributes: Mapping[str, int]) -> str:
    """The band of the highest attribute. The realistic scale has no bands."""
    if is_realistic(content):
        return ""
    highest = max(attributes.values(), default=0)
    return [name for name, least in RARITIES.items() if highest >= least][-1]


def signature(attributes: Mapping[str, int]) -> Signature:
    return frozenset(pair for pair in attributes.items() if pair[1])


def summed(content: Content, parts: Iterable[Mapping[str, int]]) -> Attributes:
    """In the order of the pack's attributes, whatever the order of the parts."""
    total: Counter[str] = Counter()
    for part in parts:
        total.update(part)
    return {id: total[id] for id in ATTRIBUTES.of(content) if total[id]}


def spell_attributes(attributes: Mapping[str, int]) -> str:
    spelled = (f"{id.replace('-', ' ')} {value}" for id, value in attributes.items())
    return ", ".join(spelled) or "every attribute 0"
