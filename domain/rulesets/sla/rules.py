"""SLA, as shared code sees it."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from tabletale.domain.features.turns.quickness import quickness
from tabletale.domain.kernel.arithmetic import Term, total
from tabletale.domain.kernel.audience import Audience
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.content import name_of
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.names import find, key_of
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View
from tabletale.domain.model.character import Character
from tabletale.domain.model.check import Check
from tabletale.domain.model.item import Item
from tabletale.domain.model.packs import content_of
from tabletale.domain.model.ruleset import Ruleset, Score, Sheet, Task
from tabletale.domain.rulesets.sla import advancement, attack, rolls, sheet, specials, stats
from tabletale.domain.rulesets.sla.body import BODIES, Body, change_body
from tabletale.domain.rulesets.sla.kinds import (
    MOST_BULK,
    POINTS,
    REPUTATION,
    SKILLS,
    TRAITS,
    rollable,
    skill_for,
    traits_of,
)
from tabletale.domain.rulesets.sla.stats import HIGHEST_RANK, STARTING_STAT, STATS

_TASK_STATS: dict[Task, str] = {
    "steal": "dex",
    "notice": "conc",
    "trap": "dia",
    "research": "know",
    "gather": "conc",
}
"""What is rolled if the packs mark no skill for the task."""


class Sla(Ruleset):
    title = "SLA"
    version = 2
    sheets_read = (BODIES,)
    summary = "For a grim future: point-buy operatives, 3d6 under a target, hit locations, fear."
    starter = ("tabletale.data.starter.shared", "tabletale.data.starter.sla")
    opposed_attacks = False

    def maxima(self, state: State, character: Character) -> dict[str, int]:
        return {"health": stats.hit_points(character)}

    def sheet(self, state: State, character: Character) -> Sheet:
        return sheet.sheet_of(state, character)

    def locations(self, state: State, character: Character) -> View:
        return sheet.locations_of(state, character)

    def wealth(self, state: State, hero: Character) -> int:
        traits = traits_of(content_of(state), hero)
        return sum(trait.wealth * hero.score(id) for id, trait in traits.items())

    def bystander(self, state: State, blank: Character, skills: Mapping[str, int]) -> Character:
        ranges, scores = self.settable(state, blank), dict.fromkeys(STATS, STARTING_STAT)
        names = {id: score.name for id, score in ranges.items()}
        for typed, number in skills.items():
            id = find(typed, names, "stat or skill")
            name, low, high = ranges[id]
            if not low <= number <= high:
                raise Refusal("illegal_character", f"{name} runs from {low} to {high}.")
            scores[id] = number
        return replace(blank, scores=scores)

    def award(self, now: Decision, character: Character, amount: int, reason: str) -> None:
        advancement.award(now, character, amount, reason)

    def numbers(self, state: State, character: Character) -> Mapping[str, int]:
        """PHYS and KNOW are worked out, and a skill that it lacks has rank 0."""
        every = {id: stats.stat_of(character, id) for id in self.skills(state)}
        return every | dict(super().numbers(state, character))

    def settable(self, state: State, character: Character) -> Mapping[str, Score]:
        content = content_of(state)
        scores = {id: Score(name, 1, stats.limit_of(character, id)) for id, name in STATS.items()}
        scores[REPUTATION] = Score("Reputation", -HIGHEST_RANK, HIGHEST_RANK)
        scores |= {id: Score(name, 0, HIGHEST_RANK) for id, name in SKILLS.names(content).items()}
        scores |= {id: Score(name_of(id, t), 0, t.ranks) for id, t in TRAITS.of(content).items()}
        if character.is_hero:
            return scores | {POINTS: Score("Points")}
        scores["bulk"] = Score("Bulk", high=MOST_BULK)
        return scores | {id: Score(id.upper()) for id in ("dmg", "pen", "ad", "pv")}

    def revive(self, now: Decision, character: Character) -> None:
        change_body(now, character.id, Body())

    def displaced_by(self, character: Character, item: Item) -> tuple[Item, ...]:
        """Any number of ornaments are worn, but no two that help with the same thing."""
        if item.kind != "ornament":
            return super().displaced_by(character, item)
        ornaments = (worn for worn in character.worn if worn.kind == "ornament")
        return tuple(worn for worn in ornaments if _purpose(worn) == _purpose(item))

    def skills(self, state: State) -> Mapping[str, str]:
        return rollable(content_of(state))

    def task(self, state: State, task: Task) -> Check:
        resisted_by = self.task(state, "notice").skill if task == "steal" else ""
        return Check(skill_for(content_of(state), task, _TASK_STATS[task]), resisted_by=resisted_by)

    def test(self, now: Decision, character: Character, check: Check, to: Audience) -> bool:
        return rolls.make_check(now, character, check, to)

    def chance(self, state: State, character: Character, check: Check) -> Fraction:
        return rolls.chance_of(total(rolls.check_terms(state, character, check)))

    def spell_target(self, target: int) -> str:
        return f"at {-target:+}"

    def initiative(self, state: State, character: Character) -> tuple[str, Term]:
        return "3d6", Term("DEX", quickness(character.score("dex")))

    def actions(self, state: State, character: Character) -> int:
        return quickness(character.score("dex"))

    def actions_show_initiative(self, state: State) -> bool:
        return True

    def attack(self, now: Decision, attacker: Character, target: Character) -> None:
        attack.attack(now, attacker, target)

    def attack_chance(self, state: State, attacker: Character, target: Character) -> Fraction:
        return attack.hit_chance(state, attacker)

    def tactics(
        self, state: State, actor: Character, foes: Sequence[Character]
    ) -> Iterable[Command]:
        return specials.tactics(state, actor, foes)


def _purpose(ornament: Item) -> str:
    return key_of(ornament.labels.get("skill", ""))


RULES = Sla()
