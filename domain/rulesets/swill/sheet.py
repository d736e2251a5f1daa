"""The numbers that follow from a character's three skills and its gear."""

from tabletale.domain.kernel.arithmetic import Term, secretly, total
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character

SKILLS = {"fight": "Fight", "steal": "Steal", "cast": "Cast"}
BASE_HEALTH = 50
EVEN_ODDS = 50
"""The usual target number: between equals, half the faces of a d100 beat it."""

UNARMED_DAMAGE = Option("unarmed_damage", 1, "The base damage of someone with no weapon.")
CAST_PER_SPELL = Option("cast_per_spell", 5, "The levels of Cast that arm one more spell.", 1)


def levels(character: Character) -> int:
    return character.score("fight") + character.score("steal") + character.score("cast")


def from_gear(character: Character, stat: str) -> int:
    return sum(item.stats.get(stat, 0) for item in character.worn)


def max_health(character: Character) -> int:
    """A monster's health is its own number. For anyone else, that score is an extra."""
    own = character.score("health")
    if character.kind in ("hero", "bystander"):
        own += BASE_HEALTH + levels(character)
    return max(1, own + from_gear(character, "health"))


def max_magic(character: Character) -> int:
    extra = character.score("magic") + from_gear(character, "magic")
    return max(0, character.score("cast") ** 2 + extra)


def spell_slots(state: State, character: Character) -> int:
    cast = character.score("cast")
    return 1 + cast // CAST_PER_SPELL.of(state) if cast > 0 else 0


def _as_known(character: Character, *terms: Term) -> tuple[Term, ...]:
    return terms if character.is_open else secretly(terms)


def skill_terms(character: Character, skill: str) -> tuple[Term, ...]:
    """A skill with its bonuses, as it resists."""
    own = Term(SKILLS[skill], character.score(skill))
    return _as_known(character, own, *character.modifiers(skill))


def effort_terms(character: Character, skill: str) -> tuple[Term, ...]:
    """A skill with its bonuses, as it is used."""
    return (*skill_terms(character, skill), *_as_known(character, *character.modifiers("rolls")))


def target_number_terms(character: Character) -> tuple[Term, ...]:
    if character.kind in ("monster", "summon"):
        own = Term("target number", character.score("target_number"))
        return _as_known(character, own, *character.modifiers("fight"))
    return (Term("", EVEN_ODDS), *skill_terms(character, "fight"))


def damage_terms(state: State, character: Character) -> tuple[Term, ...]:
    terms = character.modifiers("damage")
    unarmed = all(item.kind != "weapon" for item in character.worn)
    if natural := character.score("damage"):
        terms = (Term("base", natural), *terms)
    elif character.kind in ("hero", "bystander") and unarmed:
        terms = (Term("unarmed", UNARMED_DAMAGE.of(state)), *terms)
    return _as_known(character, *terms)


def armour_of(character: Character) -> int:
    return max(0, character.score("armour") + total(character.modifiers("armour")))
