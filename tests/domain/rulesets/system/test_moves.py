"""The rules of `--rules moves`, in the order of docs/rules/moves.md."""

import pytest

from tests.table import Table

FULL, PARTIAL, MISS = [6, 6], [3, 4], [1, 1]


@pytest.fixture
def table():
    """Each has a knife, for 2 harm, and a coat, for 1 armour. An ogre deals 3 and stops 1."""
    table = Table("moves")
    table.do("Ana", "create Ana might=2 nerve=1 wits=1 charm=0 lore=-1")
    table.do("Ben", "create Ben might=-1 nerve=0 wits=1 charm=1 lore=2")
    table.gm("spawn ogre")
    return table


def held(table, pool, name="Ana"):
    return table[name].pools[pool].now


def test_stats_are_assigned_from_the_array(table):
    assert "2, 1, 1, 0 and -1" in table.refusal("Ana", "create Cy might=2 nerve=2").message


def test_a_hero_starts_with_one_talent_at_most(table):
    table.do("Ana", "create Cy talents=hardy")
    assert table["Cy"].health.max == 8
    assert table.refusal("Ana", "create Di talents=hardy,brutal").code == "illegal_character"


@pytest.mark.parametrize(
    ("dice", "outcome", "xp"),
    [
        ([5, 4], "You do it.", 0),
        ([4, 4], "the GM names a price", 0),
        ([3, 3], "the GM names a price", 0),
        ([3, 2], "A miss", 1),
    ],
)
def test_ten_is_a_full_hit_seven_has_a_price_and_a_miss_is_experience(table, dice, outcome, xp):
    assert outcome in table.do("Ana", "do brave", dice=dice)
    assert table["Ana"].score("xp") == xp


def test_the_odds_at_plus_one(table):
    odds = table.do("Ana", "chance to do brave").splitlines()
    assert [line.rpartition("(")[2] for line in odds] == ["5/18)", "4/9)", "5/18)"]


def test_braving_danger_uses_the_stat_that_fits(table):
    assert "= 6. A miss" in table.do("Ana", "do brave stat=lore", dice=PARTIAL)


@pytest.mark.parametrize(("dice", "ogre", "ana"), [(FULL, 11, 6), (PARTIAL, 11, 4), (MISS, 12, 4)])
def test_a_clash_deals_and_takes_harm_less_armour(table, dice, ogre, ana):
    table.do("Ana", "do clash on ogre", dice=dice)
    assert (table["Ogre"].health.now, table["Ana"].health.now) == (ogre, ana)


def test_a_bow_shoots_with_nerve_and_a_weak_hit_is_minus_one_forward(table):
    table.gm("grant Ana bow")
    table.do("Ana", "equip bow")
    table.do("Ana", "do shoot on ogre", dice=PARTIAL)
    assert (table["Ogre"].health.now, table["Ana"].health.now) == (11, 6)
    assert "= 7." in table.do("Ana", "do brave", dice=PARTIAL)


def test_a_monster_never_rolls(table):
    table.gm("as ogre do strike on Ana", dice=[])
    assert table["Ana"].health.now == 4


@pytest.mark.parametrize(("dice", "hold"), [(FULL, 3), (PARTIAL, 1), (MISS, 0)])
def test_sizing_up_holds_three_or_one(table, dice, hold):
    table.do("Ana", "do size up", dice=dice)
    assert held(table, "insight") == hold


def test_a_question_spends_a_hold_and_is_plus_one_forward_once(table):
    table.do("Ana", "do size up", dice=PARTIAL)
    table.do("Ana", "do ask about=weakness")
    assert table.refusal("Ana", "do ask").code == "cannot_pay"
    assert "= 9." in table.do("Ana", "do brave", dice=PARTIAL)
    assert "= 8." in table.do("Ana", "do brave", dice=PARTIAL)


def test_guard_is_spent_on_cover_for_a_friend_or_on_a_riposte(table):
    table.do("Ana", "do stand guard", dice=FULL)
    table.do("Ana", "do shield on Ben")
    table.gm("as ogre do strike on Ben")
    table.do("Ana", "do riposte", dice=[])
    assert (table["Ben"].health.now, held(table, "cover", "Ben")) == (6, 0)
    assert (table["Ogre"].health.now, held(table, "guard")) == (11, 1)


def test_aid_adds_to_ones_own_forward(table):
    table.do("Ben", "do aid on Ana", dice=PARTIAL)
    table.gm("afflict Ana with forward")
    assert "= 10." in table.do("Ana", "do brave", dice=PARTIAL)


