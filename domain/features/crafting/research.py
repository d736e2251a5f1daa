"""Learning a material's attributes: by a check, once between rests, or from someone who knows."""

from tabletale.domain.features.characters.rest import named_or_party
from tabletale.domain.features.checks.check import SkillName, find_skill
from tabletale.domain.features.checks.obstacles import needs
from tabletale.domain.features.crafting.lore import (
    LORE,
    HeldName,
    LearnedName,
    MakeableName,
    find_recipes,
    heard_of_by,
    held_by,
    learn,
    learned_by,
    lore_of,
    note_recipe,
)
from tabletale.domain.features.turns.moves import Move
from tabletale.domain.kernel.audience import GM, Who
from tabletale.domain.kernel.command import GM_ONLY, Command, Modifier
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Register, State
from tabletale.domain.model.character import Character, note_try, owners_of
from tabletale.domain.model.check import Check
from tabletale.domain.model.item_kind import every_ware
from tabletale.domain.model.lookup import CharacterNames
from tabletale.domain.model.material import AnyMaterialName, Cabinet, cabinet_parts
from tabletale.domain.model.ruleset import rules_of

RESEARCH_CHECKS = Register("research_checks", "game", Check)
"""By material, and under "" for all the others."""


def research_check(state: State, material: str) -> Check:
    tuned = RESEARCH_CHECKS.of(state)
    return tuned.get(material) or tuned.get("") or rules_of(state).task(state, "research")


def research_try(material: str) -> str:
    return f"research {material}"


class Baffled(Event, tag="research_failed"):
    who: Who
    material: Who

    def tell(self) -> str:
        return f"{self.who} learns nothing of {self.material}, and may try again after a rest."


class Research(Move, tag="research"):
    """Study a material that you hold, to learn its attributes. It is not used up."""

    lines = ("research <material>", "study <material>")
    timing = "peace"

    material: HeldName

    def act(self, now: Decision, actor: Character) -> None:
        state = now.state
        held = held_by(state, actor)
        known = heard_of_by(state, actor)
        material = Cabinet(state)[
            find(self.material, held, f"material on {actor.name}", known, every_ware(state))
        ]
        if lore_of(state, actor.id).knows(material):
            raise Refusal("already_known", f"{actor.name} knows all about {material.name}.")
        if research_try(material.id) in actor.tried:
            message = f"{actor.name} has already studied {material.name}, and must rest first."
            raise Refusal("already_tried", message)
        note_try(now, actor, research_try(material.id))
        owners = owners_of(state, actor)
        if rules_of(state).test(now, actor, research_check(state, material.id), owners):
            learn(now, actor, material)
        else:
            now.emit(Baffled(actor.who, material.who), to=owners)

    @classmethod
    @reads(LORE, cabinet_parts)
    def open_to(cls, state: State, actor: Character) -> bool:
        if not actor.goods.materials:
            return False
        learned, cabinet = lore_of(state, actor.id).learned, Cabinet(state)
        for item in actor.goods.materials:
            material = cabinet.behind(item) if item.is_known_to(actor.id) else None
            if material and learned.get(material.id) != material.attributes:
                return True
        return False


class ResearchTuned(Event, tag="research_tuned"):
    material: Who | None
    check: Check
    needs: str

    def evolve(self, state: State) -> State:
        return RESEARCH_CHECKS.set(state, self.material.id if self.material else "", self.check)

    def tell(self) -> str:
        what = f"Research of {self.material}" if self.material else "Research"
        modifier = f", at {self.check.modifier:+}" if self.check.modifier else ""
        return f"{what} now needs {self.needs}{modifier}."


