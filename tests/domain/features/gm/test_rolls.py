"""Revealing rolls, macros and chances."""

from fractions import Fraction

import pytest

from tabletale.domain.features.gm.chances import percent


def test_secret_rolls_are_revealed_latest_first(table):
    table.gm("hiddenroll d20 # ambush", dice=[19])
    table.do("Ana", "blindroll d6", dice=[2])
    table.do("Ana", "roll d6")
    table.gm("reveal roll")
    assert table.told("Ben") == "Revealed: at entry 7, Ana rolled d6 [2]"
    assert table.gm("reveal roll") == "Revealed: at entry 6, GM rolled d20 [19] # ambush"
    assert table.refusal("GM", "reveal roll").code == "not_found"
    assert "[2]" in table.gm("reveal roll 7")


@pytest.mark.parametrize("entry", [1, 6, 999])
def test_only_a_secret_roll_can_be_revealed(table, entry):
    table.gm("roll d6")
    assert table.refusal("GM", f"reveal roll {entry}").code == "not_found"


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("roll sneak", "Ana rolls d20+5 [10] + 5 = 15 # sneak"),
        ("gmroll Sneak-2 # in mail", "Ana rolls for the GM d20+5-2 [10] + 5 - 2 = 13 # in mail"),
        ("roll sneak * 2", "Ana rolls (d20+5)*2: ([10] + 5) * 2 = 30 # sneak"),
        ("roll d20", "Ana rolls d20 [10]"),
    ],
)
def test_a_macro_stands_for_its_dice(table, line, told):
    table.do("Ana", "macro sneak d20+5")
    assert table.do("Ana", line, dice=[10]) == told


def test_a_macro_keeps_the_audience_that_it_was_saved_with(table):
    for line in "macro sneak d20 # hush show=gm", "macro again sneak + 1", "forget macro sneak":
        table.do("Ana", line)
    table.do("Ana", "restore macro sneak")
    assert table.view("Ana")["macros"]["sneak"] == {"dice": "d20 # hush", "show": "gm"}
    for line in "roll Sneak + 2", "roll again":
        assert "hush" in table.do("Ana", line, dice=[10])
        assert table.told("Ben") == "Ana rolls for the GM."
    assert table.refusal("Ana", "macro sly d20 show=hidden").code == "forbidden"


def test_macros_are_each_seats_own(table):
    table.do("Ana", "macro sneak = d20+5")
    assert table.told("GM") == table.told("Ben") == ""
    assert table.view("Ana")["macros"] == {"sneak": {"dice": "d20+5"}}
    assert table.refusal("Ben", "roll sneak").code == "bad_dice"
    assert "Try sneak" in table.refusal("Ana", "roll snaek").message
    table.do("Ana", "forget macro sneak")
    assert table.view("Ana")["macros"] == {}


@pytest.mark.parametrize("name", ["d", "d20", "dF", "2hit", '"two words"'])
def test_a_macro_cannot_be_mistaken_for_dice(table, name):
    assert table.refusal("Ana", f"macro {name} d6").code == "bad_name"


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("chance fight", "65%"),
        ("chance steal 60 rolled modifier=3", "50%"),
        ("chance fight 15", "100%"),
        ("chance steal against Birch", "37%"),
        ("chance to hit Birch", "60%"),
    ],
)
def test_a_player_sees_a_chance_that_rests_on_public_numbers(table, line, chance):
    assert table.do("Ana", line).endswith(f": {chance}.")


def test_the_chance_of_an_asked_check_counts_modifiers(table):
    table.gm("ask Ash to roll d20")
    table.gm("ask Ash to check fight 70 rolled")
    table.gm("modifier +10 to Ash")
    assert table.do("Ana", "chance") == "Ash's chance to pass this Fight check: 55%."


@pytest.mark.parametrize(
    "line", ["chance to hit wolf", "chance fight against wolf", "chance", "chance at vault"]
)
def test_a_chance_that_rests_on_a_secret_is_the_gms_alone(table, line):
    table.gm("spawn wolf")
    table.gm("obstacle vault needs steal 70 secret rolled")
    table.gm("ask Ash to check fight 70 secret rolled")
    assert table.refusal("Ana", line).code == "secret"
    assert "%" in table.gm(f"as Ash {line}")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1/216", "0.5%"), ("1/6561", "under 0.1%"), ("6560/6561", "over 99.9%")],
)
def test_a_slim_chance_is_not_rounded_away(chance, shown):
    assert percent(Fraction(chance)) == shown
