"""The exact chance of a roll before it is made, unless it would give a secret number away."""

from fractions import Fraction
from typing import Any

from tabletale.domain.features.checks.check import SkillName, find_skill
from tabletale.domain.features.checks.obstacles import ObstacleName, find_obstacle
from tabletale.domain.features.checks.questions import QuestionName, find_question
from tabletale.domain.features.turns.attacks import FoeName, only_foe
from tabletale.domain.features.turns.moves import actor_for
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import Modifier, Query
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import CHARACTERS, Character, character_in, commands
from tabletale.domain.model.check import Check
from tabletale.domain.model.lookup import CharacterName, find_living
from tabletale.domain.model.ruleset import rules_of


def percent(chance: Fraction) -> str:
    """To a tenth, but never rounded to a certainty."""
    tenths = round(1000 * chance)
    if 0 < chance < 1 and tenths in (0, 1000):
        return "over 99.9%" if tenths else "under 0.1%"
    return f"{tenths // 10}{f'.{tenths % 10}' if tenths % 10 else ''}%"


def _answer(what: str, chance: Fraction) -> dict[str, Any]:
    exactly = f" ({chance})" if 100 % chance.denominator else ""
    shown = percent(chance)
    return {"chance": str(chance), "percent": shown, "text": f"{what}: {shown}{exactly}."}


def _require_known(state: State, seat: Seat, other: Character | None, secret: bool = False) -> None:
    unknown = other is not None and not other.is_open and not commands(state, seat, other)
    if unknown or (secret and not seat.is_gm):
        raise Refusal("secret", "That chance rests on a number that only the GM knows.")


class Chance(Query, tag="chance"):
    """See the exact chance of a check before you make it: `chance steal 60 rolled`.

    Alone, it is for the check that you have been asked for. `chance at` names an obstacle.
    """

    lines = ("chance [skill] [target] [against <against>]", "chance at <obstacle>")

    skill: SkillName = ""
    target: Modifier | None = None
    against: CharacterName = ""
    modifier: Modifier = 0
    rolled: bool = False
    question: QuestionName = ""
    obstacle: ObstacleName = ""
    actor: CharacterName = ""

    def answer(self, state: State, seat: Seat) -> dict[str, Any]:
        if self.skill or self.obstacle:
            actor, check = actor_for(state, seat, self.actor), self._described(state, seat)
        else:
            typed = self.question or self.actor
            question = find_question(state, seat, typed, checks_first=not self.question)
            if question.check is None:
                raise Refusal(
                    "no_check", "That question is not a check. For dice, there is `tabletale odds`."
                )
            actor, check = character_in(state, question.of.id), question.check
        _require_known(state, seat, CHARACTERS.of(state).get(check.against), check.secret)
        rules = rules_of(state)
        what = f"{actor.name}'s chance to pass this {rules.skills(state)[check.skill]} check"
        return _answer(what, rules.chance(state, actor, check))

    def _described(self, state: State, seat: Seat) -> Check:
        if self.obstacle:
            return find_obstacle(state, seat, self.obstacle).check
        against = find_living(state, seat, self.against).id if self.against else ""
        skill = find_skill(state, self.skill)
        return Check(skill, self.target, against, self.modifier, self.rolled)


class AttackChance(Query, tag="attack_chance"):
    """See the exact chance of a hit. Where a monster's numbers count, the GM alone can."""

    lines = ("chance to hit [target]", "chance attack [target]")

    target: FoeName = ""
    actor: CharacterName = ""

    def answer(self, state: State, seat: Seat) -> dict[str, Any]:
        actor = actor_for(state, seat, self.actor)
        target = find_living(state, seat, self.target) if self.target else only_foe(state, actor)
        if rules_of(state).opposed_attacks:
            _require_known(state, seat, target)
        chance = rules_of(state).attack_chance(state, actor, target)
        if chance is None:
            raise Refusal("no_odds", "These rules give no odds for an attack.")
        return _answer(f"{actor.name}'s chance to hit {target.name}", chance)
