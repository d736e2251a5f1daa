"""What a character that nobody is playing does with its spells and special actions."""

from collections.abc import Iterator, Sequence

from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.names import key_of
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character
from tabletale.domain.model.combat import combatants
from tabletale.domain.model.packs import content_of
from tabletale.domain.rulesets.swill.cast import Cast, Unleash, specials_left
from tabletale.domain.rulesets.swill.kinds import SPELLS, Power, specials_of


def tactics(state: State, actor: Character, foes: Sequence[Character]) -> Iterator[Command]:
    """Healing first, then special actions, then the dearest spell that would do some good."""
    specials, spells = specials_of(state, actor), SPELLS.of(content_of(state))
    armed = sorted(filter(actor.powers.get, actor.powers), key=lambda id: -spells[id].cost)
    ready: list[tuple[type[Unleash | Cast], str, Power]] = [
        *((Unleash, id, specials[id]) for id in specials_left(state, actor)),
        *((Cast, id, spells[id]) for id in armed),
    ]
    for move, id, power in sorted(ready, key=lambda each: "heal" not in each[2].effects):
        if targets := _worth_aiming_at(state, actor, power, foes):
            yield move(id, tuple(target.id for target in targets), actor=actor.id)


def _worth_aiming_at(
    state: State, actor: Character, power: Power, foes: Sequence[Character]
) -> list[Character]:
    hostile = power.is_hostile(state)
    if hostile:
        candidates = foes
    elif power.targets and "summon" not in power.effects:
        friends = (c for c in combatants(state) if c.side == actor.side and not c.hidden)
        candidates = sorted(friends, key=lambda friend: friend.health.now)
    else:
        candidates = [actor]
    worthwhile = [
        target
        for target in candidates
        if any(_would_help(state, target, *effect, hostile) for effect in power.effects.items())
    ]
    return worthwhile[: max(1, power.targets)]


def _would_help(state: State, target: Character, effect: str, argument: str, hostile: bool) -> bool:
    """Whether this effect would make a difference that its user wants."""
    match effect:
        case "damage":
            return hostile
        case "heal":
            return target.health.is_low
        case "condition":
            return key_of(argument) not in target.conditions
        case "cure":
            ills = [id for id, condition in target.conditions.items() if not condition.boon]
            return any(key_of(argument) in ("all", id) for id in ills)
        case "summon":
            return all(other.master != target.id for other in combatants(state))
    return False
