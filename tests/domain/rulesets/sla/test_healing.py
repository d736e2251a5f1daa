"""Wounds, bleeding, healing and regeneration."""

import pytest

from tests.domain.rulesets.sla.positions import duel, location, seen, table_with, three


def wounds(table):
    return sum(each["wounds"] for each in seen(table)["locations"].values())


def next_round(table):
    """From Ana's turn to her next."""
    table.do("Ana", "end turn")
    return table.gm("end turn")


def test_each_wound_is_minus_1_to_rolls():
    table = table_with()
    table.gm("wound Ana")
    table.gm("wound Ana")
    assert "− wounds 2 = 11. Failure." in table.do("Ana", "check pistol", dice=three(12))


def test_each_wound_bleeds_1_from_the_total_every_5_of_its_own_rounds():
    table, health = duel(), []
    table.gm("wound Ana for 1")
    for round in range(1, 11):
        next_round(table)
        health.append(table["Ana"].health.now)
        if round == 2:
            table.gm("wound Ana for 1")
    assert health == [20, 20, 19, 19, 18, 18, 17, 17, 17, 16]
    assert location(table, "torso")["now"] == 19


def test_one_can_bleed_to_death_in_rounds_passed_outside_a_fight():
    table = table_with()
    table.gm("wound Ana for 20")
    table.gm("wait 4")
    assert not table["Ana"].dead
    assert "Ana dies." in table.gm("wait 1")


def test_healing_a_wound_restores_no_hit_points():
    table = table_with()
    table.gm("wound Ana for 4")
    table.do("Ana", "use patch")
    assert (wounds(table), table["Ana"].health.now) == (0, 17)
    assert table.refusal("GM", "staunch Ana").code == "already_so"


def test_a_drug_takes_the_whole_turn_and_works_at_the_start_of_the_next():
    table = duel()
    table.gm("wound Ana for 9")
    table.do("Ana", "use shot", dice=[5])
    assert (table.up, table["Ana"].health.now) == ("Foe", 12)
    assert "Ana regains 5 health from Shot (17/21)." in table.gm("end turn")
    assert (location(table, "torso")["now"], wounds(table)) == (17, 1)
    assert "regains" not in next_round(table)


@pytest.mark.parametrize("item", ["shot", "patch"])
def test_a_turn_that_is_partly_spent_is_too_short_for_healing(item):
    table = duel()
    table.do("Ana", "attack", dice=three(18))
    assert table.refusal("Ana", f"use {item}").code == "full_round"


def test_ebon_healing_takes_the_healers_turn_and_works_at_the_patients():
    table = duel()
    table.gm("end fight")
    table.gm("spawn ebon healer side=heroes")
    table.gm("wound Ana for 15")
    table.fight("Ebon healer", "Foe", "Ana")
    assert "uses Ebb healing on Ana" in table.gm("auto", dice=[4, 5])
    assert (table.up, table["Ana"].health.now, wounds(table)) == ("Foe", 6, 1)
    table.gm("end turn")
    assert (table["Ana"].health.now, wounds(table)) == (15, 0)


def test_healing_under_way_works_when_the_fight_ends():
    table = duel()
    table.gm("wound Ana for 9")
    table.do("Ana", "use shot", dice=[5])
    table.gm("end fight")
    assert table["Ana"].health.now == 17


def test_a_patient_who_dies_first_is_not_healed_and_is_revived_whole():
    table = duel()
    table.do("Ben", "create Ben")
    table.fight("Ana", "Foe", "Ben")
    table.do("Ana", "use shot", dice=[5])
    table.gm("wound Ana in head for 7")
    assert "regains" not in table.gm("end fight")
    table.gm("revive Ana")
    assert (location(table, "head")["now"], wounds(table)) == (7, 0)


def test_hit_points_go_first_to_the_location_with_least_left():
    table = table_with()
    table.gm("wound Ana in left arm for 10")
    table.gm("wound Ana in head for 5")
    assert "has the use of the left arm again" in table.do("Ana", "use shot", dice=[6])
    assert [location(table, place)["now"] for place in ("left-arm", "head")] == [4, 4]


@pytest.mark.parametrize(
    ("line", "left"), [("rest", 0), ("heal Ana 50", 1), ("set Ana health 21", 1)]
)
def test_full_health_is_full_in_every_location(line, left):
    table = table_with()
    table.gm("wound Ana in left arm for 10")
    table.gm(line)
    arm = location(table, "left-arm")
    assert (arm["now"], "disabled" in arm, arm["wounds"]) == (10, False, left)


@pytest.mark.parametrize(
    ("race", "course"),
    [
        ("stormer", [(1, 14), (0, 14), (0, 15), (0, 16), (0, 16)]),
        ("shaktar", [(2, 14), (2, 14), (2, 14), (2, 14), (2, 12)]),
    ],
)
def test_a_stormer_heals_a_wound_each_turn_and_with_none_a_hit_point(race, course):
    table = duel(hero=f"race={race}")
    table.gm("wound Ana")
    table.gm("wound Ana")
    for expected in course:
        next_round(table)
        assert (wounds(table), table["Ana"].health.now) == expected
