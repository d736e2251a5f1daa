"""Loot tables: from the face of a d100 to an item, or to another table."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import groupby
from typing import Annotated

from msgspec import Meta

from tabletale.domain.features.treasure.notation import RANDOM, Draw, Prize, read_prize, read_range
from tabletale.domain.features.treasure.prizes import VALUABLES, sample_of
from tabletale.domain.kernel.command import Name
from tabletale.domain.kernel.content import Content, Fault, Kind, per_content
from tabletale.domain.kernel.names import key_of, listed
from tabletale.domain.model.item_kind import ITEMS
from tabletale.domain.model.money import spell_value

MAX_DEPTH = 10
MAX_QUANTITY = 1_000

Row = Annotated[tuple[Name, ...], Meta(max_length=100)]
LootTable = dict[Name, Row]


def _parse_tables(content: Content) -> dict[str, dict[range, list[Prize]]]:
    return {
        name: {read_range(faces): [read_prize(text) for text in table[faces]] for faces in table}
        for name, table in LOOT_TABLES.of(content).items()
    }


parsed_tables = per_content(_parse_tables, "loot_tables")
"""Each table's prizes, by the faces of the d100 that give them. The rows must have no errors."""


def prizes_in(content: Content, table: str) -> list[Prize]:
    return [prize for row in parsed_tables(content)[table].values() for prize in row]


def named_by(content: Content, draw: Draw) -> list[str]:
    """The tables that a draw means, empty ones too."""
    if not draw.random:
        return list(draw.tables)
    return sorted(LOOT_TABLES.of(content).keys() - {*VALUABLES, *draw.tables})


def choices_of(content: Content, draw: Draw) -> list[str]:
    """The tables that a draw picks among, evenly."""
    tables = LOOT_TABLES.of(content)
    return [name for name in named_by(content, draw) if tables.get(name)]


def deepest_first(content: Content) -> list[str]:
    """Every table, after those that it draws on. It raises `CycleError` if they loop."""
    links = {
        name: [prize.table for prize in prizes_in(content, name) if prize.table]
        for name in LOOT_TABLES.of(content)
    }
    return list(TopologicalSorter(links).static_order())


def are_sound(content: Content) -> bool:
    return all(fault.warning for fault in _faults(content))


def _faults(content: Content) -> Iterator[Fault]:
    faults = [
        fault
        for name, table in LOOT_TABLES.of(content).items()
        for fault in _table_faults(content, name, table)
    ]
    yield from faults
    if all(fault.warning for fault in faults):
        yield from _nesting_faults(content)


def _table_faults(content: Content, name: str, table: LootTable) -> Iterator[Fault]:
    if name == RANDOM or set(name) & set(":/|"):
        yield Fault(name, "A table cannot be called random, or have : / or | in its name.")
    if not table:
        yield Fault(name, "This table is empty, so random and a/b/c skip it.", warning=True)
        return
    yield from _range_faults(name, table)
    unknown: dict[str, None] = {}
    for faces, row in table.items():
        for text in row or ("",):
            try:
                prize = read_prize(text)
                _check_prize(content, prize)
            except ValueError as error:
                yield Fault(name, str(error), (faces,))
                continue
            if prize.id and key_of(prize.id) not in ITEMS.of(content):
                unknown[prize.id] = None
    if unknown:
        plain = sample_of(content, next(iter(unknown)), name)
        becomes = f"a plain {plain.kind if name in VALUABLES else 'item'} of that name"
        message = f"No item is behind {listed(unknown, 'or')}. Each becomes {becomes}"
        yield Fault(name, f"{message}, worth {spell_value(content, plain.value)}.", warning=True)


def _check_prize(content: Content, prize: Prize) -> None:
    if prize.quantity.highest > MAX_QUANTITY:
        raise ValueError(f"A row gives at most {MAX_QUANTITY:,} of an item.")
    if prize.table and not LOOT_TABLES.of(content).get(prize.table):
        empty = f"The table {prize.table} is empty, so there is nothing to draw."
        raise ValueError(LOOT_TABLES.lacks(content, prize.table) or empty)


def _range_faults(name: str, table: LootTable) -> Iterator[Fault]:
    covered: dict[int, str] = {}
    readable = True
    for faces in table:
        try:
            span = read_range(faces)
        except ValueError as error:
            readable = False
            yield Fault(name, str(error), (faces,))
            continue
        if twice := [face for face in span if face in covered]:
            message = f"This overlaps {covered[twice[0]]} at {_spans(twice)}. Move one of them."
            yield Fault(name, message, (faces,))
        covered |= dict.fromkeys(span, faces)
    if readable and (gaps := [face for face in range(1, 101) if face not in covered]):
        yield Fault(name, f"No row covers {_spans(gaps)}. The rows must cover 1 to 100.")


def _spans(faces: list[int]) -> str:
    groups = groupby(enumerate(faces), lambda pair: pair[1] - pair[0])
    runs = ([face for _, face in run] for _, run in groups)
    return listed(f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in runs)


def _nesting_faults(content: Content) -> Iterator[Fault]:
    try:
        order = deepest_first(content)
    except CycleError as error:
        loop = error.args[1][::-1]
        yield Fault(loop[0], f"These tables loop: {' → '.join(loop)}. Remove one of the draws.")
        return
    depths: dict[str, int] = {}
    for name in order:
        inner = (depths[p.table] for p in prizes_in(content, name) if p.table)
        depths[name] = 1 + max(inner, default=0)
        if depths[name] == MAX_DEPTH + 1:
            yield Fault(name, f"Tables may draw on one another at most {MAX_DEPTH} deep.")


def _keep_unless_filled(
    old: Mapping[str, LootTable], new: Mapping[str, LootTable]
) -> Mapping[str, LootTable]:
    return {**old, **{name: table or old.get(name, {}) for name, table in new.items()}}


LOOT_TABLES: Kind[LootTable] = Kind(
    "loot_tables",
    "loot table",
    LootTable,
    merge=_keep_unless_filled,
    faults=_faults,
    groups=("items",),
)