class TuneResearch(Command, tag="tune_research"):
    """Set the check for research, or for one material: `tune research of star iron modifier=-20`.

    What you leave out stays as it is. With nothing given, it goes back to the ruleset's usual.
    """

    lines = ("tune research [of <material>] [needs <skill> [target]]",)
    by = GM_ONLY

    material: AnyMaterialName = ""
    skill: SkillName = ""
    target: Modifier | None = None
    modifier: Modifier | None = None

    def decide(self, now: Decision) -> None:
        state = now.state
        material = Cabinet(state).find(self.material).who if self.material else None
        check = usual = rules_of(state).task(state, "research")
        if self.skill or self.target is not None or self.modifier is not None:
            present = research_check(state, material.id if material else "")
            check = tuned(state, present, self.skill, self.target)
        if self.modifier is not None:
            check = replace(check, modifier=usual.modifier + self.modifier)
        now.emit(ResearchTuned(material, check, needs(state, check, knows_target=True)), to=GM)


def tuned(state: State, usual: Check, skill: str, target: int | None) -> Check:
    return replace(
        usual,
        skill=find_skill(state, skill) if skill else usual.skill,
        target=usual.target if target is None else target,
    )


class Shared(Event, tag="lore_shared"):
    who: Who
    pupil: Who
    what: str

    def tell(self) -> str:
        return f"{self.who} shows {self.pupil} {self.what}."


def _pupils(now: Decision, teacher: Character, typed: tuple[str, ...]) -> list[Character]:
    """Those to share with. One who knows it already is not refused, which would leak that."""
    pupils = [each for each in named_or_party(now, typed) if each.id != teacher.id]
    if not pupils:
        raise Refusal("nobody", f"There is nobody but {teacher.name} to share it with.")
    return pupils


class Share(Move, tag="share"):
    """Tell the party, or those named, the attributes of a material that you have learned."""

    lines = ("share <material> [with <targets>]",)
    timing = "peace"

    material: LearnedName
    targets: CharacterNames = ()

    def act(self, now: Decision, actor: Character) -> None:
        state = now.state
        noun, known = f"material that {actor.name} knows", heard_of_by(state, actor)
        id = find(self.material, learned_by(state, actor), noun, known)
        material = Cabinet(state)[id]
        for pupil in _pupils(now, actor, self.targets):
            shared = Shared(actor.who, pupil.who, f"the notes on {material.name}")
            now.emit(shared, to=owners_of(state, actor, pupil))
            learn(now, pupil, material)

    @classmethod
    @reads(LORE)
    def open_to(cls, state: State, actor: Character) -> bool:
        return bool(lore_of(state, actor.id).learned)


class ShareRecipe(Move, tag="share_recipe"):
    """Copy your recipes for a material into the books of the party, or of those named."""

    lines = ("share recipe [for] <material> [with <targets>]",)
    timing = "peace"

    material: MakeableName
    targets: CharacterNames = ()

    def act(self, now: Decision, actor: Character) -> None:
        state, cabinet = now.state, Cabinet(now.state)
        recipes = find_recipes(state, actor, self.material)
        what = "; ".join(recipe.spell(cabinet) for recipe in recipes)
        for pupil in _pupils(now, actor, self.targets):
            shared = Shared(actor.who, pupil.who, f"a recipe: {what}")
            now.emit(shared, to=owners_of(state, actor, pupil))
            for recipe in recipes:
                note_recipe(now, pupil, recipe.ingredients, recipe.result)

    @classmethod
    @reads(LORE)
    def open_to(cls, state: State, actor: Character) -> bool:
        return bool(lore_of(state, actor.id).recipes)


class Impart(Command, tag="impart"):
    """Let the party, or those named, learn a material's attributes, as from a book or a sage."""

    lines = ("impart <material> [to <targets>]",)
    by = GM_ONLY

    material: AnyMaterialName
    targets: CharacterNames = ()

    def decide(self, now: Decision) -> None:
        material = Cabinet(now.state).find(self.material)
        pupils = named_or_party(now, self.targets)
        if all(lore_of(now.state, each.id).knows(material) for each in pupils):
            raise Refusal("already_known", f"They know all about {material.name} already.")
        for pupil in pupils:
            learn(now, pupil, material)
