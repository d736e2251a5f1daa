"""The effects that every ruleset has: damage, heal, condition and cure."""

from tabletale.domain.kernel.content import Content
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.names import key_of
from tabletale.domain.model.conditions import CONDITIONS, end_condition, give_condition
from tabletale.domain.model.effects import Effect, Working, dice_fault
from tabletale.domain.model.health import damage, heal
from tabletale.domain.model.packs import content_of


def _damage(now: Decision, working: Working) -> None:
    damage(now, working.target.id, working.roll(now), working.cause)


def _heal(now: Decision, working: Working) -> None:
    heal(now, working.target.id, working.roll(now), working.cause)


def _afflict(now: Decision, working: Working) -> None:
    id = key_of(working.argument)
    give_condition(now, working.target.id, id, CONDITIONS.of(content_of(now.state))[id])


def _is_affliction(content: Content, argument: str) -> bool:
    return not CONDITIONS.of(content)[key_of(argument)].boon


def _cure(now: Decision, working: Working) -> None:
    named = key_of(working.argument)
    for id, condition in working.target.conditions.items():
        if id == named or (named == "all" and not condition.boon):
            end_condition(now, working.target.id, id)


def _cure_fault(content: Content, argument: str) -> str | None:
    return None if key_of(argument) == "all" else CONDITIONS.lacks(content, argument)


DAMAGE = Effect("damage", _damage, dice_fault, hostile=lambda content, argument: True)
HEAL = Effect("heal", _heal, dice_fault)
CONDITION = Effect("condition", _afflict, CONDITIONS.lacks, hostile=_is_affliction)
CURE = Effect("cure", _cure, _cure_fault)
