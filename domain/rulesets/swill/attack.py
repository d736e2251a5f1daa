"""An attack: d100 + Fight over the target number hits, for base damage + margin − armour."""

from fractions import Fraction

from tabletale.domain.kernel.arithmetic import Term, total, veiled, working
from tabletale.domain.kernel.audience import Who
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.dice.rolling import Roll
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.record import replace
from tabletale.domain.model.character import Character
from tabletale.domain.model.conditions import use_up_once
from tabletale.domain.model.health import damage
from tabletale.domain.rulesets.swill.checks import faces_over
from tabletale.domain.rulesets.swill.sheet import (
    armour_of,
    damage_terms,
    effort_terms,
    target_number_terms,
)


class Attacked(Event, tag="attacked"):
    attacker: Who
    target: Who
    roll: Roll
    offence: tuple[Term, ...]
    defence: tuple[Term, ...]
    hit: bool
    harm: tuple[Term, ...] = ()
    damage: int = 0

    def tell(self) -> str:
        told = (
            f"{self.attacker} attacks {self.target}: "
            f"{working(self.offence)}, against {working(self.defence)}."
        )
        if not self.hit:
            return f"{told} Miss."
        return f"{told} Hit for {self.damage} ({working(self.harm)})."


def attack(now: Decision, attacker: Character, target: Character) -> None:
    roll = now.roll("d100 # attack")
    offence = (Term("d100", roll.total), *effort_terms(attacker, "fight"))
    defence = target_number_terms(target)
    margin = total(offence) - total(defence)
    harm: tuple[Term, ...] = ()
    if margin > 0:
        secret = any(term.secret for term in offence + defence)
        harm = (*damage_terms(now.state, attacker), Term("margin", margin, secret))
        if armour := armour_of(target):
            harm += (Term("armour", -armour, not target.is_open),)
    dealt = max(0, total(harm))
    full = Attacked(attacker.who, target.who, roll, offence, defence, margin > 0, harm, dealt)
    now.show(
        full, replace(full, offence=veiled(offence), defence=veiled(defence), harm=veiled(harm))
    )
    use_up_once(now, attacker.id)
    damage(now, target.id, dealt)


def hit_chance(attacker: Character, target: Character) -> Fraction:
    return faces_over(total(target_number_terms(target)) - total(effort_terms(attacker, "fight")))
