"""Each attribute here is a large number, which gives itself away in whatever carries it."""

import re
from contextlib import suppress
from random import Random

import pytest

from tabletale.domain import engine
from tabletale.domain.features.crafting.view import Materials, Recipes
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.story import story_for
from tests.domain.features.crafting.workshop import Workshop

ORES = {"Ash": 100_003, "Bog": 200_033, "Coal": 700_333, "Dross": 900_001}
PACK = {"materials.yml": "\n".join(f"{name}: {{hardness: {n}}}" for name, n in ORES.items())}


def large_numbers(told):
    return {int(n) for n in re.findall(r"(?<![\w.])\d{6,}\b", str(told))}


def random_line(chance, table):
    seat, hero, other = chance.choice([("Ana", "Ada", "Bo"), ("Ben", "Bo", "Ada")])
    a, b = chance.choices([*table.holds(hero), *ORES], k=2)
    return chance.choice(
        [
            ("GM", f'grant 3 "{a}" to {hero}'),
            ("GM", chance.choice(["rest", "working hurried", "undo", f'price "{a}" at 3'])),
            (seat, f'combine "{a}", "{b}"'),
            (seat, f'combine "{b}", "{a}"'),
            (seat, chance.choice([f'research "{a}"', f'share "{a}"', f'share recipe "{a}"'])),
            (seat, chance.choice([f'give "{a}" to {other}', f"name it N{table.state.seq}"])),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_nothing_shown_to_a_seat_carries_an_attribute_that_it_has_not_learned(seed):
    chance, table = Random(seed), Workshop(files=PACK, seed=str(seed))
    learned = {"Ana": set(), "Ben": set(), "Spectator": set()}
    for _ in range(200):
        name, line = random_line(chance, table)
        try:
            answer = table.do(name, line)
        except Refusal as refusal:
            answer = refusal.message
        answers = {name: answer}
        for name, known in learned.items():
            seat = table.seat(name)
            shown = story_for(seat, table.log[-1].events)
            for event in shown:
                if event["type"] == "material_learned":
                    assert table.view(name)["characters"][event["who"]["id"]]["seat"] == seat.id
                    known |= large_numbers(event["attributes"])
            shown += [answers.get(name), table.view(name) | {"dice": ""}]
            with suppress(Refusal):
                shown += [engine.answer(table.state, seat, q) for q in (Materials(), Recipes())]
            assert large_numbers(shown) <= known, line
    assert learned["Ana"] | learned["Ben"]
    assert large_numbers(table.gm("materials")) - learned["Ana"] - learned["Ben"]


def test_the_designers_tools_are_the_gms():
    queries = catalogue("swill").queries
    assert {queries[tag].by for tag in ("try_sum", "find_recipes", "design_recipe")} == {("gm",)}
