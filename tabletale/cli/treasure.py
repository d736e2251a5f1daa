"""`tabletale treasure`: hoards without a session."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import count
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tabletale.cli.output import JsonOption, can_show, say, say_json
from tabletale.cli.packs import PackOption, RulesOption, shelf_from
from tabletale.domain.kernel.content import Content
from tabletale.domain.kernel.dice.stream import SeededDice, derive_key

if TYPE_CHECKING:
    from tabletale.domain.features.treasure.hoards import Hoard

_BAR = 40
_ROWS = 20


def treasure(
    typed: Annotated[
        str | None,
        typer.Argument(metavar="TYPE", help="A treasure type. Leave it out to list them."),
    ] = None,
    packs: PackOption = None,
    rules: RulesOption = None,
    times: Annotated[int, typer.Option(min=1, help="How many hoards to roll.")] = 1,
    seed: Annotated[
        str | None, typer.Option(help="Any text. The same seed gives the same hoards.")
    ] = None,
    summary: Annotated[
        bool, typer.Option("--summary", help="Show a histogram beside the exact expectation.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Roll hoards of a treasure type."""
    from tabletale.domain.features.treasure.expectation import describe_types
    from tabletale.domain.features.treasure.hoards import roll_hoard
    from tabletale.domain.features.treasure.types import TREASURES, find_type

    content = shelf_from(rules, packs).content
    if typed is None:
        for each in describe_types(content).values():
            say_json(each._asdict()) if as_json else say(each.tell())
        return
    id = find_type(content, typed)
    key = derive_key(secrets.token_hex(32) if seed is None else seed, 0)
    hoards = (
        roll_hoard(content, TREASURES.of(content)[id], SeededDice(key, n)) for n in range(times)
    )
    if summary:
        figures = _figures(content, id, hoards)
        say_json(figures) if as_json else say("\n".join(_report(figures)))
        return
    for number, hoard in enumerate(hoards):
        if as_json:
            finds = {
                part: [{"id": find.id, "quantity": find.quantity} for find in finds]
                for part, finds in hoard.finds.items()
            }
            say_json({"coins": hoard.coins, **finds})
        else:
            say("\n" * bool(number) + "\n".join(_told(content, hoard)))


def _told(content: Content, hoard: "Hoard") -> Iterator[str]:
    from tabletale.domain.features.treasure.expectation import value_of
    from tabletale.domain.features.treasure.prizes import sample_of
    from tabletale.domain.model.item import spell_item
    from tabletale.domain.model.money import spell_coins, spell_value

    if hoard.coins:
        yield f"Coins: {spell_coins(hoard.coins)}"
    for part, finds in hoard.finds.items():
        names: Counter[str] = Counter()
        for find in finds:
            names[sample_of(content, find.id, part).name] += find.quantity
        if names:
            yield f"{part.capitalize()}: {', '.join(spell_item(*each) for each in names.items())}"
    if value := value_of(content, hoard):
        yield f"Worth {spell_value(content, value)}{', without the items' * bool(names)}."
    elif not any(hoard.finds.values()):
        yield "The hoard is empty."


def _figures(content: Content, id: str, hoards: Iterable["Hoard"]) -> dict[str, Any]:
    """Means are exact fractions, as text. Money is in the standard coin."""
    from tabletale.domain.features.treasure.expectation import (
        describe_types,
        expectations,
        value_of,
    )
    from tabletale.domain.model.coinage import standard_worth
    from tabletale.domain.model.money import standard_coin, worth

    unit, exact = standard_worth(content), expectations(content)[id]
    sums: Counter[str] = Counter()
    values: Counter[int] = Counter()
    for hoard in hoards:
        value = value_of(content, hoard)
        values[value] += 1
        sums.update({part: len(finds) for part, finds in hoard.finds.items()})
        sums.update(coins=worth(content, hoard.coins), value=value)
    expected = {"coins": exact.coins, **exact.draws, "value": exact.value}
    scale = {part: 1 if part in exact.draws else unit for part in expected}
    described = describe_types(content)[id]
    return {
        "type": described.name,
        "hoards": values.total(),
        "coin": standard_coin(content),
        "rolled": {p: str(Fraction(sums[p], values.total() * scale[p])) for p in expected},
        "expected": {p: str(expected[p] / scale[p]) for p in expected},
        "nominal": described.nominal or None,
        "histogram": _histogram(values, unit),
    }


def _histogram(values: Counter[int], unit: int) -> list[dict[str, Any]]:
    """Buckets of a round width. The top 1%, which can be far out, go in the last."""
    ordered = sorted(values.elements())
    top = ordered[len(ordered) * 99 // 100]
    widths = (round_number * 10**power for power in count() for round_number in (1, 2, 5))
    width = next(width for width in widths if top // width < _ROWS)
    rows = Counter(min(value, top) // width for value in ordered)
    return [
        {"from": str(Fraction(row * width, unit)), "hoards": rows[row]}
        for row in range(min(rows), max(rows) + 1)
    ]


def _report(figures: dict[str, Any]) -> Iterator[str]:
    coin, total = figures["coin"], figures["hoards"]
    yield f"Type {figures['type']}, the mean of {total:,} hoard{'s' * (total != 1)}"
    yield f"{'':14}{'rolled':>14}{'exact':>14}"
    for part, rolled in figures["rolled"].items():
        label = f"{part} ({coin})" if part in ("coins", "value") else f"{part} (draws)"
        means = (f"{float(Fraction(mean)):>14,.2f}" for mean in (rolled, figures["expected"][part]))
        yield f"{label:14}{''.join(means)}"
    nominal = f" The file lists it as {figures['nominal']}." if figures["nominal"] else ""
    yield f"Value leaves the items out.{nominal}"
    yield ""
    yield f"{f'value from ({coin})':>16}   share"
    block = "█" if can_show("█") else "#"
    tallest = max(row["hoards"] for row in figures["histogram"])
    for row in figures["histogram"]:
        start = f"{float(Fraction(row['from'])):,.2f}".removesuffix(".00")
        bar = block * round(_BAR * row["hoards"] / tallest)
        yield f"{start:>16}  {row['hoards'] / total:>6.1%}  {bar}".rstrip()
