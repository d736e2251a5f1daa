"""A planned hero: what it costs, which rules it breaks, and the character that it makes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from msgspec import Meta

from tabletale.domain.kernel.content import Content, name_of
from tabletale.domain.kernel.names import find, key_of
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character
from tabletale.domain.model.packs import content_of
from tabletale.domain.rulesets.sla.kinds import PACKAGES, POINTS, SKILLS, TRAITS
from tabletale.domain.rulesets.sla.stats import (
    HIGHEST_RANK,
    LOWEST_STAT,
    RACES,
    STARTING_STAT,
    STAT_COST,
    STATS,
    cost_of_rank,
    find_race,
)

STARTING_POINTS = Option("starting_points", 100, "The points that a new hero has to spend.")
STARTING_RANK = Option("starting_rank", 3, "The highest rank that a new hero buys.", 1, 10)
MOST_REFUNDED = Option("most_refunded", 30, "The most points from disadvantages and lowered stats.")
PACKAGE_RANK = Option("package_rank", 2, "The rank at which a package starts a new skill.", 0, 10)
PACKAGE_GAIN = Option("package_gain", 1, "The ranks that a package adds to a known skill.", 0, 10)

Number = Annotated[int, Meta(ge=-1000, le=1000)]
"""A stat or rank as it is typed. The range is wide, so that the rules can name what is wrong."""


class Plan(Record):
    """Every name in it is an id. `ranks` holds the stats that are not 8, skills and traits."""

    race: str = "human"
    package: str = ""
    ranks: dict[str, int] = {}

    def stat(self, stat: str) -> int:
        return self.ranks.get(stat, STARTING_STAT)


def buyable(content: Content) -> dict[str, str]:
    return STATS | SKILLS.names(content) | TRAITS.names(content)


def parted(
    content: Content, name: str, race: str, ranks: Mapping[str, int]
) -> tuple[str, dict[str, int]]:
    """Repairs a line that took a key's first words for the name, as in `Ana good looks=1`."""
    if race and key_of(f"{race} {name}") in RACES:
        return "", dict(ranks)
    words, known = name.split(), buyable(content)
    for cut in range(len(words)):
        for key in ranks:
            if (id := key_of(" ".join([*words[cut:], key]))) in known:
                return " ".join(words[:cut]), {id if k == key else k: n for k, n in ranks.items()}
    return " ".join(words), dict(ranks)


def amended(
    content: Content, plan: Plan, race: str, package: str, ranks: Iterable[tuple[str, int]]
) -> tuple[Plan, list[str]]:
    """The plan with these choices as they were typed, and what is wrong with any of the names."""
    problems = []
    try:
        plan = replace(plan, race=find_race(race) if race else plan.race)
    except Refusal as refusal:
        plan = replace(plan, race="")
        problems.append(refusal.message)
    if key_of(package) == "none":
        plan = replace(plan, package="")
    elif package:
        try:
            plan = replace(plan, package=PACKAGES.find(content, package)[0])
        except Refusal as refusal:
            problems.append(refusal.message)
    names, chosen = buyable(content), dict[str, int]()
    for typed, rank in ranks:
        try:
            id = find(typed, names, "stat, skill or trait")
        except Refusal as refusal:
            problems.append(f"{typed}: {refusal.message}")
            continue
        if chosen.setdefault(id, rank) != rank:
            problems.append(f"{names[id]} is given as both {chosen[id]} and {rank}.")
    merged = (plan.ranks | chosen).items()
    kept = {id: rank for id, rank in merged if rank != (STARTING_STAT if id in STATS else 0)}
    return replace(plan, ranks=kept), problems


def _prices(content: Content, plan: Plan) -> Iterator[int]:
    """The price of each choice. One that gives points is negative."""
    traits = TRAITS.of(content)
    for id, rank in plan.ranks.items():
        if id in STATS:
            yield (rank - STARTING_STAT) * STAT_COST
        else:
            yield traits[id].cost * max(0, rank) if id in traits else cost_of_rank(max(0, rank))


def points_left(state: State, plan: Plan) -> int:
    return STARTING_POINTS.of(state) - sum(_prices(content_of(state), plan))


def refunded(state: State, plan: Plan) -> int:
    return -sum(price for price in _prices(content_of(state), plan) if price < 0)


def _stat_problems(state: State, plan: Plan) -> Iterator[str]:
    race, lowest = RACES.get(plan.race), LOWEST_STAT.of(state)
    for stat, name in STATS.items():
        if race and plan.stat(stat) > (limit := race.limit(stat)):
            yield f"{name} {plan.stat(stat)} is over a {race.name}'s limit of {limit}."
        if plan.stat(stat) < lowest:
            yield f"{name} cannot be below {lowest}."


def _rank_problems(state: State, ranks: Mapping[str, int]) -> Iterator[str]:
    content, starting = content_of(state), STARTING_RANK.of(state)
    names, traits = buyable(content), TRAITS.of(content)
    for id, rank in ranks.items():
        highest = traits[id].ranks if id in traits else HIGHEST_RANK
        if rank < 0:
            yield f"{names[id]} cannot be below rank 0."
        elif rank > highest:
            also = f", and a new hero's is {starting}" if starting < highest else ""
            yield f"{names[id]} {rank} is over the limit of rank {highest}{also}."
        elif rank > starting:
            yield f"{names[id]} {rank} is over a new hero's limit of rank {starting}."
    clashes = {
        tuple(sorted((name_of(id, trait), names[other]))): None
        for id, trait in traits.items()
        for other in map(key_of, trait.excludes)
        if ranks.get(id, 0) > 0 and ranks.get(other, 0) > 0
    }
    yield from (f"{one} and {other} rule each other out." for one, other in clashes)


def broken_rules(state: State, plan: Plan) -> list[str]:
    ranks = {id: rank for id, rank in plan.ranks.items() if id not in STATS}
    broken = [*_stat_problems(state, plan), *_rank_problems(state, ranks)]
    if (gained := refunded(state, plan)) > (most := MOST_REFUNDED.of(state)):
        broken.append(f"Disadvantages and lowered stats give {gained} points; the most is {most}.")
    if (left := points_left(state, plan)) < 0:
        budget = STARTING_POINTS.of(state)
        broken.append(f"That costs {budget - left} points, and a new hero has {budget}.")
    return broken


def embodied(state: State, plan: Plan, blank: Character) -> Character:
    """The training package is free, and comes on top of the ranks that were bought."""
    scores = dict.fromkeys(STATS, STARTING_STAT) | plan.ranks
    labels = {"race": plan.race}
    if plan.package:
        labels["package"] = plan.package
        package, new = PACKAGES.of(content_of(state))[plan.package], PACKAGE_RANK.of(state)
        for skill in map(key_of, package.skills):
            known = plan.ranks.get(skill, 0)
            scores[skill] = min(HIGHEST_RANK, known + PACKAGE_GAIN.of(state)) if known else new
    scores[POINTS] = max(0, points_left(state, plan))
    return replace(blank, scores=scores, labels=labels)


def lawful(state: State, plan: Plan, blank: Character, problems: Iterable[str] = ()) -> Character:
    """The character, or a refusal that names every broken rule."""
    if broken := [*problems, *broken_rules(state, plan)]:
        raise Refusal("illegal_character", " ".join(broken))
    return embodied(state, plan, blank)
