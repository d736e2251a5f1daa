"""The lists that a player chooses from, as this session's packs have them."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import ANYONE, Query
from tabletale.domain.kernel.content import Content, name_of
from tabletale.domain.kernel.names import counted, key_of, listed
from tabletale.domain.kernel.state import State
from tabletale.domain.model.packs import content_of
from tabletale.domain.rulesets.sla.kinds import PACKAGES, SKILLS, TRAITS, rollable
from tabletale.domain.rulesets.sla.stats import ALL_STATS, RACES, STATS

Rows = Iterator[tuple[str, str, str, dict[str, Any]]]
"""Each with its id, its name, a summary, and the same as data."""


def _races(content: Content) -> Rows:
    for id, race in RACES.items():
        limits = {stat: race.limit(stat) for stat in STATS}
        summary = ", ".join(f"{STATS[stat]} {limit}" for stat, limit in limits.items())
        gift = " Regenerates at the start of each turn." if race.regenerates else ""
        yield id, race.name, f"Up to {summary}.{gift}", {"limits": limits}


def _skills(content: Content) -> Rows:
    for id, skill in SKILLS.of(content).items():
        summary = f"{ALL_STATS[skill.stat]}. {skill.description}"
        yield id, name_of(id, skill), summary, {"stat": skill.stat}


def _traits(content: Content) -> Rows:
    names = rollable(content)
    for id, trait in TRAITS.of(content).items():
        price = f"{'Gives' if trait.cost < 0 else 'Costs'} {counted(abs(trait.cost), 'point')}"
        effects = [f"{n:+} {names.get(key_of(key), key)}" for key, n in trait.modifiers.items()]
        effects += [f"{trait.wealth:+} starting money"] if trait.wealth else []
        each = f" for {listed(effects)}" if effects else ""
        ranks = f", each rank up to {trait.ranks}" if trait.ranks > 1 else ""
        summary = f"{price}{each}{ranks}. {trait.description}"
        yield id, name_of(id, trait), summary, {"cost": trait.cost, "ranks": trait.ranks}


def _packages(content: Content) -> Rows:
    names = SKILLS.names(content)
    for id, package in PACKAGES.of(content).items():
        skills = [key_of(skill) for skill in package.skills]
        summary = f"{listed(names[skill] for skill in skills)}. {package.description}"
        yield id, name_of(id, package), summary, {"skills": skills}


_LISTS: dict[str, Callable[[Content], Rows]] = {
    "races": _races,
    "skills": _skills,
    "traits": _traits,
    "packages": _packages,
}


class Rulebook(Query, tag="rulebook"):
    """List the races, skills, traits and training packages, or one of those lists."""

    lines = ("rulebook [topic]",)
    by = ANYONE

    topic: Literal["all", "races", "skills", "traits", "packages"] = "all"

    def answer(self, state: State, seat: Seat) -> dict[str, Any]:
        lists = {
            topic: {
                id: {"name": name, "summary": summary.strip(), **data}
                for id, name, summary, data in rows(content_of(state))
            }
            for topic, rows in _LISTS.items()
            if self.topic in ("all", topic)
        }
        lines = []
        for topic, entries in lists.items():
            lines.append(topic.capitalize())
            lines += [f"  {each['name']}: {each['summary']}" for each in entries.values()]
        return {**lists, "text": "\n".join(lines)}