def test_a_full_hit_ticks_a_clock_twice_and_a_weak_hit_once(table):
    table.gm("clock Gate 4")
    for dice, now in (FULL, 2), (MISS, 2), (PARTIAL, 3):
        table.do("Ana", "do brave clock=Gate", dice=dice)
        assert table.do("Ben", "clocks") == f"Gate: {now}/4"


def test_there_is_no_initiative_and_anyone_acts_at_any_time(table):
    assert table.gm("fight", dice=[]) == "A fight begins.\nThe spotlight is on Ana."
    assert table.do("Ana", "next") == "The spotlight is on Ben."
    table.gm("spotlight ogre")
    for name in "Ben", "Ben", "Ana":
        table.do(name, "attack", dice=FULL)
    assert (table["Ogre"].health.now, table.up) == (9, "Ogre")


def test_a_hero_at_no_health_is_down_until_rescued(table):
    assert table.refusal("Ben", "do rescue on Ana").code == "not_allowed"
    table.gm("damage Ana 9")
    assert table.refusal("Ana", "do brave").code == "cannot_act"
    table.do("Ben", "do rescue on Ana", dice=PARTIAL)
    assert (table["Ana"].health.now, list(table["Ana"].conditions)) == (1, ["weakened"])


def test_on_the_brink_a_second_miss_is_death(table):
    table.gm("damage Ana 6")
    for dice in MISS, PARTIAL:
        table.gm("wait", dice=dice)
        assert not table["Ana"].dead
    table.gm("wait", dice=MISS)
    assert table["Ana"].dead


def test_on_the_brink_a_full_hit_gets_up(table):
    table.gm("damage Ana 6")
    table.gm("damage Ana 1")
    assert "fading" in table["Ana"].conditions
    table.gm("wait", dice=FULL)
    assert (table["Ana"].health.now, table["Ana"].conditions) == (1, {})


def test_a_breather_heals_two_and_a_night_heals_all(table):
    table.do("Ana", "do size up", dice=FULL)
    table.gm("damage Ana 5")
    table.gm("afflict Ana with dazed")
    table.gm("rest short")
    assert (table["Ana"].health.now, held(table, "insight")) == (3, 0)
    assert "dazed" in table["Ana"].conditions
    table.gm("rest")
    assert (table["Ana"].health.now, table["Ana"].conditions) == (6, {})


def test_five_experience_raise_a_stat_as_far_as_three(table):
    table.gm("award 9 to Ana")
    table.do("Ana", "do advance stat=might")
    assert (table["Ana"].score("might"), table["Ana"].score("xp")) == (3, 4)
    assert "above 3" in table.refusal("Ana", "do advance stat=might").message
    assert table.refusal("Ana", "do advance stat=wits").code == "cannot_pay"


def test_or_buy_a_talent_once(table):
    table.gm("award 10 to Ana")
    table.do("Ana", "do learn talent=brutal")
    assert table.refusal("Ana", "do learn talent=brutal").code == "not_allowed"
    table.do("Ana", "do clash", dice=FULL)
    assert (table["Ogre"].health.now, table["Ana"].score("xp")) == (10, 5)


@pytest.mark.parametrize(
    ("dice", "outcome"), [(FULL, "A full hit"), (PARTIAL, "with a price"), (MISS, "A miss")]
)
def test_an_obstacle_is_passed_on_a_seven(table, dice, outcome):
    table.gm("obstacle Wall needs charm 7")
    told = table.do("Ana", "attempt Wall", dice=dice)
    assert outcome in told
    assert ("overcomes" in told) == (dice != MISS)


def test_a_monsters_sheet_has_only_what_it_uses(table):
    sheet = table.view("GM")["characters"][table["Ogre"].id]["sheet"]
    assert sheet == {
        "Stats": {"Wits": 0},
        "Fighting": {"Harm": 3, "Armour": 1},
        "Story": {"Drive": "Eat."},
    }
    assert table.refusal("GM", "as ogre mark xp=1").code == "not_found"


def test_the_other_talents(table):
    table.gm("as Ana mark talents=watchful,bulwark,healer,inspiring")
    table.do("Ana", "do size up", dice=MISS)
    table.do("Ana", "do stand guard", dice=FULL)
    assert (held(table, "insight"), held(table, "guard")) == (1, 4)
    table.gm("damage Ben 6")
    table.do("Ana", "do rescue on Ben", dice=FULL)
    assert table["Ben"].health.now == 4
    table.do("Ana", "do aid on Ben", dice=FULL)
    assert "= 9." in table.do("Ben", "do brave", dice=PARTIAL)


def test_a_missed_check_is_experience_too(table):
    table.do("Ana", "check wits", dice=PARTIAL)
    table.do("Ana", "check wits", dice=MISS)
    assert table["Ana"].score("xp") == 1
