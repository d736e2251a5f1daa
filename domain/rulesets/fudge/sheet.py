"""Skills, and the health that follows from them."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta

from tabletale.domain.kernel.arithmetic import Term, secretly
from tabletale.domain.kernel.command import Name
from tabletale.domain.kernel.content import Content, Fault, Kind, name_of
from tabletale.domain.kernel.record import Record
from tabletale.domain.model.character import Character

Skill = Literal["fighting", "athletics", "physique", "investigation"]
SKILLS = {name.lower(): name for name in ("Fighting", "Athletics", "Physique", "Investigation")}

MAX_LEVEL = 1_000
"""Either way from 0. Health grows as the cube of the levels, and must fit the wire."""
Level = Annotated[int, Meta(ge=-MAX_LEVEL, le=MAX_LEVEL)]


def health_from(fighting: int, athletics: int, physique: int) -> int:
    """Rounded up, so that the same blow is fatal as with the exact figure."""
    tenth, scale = Fraction("0.1"), Fraction("1.25")
    exact = (((fighting + tenth) * scale) * ((athletics + tenth) * scale) + 10) * physique
    return ceil(exact)


def max_health(character: Character) -> int:
    """The score `health`, and worn gear, add to the formula."""
    skills = (character.score(skill) for skill in ("fighting", "athletics", "physique"))
    extra = character.score("health") + sum(i.stats.get("health", 0) for i in character.worn)
    return max(1, health_from(*skills) + extra)


def health_percent(character: Character) -> int:
    """Rounded down, but only the dead are at 0."""
    health = character.health
    return max(min(1, health.now), 100 * health.now // health.max)


class Rung(Record):
    """The word for health of at least this `percent`."""

    percent: Annotated[int, Meta(ge=0, le=100)]
    name: Name = ""


def _ladder_faults(content: Content) -> Iterator[Fault]:
    rungs = LADDER.of(content)
    if all(rung.percent for rung in rungs.values()):
        yield Fault(next(iter(rungs), ""), "The health ladder needs a word with percent: 0.")


LADDER = Kind("health_words", "health word", Rung, ("health_words",), faults=_ladder_faults)


def word_for(content: Content, percent: int) -> str:
    reached = [(id, rung) for id, rung in LADDER.of(content).items() if rung.percent <= percent]
    return name_of(*max(reached, key=lambda pair: pair[1].percent))


def skill_terms(character: Character, skill: str, *also: str) -> tuple[Term, ...]:
    """A skill with its bonuses, and those to the numbers named `also`, such as `armour`."""
    natural = (Term(name, character.score(name)) for name in also if character.score(name))
    terms = (Term(SKILLS[skill], character.score(skill)), *natural)
    return secretly((*terms, *character.modifiers(skill, *also)), not character.is_open)
