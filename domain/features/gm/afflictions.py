"""Conditions that the GM gives and takes away."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from tabletale.domain.features.gm.harm import find_targets
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import GM_ONLY, Amount, Choices, Command, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.names import find, key_of, listed, proper
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character, Condition
from tabletale.domain.model.conditions import (
    CONDITIONS,
    end_condition,
    give_condition,
)
from tabletale.domain.model.lookup import CharacterNames, visible_to
from tabletale.domain.model.packs import content_of, entries_of

MAX_CONDITIONS = 30
_ALL = "all"


def require_room(targets: Iterable[Character], id: str) -> None:
    for target in targets:
        if id not in target.conditions and len(target.conditions) >= MAX_CONDITIONS:
            message = f"{target.name} already has {MAX_CONDITIONS} conditions. Cure some first."
            raise Refusal("too_many", message)


class Afflict(Command, tag="afflict"):
    """Give a condition: `afflict Ana, Ben with poisoned for 3 turns`.

    With 0 turns it lasts until it is cured. Add `custom` to make one up that is only a label.
    """

    lines = (
        "afflict <targets> with <condition> [for <turns> turns]",
        "condition <condition> on <targets> [for <turns> turns]",
    )
    by = GM_ONLY

    targets: CharacterNames
    condition: Annotated[Name, entries_of(CONDITIONS)]
    turns: Amount | None = None
    custom: bool = False

    def decide(self, now: Decision) -> None:
        targets = find_targets(now, self.targets)
        id, condition = self._chosen(now.state)
        require_room(targets, id)
        if self.turns is not None:
            condition = replace(condition, turns=self.turns)
        for target in targets:
            # A made-up label must not take the place of a condition that does something.
            given = target.conditions.get(id, condition) if self.custom else condition
            give_condition(now, target.id, id, replace(given, turns=condition.turns))

    def _chosen(self, state: State) -> tuple[str, Condition]:
        if self.custom:
            name = proper(self.condition, "condition")
            return key_of(name), Condition(name)
        try:
            return CONDITIONS.find(content_of(state), self.condition)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{refusal} To make one up, add: custom") from None


def _borne(characters: Iterable[Character]) -> dict[str, str]:
    return {id: c.name for each in characters for id, c in each.conditions.items()}


def _curable(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return _borne(visible_to(state, seat)) | {_ALL: _ALL}


class Cure(Command, tag="cure"):
    """End a condition or a modifier: `cure Ana of poisoned`. With none named, end them all."""

    lines = ("cure <targets> [of <condition>]",)
    by = GM_ONLY

    targets: CharacterNames
    condition: Annotated[Name, Choices(_curable)] = _ALL

    def decide(self, now: Decision) -> None:
        targets = find_targets(now, self.targets)
        borne = _borne(targets)
        if not borne:
            raise Refusal(
                "already_so", f"There is no condition on {listed(t.name for t in targets)}."
            )
        ids = (
            borne if key_of(self.condition) == _ALL else [find(self.condition, borne, "condition")]
        )
        for target in targets:
            for id in ids:
                end_condition(now, target.id, id)
