"""Fudge, as shared code sees it."""

from collections.abc import Mapping
from fractions import Fraction

from tabletale.domain.kernel.arithmetic import Term, total
from tabletale.domain.kernel.audience import Audience
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.names import find
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character
from tabletale.domain.model.check import Check
from tabletale.domain.model.item import Item
from tabletale.domain.model.packs import content_of
from tabletale.domain.model.ruleset import Ruleset, Score, Sheet, Task
from tabletale.domain.rulesets.fudge import attack, checks, levels, sheet
from tabletale.domain.rulesets.fudge.sheet import MAX_LEVEL, SKILLS, skill_terms

ACTIONS = Option("actions", 1, "The actions in a turn.", 1, 5)

_TASKS: dict[Task, Check] = {
    "steal": Check("athletics", resisted_by="investigation"),
    "notice": Check("investigation"),
    "trap": Check("investigation", target=1),
    "research": Check("investigation", target=1),
    "gather": Check("investigation", target=0),
}


class Fudge(Ruleset):
    title = "Fudge"
    version = 2
    sheets_read = ()
    summary = "Light rules for any tale: four skills on 4dF, and levels that the GM awards."
    starter = (
        "tabletale.data.starter.shared",
        "tabletale.data.starter.fantasy",
        "tabletale.data.starter.fudge",
    )
    other_rolls = ("defence",)

    def maxima(self, state: State, character: Character) -> dict[str, int]:
        return {"health": sheet.max_health(character)}

    def sheet(self, state: State, character: Character) -> Sheet:
        percent = sheet.health_percent(character)
        word = "Dead" if character.dead else self.health_word(state, character)
        shown: Sheet = {
            "Skills": {name: character.rating(id) for id, name in SKILLS.items()},
            "Combat": {
                "Health": f"{percent}% ({word})",
                "Movement": total(skill_terms(character, "athletics")),
                "Attacking strength": total(skill_terms(character, "fighting", "damage")),
                "Defending strength": total(skill_terms(character, "fighting", "armour")),
            },
        }
        if to_place := character.score(levels.TO_PLACE):
            shown["Skills"]["Levels to place"] = to_place
        return shown

    def bystander(self, state: State, blank: Character, skills: Mapping[str, int]) -> Character:
        scores = {"physique": 1} | {find(k, SKILLS, "skill"): n for k, n in skills.items()}
        for skill, level in scores.items():
            if not (lowest := levels.lowest_level(skill)) <= level <= MAX_LEVEL:
                message = f"{SKILLS[skill]} runs from {lowest:,} to {MAX_LEVEL:,}."
                raise Refusal("illegal_character", message)
        return replace(blank, scores=scores)

    def award(self, now: Decision, character: Character, amount: int, reason: str) -> None:
        levels.award(now, character, amount, reason)

    def health_word(self, state: State, character: Character) -> str:
        return sheet.word_for(content_of(state), sheet.health_percent(character))

    def settable(self, state: State, character: Character) -> Mapping[str, Score]:
        scores = {
            id: Score(name, levels.lowest_level(id), MAX_LEVEL) for id, name in SKILLS.items()
        }
        if character.is_hero:
            return scores | {levels.TO_PLACE: Score("Levels to place")}
        return scores | {"damage": Score("Damage"), "armour": Score("Armour")}

    def displaced_by(self, character: Character, item: Item) -> tuple[Item, ...]:
        """One ornament is worn at a time."""
        if item.kind == "ornament":
            return tuple(worn for worn in character.worn if worn.kind == "ornament")
        return super().displaced_by(character, item)

    def skills(self, state: State) -> Mapping[str, str]:
        return SKILLS

    def task(self, state: State, task: Task) -> Check:
        return _TASKS[task]

    def test(self, now: Decision, character: Character, check: Check, to: Audience) -> bool:
        return checks.make_check(now, character, check, to)

    def chance(self, state: State, character: Character, check: Check) -> Fraction:
        return checks.chance(state, character, check)

    def initiative(self, state: State, character: Character) -> tuple[str, Term]:
        return "4dF", Term("Athletics", total(skill_terms(character, "athletics")))

    def actions(self, state: State, character: Character) -> int:
        return ACTIONS.of(state)

    def attack(self, now: Decision, attacker: Character, target: Character) -> None:
        attack.attack(now, attacker, target)

    def attack_chance(self, state: State, attacker: Character, target: Character) -> Fraction:
        return attack.hit_chance(attacker, target)


RULES = Fudge()
