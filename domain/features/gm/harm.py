"""Damage and healing by the GM's word: a fall, a fire, a kindly priest."""

from typing import Annotated, Self

from tabletale.domain.features.table.rolls import Rolled
from tabletale.domain.kernel.audience import EVERYONE, GM
from tabletale.domain.kernel.command import GM_ONLY, Amount, Choices, Command, DiceText, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.dice.notation import parse
from tabletale.domain.kernel.name_boundary import split_name
from tabletale.domain.kernel.names import find
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.character import Character
from tabletale.domain.model.health import damage, heal, kill
from tabletale.domain.model.lookup import (
    CharacterNames,
    addressable,
    find_several,
    visible_to,
)


def find_targets(now: Decision, typed: tuple[str, ...]) -> list[Character]:
    if targets := find_several(now.state, now.seat, typed):
        return targets
    raise Refusal("nobody", "Name a living character, or a side such as heroes or monsters.")


class Dose(Command, kw_only=True):
    """An `amount`, or `dice` that are rolled once, for each of the targets."""

    by = GM_ONLY

    targets: CharacterNames
    amount: Amount = 0
    dice: DiceText = ""
    reason: Name = ""

    def aimed(self, now: Decision) -> Self:
        """Repairs a line that split a name, as in the target `Marsh` and the dice `hag 2d6`."""
        if not (self.dice and self.targets):
            return self
        try:
            parse(self.dice)
        except Refusal:
            *others, last = self.targets
            last, dice = split_name(last, self.dice, addressable(now.state, now.seat))
            return replace(self, targets=(*others, last), dice=dice)
        return self

    def measure(self, now: Decision, targets: list[Character]) -> int:
        if bool(self.amount) == bool(self.dice):
            raise Refusal("bad_amount", "Give either an amount of 1 or more, or dice such as 2d6.")
        if self.amount:
            return self.amount
        roll = now.roll(self.dice)
        unseen = all(each.hidden for each in targets)
        now.emit(Rolled(now.seat.who, roll.total, roll), to=GM if unseen else EVERYONE)
        return max(0, roll.total)


def _lines(verb: str) -> tuple[str, ...]:
    forms = (
        "<amount> to <targets>",
        "<dice> to <targets>",
        "<targets> <amount>",
        "<targets> <dice>",
    )
    return tuple(f"{verb} {form} [for <reason...>]" for form in forms)


class Damage(Dose, tag="damage"):
    """Take health, whatever the armour: `damage 2d6 to Ana, Ben for the fall`.

    Dice are rolled once for all. A side, such as `heroes` or `monsters`, stands for all on it.
    """

    lines = _lines("damage")

    def decide(self, now: Decision) -> None:
        dose = self.aimed(now)
        targets = find_targets(now, dose.targets)
        amount = dose.measure(now, targets)
        for target in targets:
            damage(now, target.id, amount, self.reason)


class Kill(Command, tag="kill"):
    """Kill outright. Experience and loot follow as from any death; `dismiss` gives neither."""

    lines = ("kill <targets>",)
    by = GM_ONLY

    targets: CharacterNames

    def decide(self, now: Decision) -> None:
        for target in find_targets(now, self.targets):
            kill(now, target.id)


class Heal(Dose, tag="heal"):
    """Restore health, or another `pool` such as magic: `heal 10 to heroes for the shrine`."""

    lines = _lines("heal")

    pool: Annotated[Name, Choices(lambda state, seat, given: _pools(visible_to(state, seat)))] = ""

    def decide(self, now: Decision) -> None:
        dose = self.aimed(now)
        targets = find_targets(now, dose.targets)
        pool = find(self.pool or "health", _pools(targets), "pool")
        amount = dose.measure(now, targets)
        for target in targets:
            heal(now, target.id, amount, self.reason, pool)


def _pools(characters: list[Character]) -> dict[str, str]:
    return {name: name for each in characters for name in each.pools}
