"""The rules of `--rules pool`, in the order of docs/rules/pool.md."""

import pytest

from tests.table import Table


@pytest.fixture
def table():
    """Ana resists with Body 2, Mind 1 and Spirit 1. A watchman has 4 health."""
    table = Table("pool")
    table.do("Ana", "create Ana brawl=2 sneak=2 study=1 lead=2")
    table.do("Ben", "create Ben devise=2 aim=1")
    table.gm("spawn watchman")
    return table


def stress(table, name="Ana"):
    return table[name].pools["stress"].now


def test_a_hero_places_seven_dots_and_no_more_than_two_in_one(table):
    assert "above 2" in table.refusal("Ana", "create Cy aim=3").message
    too_many = "create Cy aim=2 devise=2 palm=2 lead=2"
    assert "costs 8 points" in table.refusal("Ana", too_many).message


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ([6, 6], "A critical"),
        ([1, 6], "You do it."),
        ([5, 5], "You do it, and there is a consequence"),
        ([4, 1], "You do it, and there is a consequence"),
        ([3, 3], "It goes wrong"),
    ],
)
def test_the_highest_die_counts_and_two_sixes_are_a_critical(table, dice, outcome):
    assert outcome in table.do("Ana", "do sneak", dice=dice)


def test_a_roll_is_told_as_its_dice(table):
    assert ": 3d6kh1 [(1), 5, (2)] = 5." in table.do("Ana", "do sneak push=1", dice=[1, 5, 2])


def test_no_dice_are_the_worse_of_two_and_never_a_critical(table):
    assert "It goes wrong" in table.do("Ana", "do charm", dice=[6, 2])
    assert "You do it." in table.do("Ana", "do charm", dice=[6, 6])


@pytest.mark.parametrize(
    ("rating", "odds"),
    [("charm", "0 1/36 2/9 3/4"), ("study", "0 1/6 1/3 1/2"), ("sneak", "1/36 5/18 4/9 1/4")],
)
def test_the_odds_of_no_dice_one_and_two(table, rating, odds):
    lines = table.do("Ana", f"chance to do {rating}").splitlines()
    assert [line.rpartition("(")[2][:-1] for line in lines] == odds.split()


@pytest.mark.parametrize(
    ("effect", "dice", "ticks"),
    [("limited", [4, 1], 1), ("standard", [6, 1], 2), ("great", [6, 6], 4), ("great", [3, 1], 0)],
)
def test_the_effect_is_the_ticks_on_a_clock(table, effect, dice, ticks):
    table.gm("clock Vault 6")
    table.do("Ana", f"do sneak effect={effect} clock=Vault", dice=dice)
    assert f"Vault: {ticks}/6" in table.do("Ben", "clocks")


def test_pushing_is_a_die_for_two_stress(table):
    table.do("Ana", "do study push=1", dice=[1, 6])
    assert stress(table) == 2


@pytest.mark.parametrize(
    ("short", "in_full"),
    [
        ("study desperate push", "study position=desperate push=1"),
        ("study +1", "study modifier=1"),
        ("strike great on watchman", "strike on watchman effect=great"),
        ("strike Controlled", "strike position=controlled"),
    ],
)
def test_choices_can_be_said_as_words(table, short, in_full):
    told = table.do("Ana", f"do {short}", dice=[6, 1])
    table.gm("undo")
    assert told == table.do("Ana", f"do {in_full}", dice=[6, 1])


def test_a_word_that_is_unclear_is_not_a_choice(table):
    table.refusal("Ana", "do study risky desperate")
    table.gm("spawn thug name=Greatcoat")
    assert "effect standard) on Greatcoat" in table.do("Ana", "do strike great", dice=[6, 1])


def test_a_bargain_is_a_die_for_heat(table):
    table.do("Ana", "do study bargain=1", dice=[1, 6])
    assert (stress(table), table.do("Ben", "clocks")) == (0, "Heat: 1/9")


def test_assisting_is_a_die_on_one_roll_for_one_stress(table):
    table.do("Ben", "do assist on Ana")
    table.do("Ana", "do study", dice=[1, 6])
    table.do("Ana", "do study", dice=[1])
    assert stress(table, "Ben") == 1
    assert table.refusal("Ben", "do assist on Ben").code == "bad_target"


def test_a_desperate_roll_is_experience_however_it_goes(table):
    table.do("Ana", "do study position=desperate", dice=[6])
    table.do("Ana", "do study position=risky", dice=[1])
    assert table["Ana"].score("xp") == 1


@pytest.mark.parametrize(
    ("position", "dice", "foe", "hero"),
    [
        ("risky", [6, 6], 1, 6),
        ("risky", [6, 1], 2, 6),
        ("controlled", [4, 1], 2, 6),
        ("risky", [4, 1], 2, 5),
        ("risky", [3, 1], 4, 4),
        ("desperate", [3, 1], 4, 3),
    ],
)
def test_in_a_fight_effect_is_harm_dealt_and_position_harm_taken(table, position, dice, foe, hero):
    table.do("Ana", f"do strike position={position}", dice=dice)
    assert (table["Watchman"].health.now, table["Ana"].health.now) == (foe, hero)


def test_a_hero_at_two_health_rolls_a_die_fewer(table):
    table.gm("damage Ana 4")
    assert "You do it." in table.do("Ana", "do sneak", dice=[6])


