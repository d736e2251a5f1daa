import pytest

from tabletale.domain.rulesets.swill.experience import experience_for, level_at
from tests.domain.party import hurt, party, scene

# The rulebook's table: the total experience at each level from 0 to 100.
TOTALS = [
    0, 100, 300, 600, 1000, 1500, 2100, 2800, 3600, 4500,
    5500, 6600, 7800, 9100, 10500, 12000, 13600, 15300, 17100, 19000,
    21000, 23100, 25300, 27600, 30000, 32500, 35100, 37800, 40600, 43500,
    46500, 49600, 52800, 56100, 59500, 63000, 66600, 70300, 74100, 78000,
    82000, 86100, 90300, 94600, 99000, 103500, 108100, 112800, 117600, 122500,
    127500, 132600, 137800, 143100, 148500, 154000, 159600, 165300, 171100, 177000,
    183000, 189100, 195300, 201600, 208000, 214500, 221100, 227800, 234600, 241500,
    248500, 255600, 262800, 270100, 277500, 285000, 292600, 300300, 308100, 316000,
    324000, 332100, 340300, 348600, 357000, 365500, 374100, 382800, 391600, 400500,
    409500, 418600, 427800, 437100, 446500, 456000, 465600, 475300, 485100, 495000,
    505000,
]  # fmt: skip


def test_the_rulebooks_table():
    assert [experience_for(level) for level in range(101)] == TOTALS
    assert [level_at(total) for total in TOTALS] == list(range(101))
    assert [level_at(total - 1) for total in TOTALS[1:]] == list(range(100))


def earned(table, *names):
    return [table[name].score("experience") - 37_800 for name in names]


def test_several_levels_can_arrive_at_once():
    table = party("", "", starting_levels=0)
    assert table.gm("award 600 to Ana for the riddle") == (
        "Ana gains 600 experience for the riddle (600 in all).\n"
        "Ana reaches level 3, and has 3 levels to spend with /train."
    )


def test_each_level_is_spent_on_a_skill():
    table = scene("award 5700 to Ana")
    hurt(table, "Ana", 10)
    assert table.do("Ana", "train cast") == "Ana trains Cast to 8."
    assert table.refusal("Ana", "train fight 2").message == "Ana has 1 level to spend."
    assert (table["Ana"].health.now, table["Ana"].health.max) == (68, 78)
    assert table["Ana"].pools["magic"].max == 64


def test_a_monsters_experience_is_split_with_none_lost():
    table = scene("create Cy", "spawn goblin")
    table.fight("Ben", "Ana", "Cy", "Goblin")
    table.do("Ben", "attack", dice=[100])
    assert earned(table, "Ben", "Ana", "Cy") == [34, 33, 33]


def test_only_the_living_in_the_fight_share():
    table = scene("create Cy", "create Di", "spawn goblin")
    table.fight("Ana", "Ben", "Cy", "Goblin")
    table.do("Ana", "flee")
    hurt(table, "Cy", 99)
    table.do("Ben", "attack", dice=[100])
    assert earned(table, "Ana", "Ben", "Cy", "Di") == [0, 100, 0, 0]


def test_a_fallen_ally_is_worth_nothing():
    table = scene("spawn wolf side=heroes", "spawn goblin")
    table.fight("Ana", "Wolf", "Goblin")
    hurt(table, "Wolf", 99)
    assert earned(table, "Ana") == [0]


@pytest.mark.parametrize(("target", "gain"), [(20, 250), (99, 0)])
def test_a_check_can_pay_for_success(target, gain):
    assert earned(scene(f"check fight {target} for Ben award=250"), "Ben") == [gain]
