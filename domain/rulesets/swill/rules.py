"""Swill, as shared code sees it."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from tabletale.domain.features.turns.quickness import quickness
from tabletale.domain.kernel.arithmetic import Term, total
from tabletale.domain.kernel.audience import Audience
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.names import find, key_of, listed
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character
from tabletale.domain.model.check import Check
from tabletale.domain.model.item import Item
from tabletale.domain.model.ruleset import Ruleset, Score, Sheet, Task
from tabletale.domain.rulesets.swill import checks, experience, sheet
from tabletale.domain.rulesets.swill.attack import attack, hit_chance
from tabletale.domain.rulesets.swill.cast import specials_left
from tabletale.domain.rulesets.swill.spellbook import FREE_SPELLS, spells_known
from tabletale.domain.rulesets.swill.summons import SUMMONS_MOVES
from tabletale.domain.rulesets.swill.tactics import tactics

QUICK_ACTIONS = Option("quick_actions", False, "Whether high Steal gives more actions a turn.")
INITIATIVE_DICE = Option("initiative_dice", 3, "The d6s rolled for initiative.", 1, 20)
TRAP_TARGET = Option("trap_target", 10, "The Steal needed to rig a trap, or to disarm it.")
ORNAMENT_SLOTS = 3

_TASKS: dict[Task, Check] = {
    "steal": Check("steal", rolled=True),
    "notice": Check("steal"),
    "research": Check("cast", target=40, rolled=True),
    "gather": Check("steal", target=40, rolled=True),
}


class Swill(Ruleset):
    title = "Swill"
    version = 2
    sheets_read = ()
    summary = "Fantasy that is quick to learn: Fight, Steal and Cast, on a d100."
    starter = (
        "tabletale.data.starter.shared",
        "tabletale.data.starter.fantasy",
        "tabletale.data.starter.swill",
    )

    def maxima(self, state: State, character: Character) -> dict[str, int]:
        return {"health": sheet.max_health(character), "magic": sheet.max_magic(character)}

    def sheet(self, state: State, character: Character) -> Sheet:
        shown: Sheet = {
            "Skills": {name: character.rating(id) for id, name in sheet.SKILLS.items()},
            "Combat": {
                "Target number": total(sheet.target_number_terms(character)),
                "Base damage": total(sheet.damage_terms(state, character)),
                "Armour": sheet.armour_of(character),
            },
            "Experience": _experience(character),
            "Spells": {
                name: "armed" if character.powers[id] else "known"
                for id, name in spells_known(state, character).items()
            },
            "Special actions": dict.fromkeys(specials_left(state, character).values(), "ready"),
        }
        if (free := character.score(FREE_SPELLS)) > 0:
            shown["Spells"]["To choose"] = free
        return {heading: values for heading, values in shown.items() if values}

    def sheet_basis(self, character: Character) -> object:
        c = character
        return c.kind, c.ref, c.scores, c.powers, c.conditions, c.tried, c.worn

    def forbids_summon(self, actor: Character, move: str) -> str:
        if move not in SUMMONS_MOVES:
            return f"{actor.name} is a summon. It can fight, steal, search and attempt obstacles."
        return ""

    def bystander(self, state: State, blank: Character, skills: Mapping[str, int]) -> Character:
        if any(level < 0 for level in skills.values()):
            raise Refusal("illegal_character", "A skill cannot be below 0.")
        scores = {find(typed, sheet.SKILLS, "skill"): level for typed, level in skills.items()}
        return replace(blank, scores=scores)

    def award(self, now: Decision, character: Character, amount: int, reason: str) -> None:
        experience.award(now, character, amount, reason)

    def settable(self, state: State, character: Character) -> Mapping[str, Score]:
        scores = {id: Score(name) for id, name in sheet.SKILLS.items()}
        scores |= {id: Score(id.title()) for id in ("experience", "damage", "armour")}
        if character.kind in ("monster", "summon"):
            scores["target_number"] = Score("Target number", low=-1_000_000)
            scores["health"] = Score("Max health", low=1)
        else:
            scores["health"] = Score("Extra health", low=-1_000_000)
        scores["magic"] = Score("Extra magic", low=-1_000_000)
        return scores

    def capacity(self, state: State, character: Character) -> int:
        return sheet.levels(character) if character.is_hero else super().capacity(state, character)

    def displaced_by(self, character: Character, item: Item) -> tuple[Item, ...]:
        if item.kind != "ornament":
            return super().displaced_by(character, item)
        ornaments = [worn for worn in character.worn if worn.kind == "ornament"]
        alike = tuple(worn for worn in ornaments if _type(worn) == _type(item))
        if not alike and len(ornaments) >= ORNAMENT_SLOTS:
            choices = listed((worn.name for worn in ornaments), "or")
            raise Refusal("no_slot", f"{character.name} wears three ornaments. Unequip {choices}.")
        return alike

    def skills(self, state: State) -> Mapping[str, str]:
        return sheet.SKILLS

    def task(self, state: State, task: Task) -> Check:
        return Check("steal", TRAP_TARGET.of(state)) if task == "trap" else _TASKS[task]

    def test(self, now: Decision, character: Character, check: Check, to: Audience) -> bool:
        return checks.make_check(now, character, check, to)

    def chance(self, state: State, character: Character, check: Check) -> Fraction:
        return checks.chance(state, character, check)

    def defer(self, now: Decision, character: Character, check: Check) -> bool:
        return checks.defer(now, character, check)

    def initiative(self, state: State, character: Character) -> tuple[str, Term]:
        return f"{INITIATIVE_DICE.of(state)}d6", Term("Steal", quickness(character.score("steal")))

    def actions(self, state: State, character: Character) -> int:
        return quickness(character.score("steal")) if QUICK_ACTIONS.of(state) else 1

    def actions_show_initiative(self, state: State) -> bool:
        return QUICK_ACTIONS.of(state)

    def attack(self, now: Decision, attacker: Character, target: Character) -> None:
        attack(now, attacker, target)

    def attack_chance(self, state: State, attacker: Character, target: Character) -> Fraction:
        return hit_chance(attacker, target)

    def tactics(
        self, state: State, actor: Character, foes: Sequence[Character]
    ) -> Iterable[Command]:
        return tactics(state, actor, foes)


def _type(ornament: Item) -> str:
    return key_of(ornament.labels.get("type", ornament.ref))


def _experience(character: Character) -> dict[str, int | str]:
    earned = character.score("experience")
    if not character.is_hero:
        return {"Worth": earned} if character.kind == "monster" else {}
    level = experience.level_of(character)
    shown: dict[str, int | str] = {
        "Level": level,
        "Experience": earned,
        "Next level at": experience.experience_for(level + 1),
    }
    if to_spend := experience.levels_to_spend(character):
        shown["Levels to spend"] = to_spend
    return shown


RULES = Swill()