@pytest.mark.parametrize(("dice", "taken"), [([2, 1], 5), ([6, 1], 1), ([6, 6], 0)])
def test_resisting_costs_six_less_the_roll_and_a_critical_clears_one(table, dice, taken):
    table.do("Ana", "do flashback strain=1")
    table.do("Ana", "do resist using=body", dice=dice)
    assert stress(table) == taken


def test_resisting_takes_back_two_of_the_last_harm_once(table):
    table.gm("damage Ana 3")
    for _ in range(2):
        table.do("Ana", "do resist using=mind", dice=[5])
        assert table["Ana"].health.now == 5


def test_the_harm_that_downs_a_hero_can_be_resisted(table):
    table.gm("damage Ana 6")
    table.do("Ana", "do resist", dice=[6, 1])
    assert (table["Ana"].health.now, table["Ana"].conditions) == (2, {})


def test_harm_cannot_be_resisted_after_the_next_action(table):
    table.gm("as watchman do menace on Ana", dice=[])
    table.do("Ana", "do study", dice=[6])
    table.do("Ana", "do resist", dice=[6, 1])
    assert table["Ana"].health.now == 5


def test_armour_takes_back_harm_for_no_stress_once_in_a_job(table):
    table.gm("damage Ana 2")
    table.do("Ana", "do armour")
    assert (table["Ana"].health.now, stress(table)) == (6, 0)
    table.gm("damage Ana 2")
    assert table.refusal("Ana", "do armour").code == "used_up"


def test_full_stress_is_a_scar_and_out_of_the_scene(table):
    table.do("Ana", "adjust stress +7")
    assert "You do it." in table.do("Ana", "do study push=1", dice=[6, 1])
    assert (stress(table), table["Ana"].score("scars")) == (0, 1)
    assert table.refusal("Ana", "do study").code == "cannot_act"


def test_the_fourth_scar_ends_a_career(table):
    table.gm("as Ana mark scars=3")
    assert "Retire this hero" in table.do("Ana", "adjust stress +9")


def test_a_hero_at_no_health_is_down_until_patched_up(table):
    table.gm("damage Ana 9")
    assert table.refusal("Ana", "do study").code == "cannot_act"
    table.do("Ben", "do patch up on Ana", dice=[4, 1])
    assert (table["Ana"].health.now, table["Ana"].conditions, stress(table, "Ben")) == (2, {}, 1)


def test_harm_to_one_who_is_down_is_death(table):
    table.gm("damage Ana 6")
    table.gm("damage Ana 1")
    assert table["Ana"].dead


def test_downtime_is_two_activities(table):
    table.gm("damage Ana 5")
    assert table.refusal("Ana", "do recover").code == "cannot_pay"
    table.gm("rest")
    table.do("Ana", "do recover")
    table.do("Ana", "do practise")
    assert (table["Ana"].health.now, table["Ana"].score("xp")) == (5, 1)
    assert table.refusal("Ana", "do recover").code == "cannot_pay"


def test_a_vice_clears_stress_and_overdoing_it_brings_heat(table):
    table.do("Ana", "adjust stress +5")
    table.gm("rest")
    table.do("Ana", "do unwind", dice=[3])
    assert (stress(table), table.do("Ana", "clocks")) == (2, "Heat: 0/9")
    table.do("Ana", "do unwind", dice=[3])
    assert (stress(table), table.do("Ana", "clocks")) == (0, "Heat: 2/9")
    table.do("Ben", "do lie low")
    assert table.do("Ana", "clocks") == "Heat: 0/9"


def test_a_project_always_makes_progress(table):
    table.gm("clock Forgery 8")
    table.gm("rest")
    table.do("Ben", "do project rating=devise clock=Forgery", dice=[1, 2])
    assert "Forgery: 6/8" in table.do("Ben", "do project rating=devise clock=Forgery", dice=[6, 6])


def test_six_experience_buy_a_dot_or_a_talent(table):
    table.gm("award 12 to Ana")
    table.do("Ana", "do advance rating=sneak")
    table.do("Ana", "do learn talent=steady")
    assert (table["Ana"].score("sneak"), table["Ana"].pools["stress"].max) == (3, 11)
    assert table.refusal("Ana", "do advance").code == "cannot_pay"


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [([3, 1], "It goes wrong"), ([4, 1], "a consequence"), ([6, 6], "critical")],
)
def test_an_obstacle_is_passed_on_a_four(table, dice, outcome):
    table.gm("obstacle Wall needs sneak 4")
    told = table.do("Ana", "attempt Wall", dice=dice)
    assert outcome in told
    assert ("overcomes" in told) == (dice[0] >= 4)


def test_the_other_talents(table):
    table.gm("as Ana mark talents=tough,daring,savage,surgeon,tireless")
    table.do("Ana", "do resist using=mind", dice=[6, 1])
    table.do("Ana", "do strike position=desperate", dice=[6, 1, 1])
    table.gm("damage Ben 6")
    table.do("Ana", "do patch up on Ben", dice=[6, 6])
    assert (table["Watchman"].health.now, table["Ben"].health.now) == (1, 3)
    table.gm("rest")
    assert table["Ana"].pools["downtime"].now == 3
