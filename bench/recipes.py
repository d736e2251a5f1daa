"""Finding every recipe of 4 ingredients among 500 materials, against trying each combination."""

import random
import time
from itertools import combinations_with_replacement
from math import comb

from bench.measuring import duration, figure, ratio, seconds
from tabletale.domain.features.crafting.search import combinations
from tabletale.domain.model.recipe_costs import Packing, Vector

ATTRIBUTES = [f"a{number}" for number in range(12)]
SMALL, LARGE = 60, 500


def shelf(size: int) -> tuple[Vector, dict[str, Vector]]:
    """The worst case: every material fits within the target, so none is ruled out at a glance."""
    chance = random.Random(size)
    materials: dict[str, Vector] = {
        f"m{number}": {id: chance.randint(10, 40) for id in ATTRIBUTES} for number in range(size)
    }
    parts = chance.sample(list(materials.values()), 4)
    return {id: sum(part[id] for part in parts) for id in ATTRIBUTES}, materials


def searched(target: Vector, materials: dict[str, Vector]) -> int:
    return sum(1 for _ in combinations(target, materials, [4]))


def tried(target: Vector, materials: dict[str, Vector]) -> int:
    """With the same packed integers, so that only the method differs."""
    packing = Packing([target, *materials.values()])
    whole, parts = packing.pack(target), map(packing.pack, materials.values())
    return sum(a + b + c + d == whole for a, b, c, d in combinations_with_replacement(parts, 4))


def run() -> None:
    small, large = shelf(SMALL), shelf(LARGE)
    assert searched(*small) == tried(*small) > 0
    search = seconds(lambda: searched(*large), clock=time.process_time)
    trial = seconds(lambda: tried(*small), clock=time.process_time)
    scaled = trial * comb(LARGE + 3, 4) / comb(SMALL + 3, 4)
    figure(f"Recipes found among {LARGE}", searched(*large))
    duration(f"Search among {LARGE} (processor time)", search)
    duration(f"Trying each among {SMALL}", trial)
    ratio(f"Trying each, scaled to {LARGE}, over the search", scaled, search)
