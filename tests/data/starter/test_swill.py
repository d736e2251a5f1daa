"""The Swill starter pack: what it holds, and how its fights go."""

import random

import pytest

from tabletale.data.packs.loader import starter_content
from tabletale.domain.features.turns.attacks import foes_of
from tabletale.domain.model.effects import are_hostile
from tabletale.domain.model.lookup import living_heroes
from tabletale.domain.rulesets.swill.cast import specials_left
from tabletale.domain.rulesets.swill.creation import HEROES
from tabletale.domain.rulesets.swill.kinds import ITEMS, MONSTERS, SPELLS, specials_of
from tests.table import Table

CONTENT = starter_content("swill")
THREE = ("brakka", "wren", "osric")
FOUR = (*THREE, "maud")


def boldest_line(table, chance):
    """The first special action left, or the dearest harmful spell, or else an attack."""
    state, actor = table.state, table[table.up]
    foes = [foe.id for foe in foes_of(state, actor)]
    chance.shuffle(foes)
    specials = specials_of(state, actor)
    powers = [("special", id, specials[id]) for id in specials_left(state, actor)]
    spells = [("cast", id, SPELLS.of(CONTENT)[id]) for id in actor.powers]
    spells.sort(key=lambda each: -each[2].cost)
    powers += [each for each in spells if each[2].cost <= actor.pools["magic"].now]
    for verb, id, power in powers:
        if "damage" in power.effects and are_hostile(state, power.effects):
            return f"{verb} {id} on {','.join(foes[: power.targets])}"
    return f"attack {foes[0]}"


def survivors(party, spawns, fights):
    """How many heroes are left after each fight to the death, with no healing and no retreat."""
    left = []
    for seed in range(fights):
        table, chance = Table(players=(), seed=str(seed)), random.Random(seed)
        for line in (*(f"pick {h}" for h in party), *(f"spawn {s}" for s in spawns), "fight"):
            table.gm(line)
        while table.up:
            table.gm(boldest_line(table, chance))
        left.append(len(living_heroes(table.state)))
    return left


def test_three_heroes_usually_beat_four_goblins_and_a_shaman():
    assert sum(map(bool, survivors(THREE, ("goblin 4", "goblin-shaman"), 20))) >= 16


@pytest.mark.parametrize("rare", [id for id, each in MONSTERS.of(CONTENT).items() if each.rare])
def test_a_rare_monster_usually_kills_someone(rare):
    assert sum(left < 4 for left in survivors(FOUR, (rare,), 10)) >= 7
    assert MONSTERS.of(CONTENT)[rare].specials
    assert MONSTERS.of(CONTENT)[rare].special_loot


def test_there_is_a_monster_for_every_loot_level():
    assert {each.loot_level for each in MONSTERS.of(CONTENT).values()} == set(range(11))


def test_a_guise_belongs_to_one_item_and_is_no_items_name():
    guises = [each.guise for each in ITEMS.of(CONTENT).values() if each.guise]
    assert len(guises) == len(set(guises) - set(ITEMS.names(CONTENT).values())) > 20


@pytest.mark.parametrize("id", HEROES.of(CONTENT))
def test_a_ready_made_hero_has_nothing_left_to_choose_and_all_its_gear(id):
    table = Table()
    table.do("Ana", f"pick {id} named Ana")
    assert not {"train", "learn"} & set(table.view("Ana")["can"][table["Ana"].id])
    carried = tuple(item.ref for item in table["Ana"].goods.items.values())
    assert carried == HEROES.of(CONTENT)[id].gear
