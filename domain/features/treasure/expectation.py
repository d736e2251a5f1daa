"""What a treasure type gives on average, exactly."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from tabletale.domain.features.treasure.hoards import Hoard
from tabletale.domain.features.treasure.notation import (
    read_chance,
    read_draw,
)
from tabletale.domain.features.treasure.prizes import VALUABLES, sample_of
from tabletale.domain.features.treasure.tables import parsed_tables
from tabletale.domain.features.treasure.types import (
    TREASURES,
    TreasureType,
    mean_amount,
    type_names,
)
from tabletale.domain.kernel.content import Content
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.coinage import rate_of, standard_worth
from tabletale.domain.model.money import standard_coin, worth


class Expectation(NamedTuple):
    """Values are in the smallest coin. Like `average_value`, they leave the items out."""

    coins: Fraction
    draws: dict[str, Fraction]
    """Of `gems`, `jewels` and `items`."""
    value: Fraction


def expectations(content: Content) -> dict[str, Expectation]:
    means = {part: _mean_draw(content, part, part, {}) for part in VALUABLES}
    return {id: _expected(content, each, means) for id, each in TREASURES.of(content).items()}


def _expected(
    content: Content, treasure: TreasureType, means: Mapping[str, Fraction]
) -> Expectation:
    coins = Fraction()
    for coin, (chance, dice) in treasure.coins.items():
        if odds := _odds(chance):
            coins += odds * mean_amount(content, dice, rate_of(content, coin) * treasure.multiple)
    draws = {
        part: _odds(chance) and _odds(chance) * mean_amount(content, dice)
        for part, (chance, dice) in treasure.valuables.items()
    }
    value = coins + sum(count * means[part] for part, count in draws.items())
    chance, texts = treasure.items
    times = (read_draw(text).times.formula for text in texts)
    draws["items"] = _odds(chance) * sum(mean_amount(content, dice) for dice in times)
    return Expectation(coins, draws, value)


def _odds(chance: str) -> Fraction:
    return Fraction(read_chance(chance), 100)


def _mean_draw(content: Content, table: str, part: str, known: dict[str, Fraction]) -> Fraction:
    if table not in known:
        total = Fraction()
        for faces, row in parsed_tables(content).get(table, {}).items():
            for prize in row:
                if prize.table:
                    value = _mean_draw(content, prize.table, part, known)
                else:
                    each = sample_of(content, prize.id, part).value
                    value = each * mean_amount(content, prize.quantity.formula)
                total += value * len(faces) / (100 * len(row))
        known[table] = total
    return known[table]


def value_of(content: Content, hoard: Hoard) -> int:
    """Its coins, gems and jewels, in the smallest coin."""
    return worth(content, hoard.coins) + sum(
        sample_of(content, find.id, part).value * find.quantity
        for part in VALUABLES
        for find in hoard.finds[part]
    )


def nearest_types(content: Content, value: int) -> list[str]:
    """The types that are worth anything, nearest first. Half and double are equally near."""
    means = {id: each.value for id, each in expectations(content).items() if each.value}
    if not means or not value:
        raise Refusal("not_found", "No treasure type is worth that. Name a sum above 0.")
    return sorted(means, key=lambda id: max(means[id] / value, value / means[id]))


def spell_mean(content: Content, value: Fraction) -> str:
    """In the standard coin, to two decimals."""
    whole, part = divmod(round(100 * value / standard_worth(content)), 100)
    return f"{whole:,}{f'.{part:02}' if part else ''} {standard_coin(content)}"


class Summary(NamedTuple):
    """A treasure type for the GM to choose by. `nominal` is the average that its file claims."""

    id: str
    name: str
    description: str
    average: str
    nominal: str

    def tell(self) -> str:
        agrees = self.average.replace(",", "").partition(" ")[0] == self.nominal
        nominal = f" (listed as {self.nominal})" if self.nominal and not agrees else ""
        return f"{self.name}: {self.average} on average{nominal}. {self.description}".strip()


def describe_types(content: Content) -> dict[str, Summary]:
    """From the poorest to the richest."""
    names, types = type_names(content), TREASURES.of(content)
    return {
        id: Summary(
            id,
            names[id],
            types[id].description,
            spell_mean(content, expected.value),
            types[id].average_value,
        )
        for id, expected in sorted(expectations(content).items(), key=lambda pair: pair[1].value)
    }
