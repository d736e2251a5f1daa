import pytest


def test_dice_are_rolled_once_for_all_targets(table):
    told = table.gm("damage 2d6 to Ash, Birch for the fall", dice=[3, 4])
    assert "Birch takes 7 damage from the fall (70/77)." in told
    assert table["Ash"].health.now == 70


def test_a_number_in_a_name_is_not_the_amount(table):
    table.gm("spawn rat 2")
    table.gm("damage Rat 2 4")
    assert (table["Rat"].health.now, table["Rat 2"].health.now) == (10, 6)
    assert table.told("Ana") == "Rat 2 takes 4 damage (wounded)."


def test_a_side_stands_for_all_on_it_and_damage_kills(table):
    table.gm("spawn rat 2")
    table.gm("damage 10 to monsters")
    assert [table[name].dead for name in ("Rat", "Rat 2", "Ash")] == [True, True, False]


def test_killing_needs_no_number(table):
    assert "Birch dies." in table.gm("kill Ash, Birch")
    assert table["Ash"].dead


def test_players_hear_nothing_of_harm_to_the_hidden(table):
    table.gm("spawn wolf hidden")
    table.gm("damage wolf d6", dice=[5])
    assert (table["Wolf"].health.now, table.told("Ana")) == (25, "")


def test_healing_stops_at_the_maximum_and_can_fill_another_pool(table):
    table.gm("damage Ash 5")
    table.gm("set Ash magic 1")
    assert table.gm("heal Ash 50") == "Ash regains 5 health (77/77)."
    assert table.gm("heal 4 to Ash pool=magic") == "Ash regains 4 magic (5/25)."


@pytest.mark.parametrize(
    ("seat", "line", "code"),
    [
        ("GM", "damage Ash 0", "bad_amount"),
        ("GM", "damage d6 to Ash, Nobody", "not_found"),
        ("GM", "heal d6 to Ash pool=luck", "not_found"),
        ("GM", "modifier 0 to Ash", "bad_amount"),
        ("GM", "cure Ash", "already_so"),
        ("Ana", "heal Ash 5", "forbidden"),
    ],
)
def test_refusals(table, seat, line, code):
    assert table.refusal(seat, line).code == code


def test_conditions_are_given_and_cured_in_bulk(table):
    table.gm("afflict all with dazed for 5 turns")
    assert table["Birch"].conditions["dazed"].turns == 5
    assert table.gm("cure Ash, Birch of dazed") == "Dazed ends for Ash.\nDazed ends for Birch."


def test_a_condition_is_made_up_only_on_purpose(table):
    assert "add: custom" in table.refusal("GM", "afflict Ash with covered in bees").message
    table.gm("afflict Ash with covered in bees custom")
    table.gm("afflict Ash with dazed")
    assert list(table["Ash"].conditions) == ["covered-in-bees", "dazed"]
    table.gm("cure Ash")
    assert not table["Ash"].conditions


def test_modifiers_add_up_and_last_one_roll(table):
    told = table.gm("modifier +10 to Ash for high ground")
    assert told == "Ash has +10 on the next check or attack: high ground."
    table.gm("modify Ash -3")
    told = table.do("Ana", "check fight", dice=[30])
    assert "d100 30 + Fight 15 + high ground 10 − circumstances 3 = 52" in told
    assert "d100 30 + Fight 15 = 45" in table.do("Ana", "check fight", dice=[30])


def test_a_lasting_modifier_stays_until_cured(table):
    table.gm("modifier -5 to Ash for fog lasting")
    table.do("Ana", "check fight", dice=[30])
    assert "− fog 5 = 40" in table.do("Ana", "check fight", dice=[30])
    assert table.gm("cure Ash of fog") == "Fog ends for Ash."


def test_a_modifier_reaches_initiative_and_leaves_the_one_for_checks(table):
    table.gm("modifier +4 to Ash for high ground")
    told = table.gm("modifier +9 to Ash on initiative for a warning")
    assert told == "Ash has +9 on the next initiative: a warning."
    table.gm("spawn rat")
    told = table.gm("fight", dice=[1, 1, 1, 3, 3, 2, 2, 2, 2])
    assert "= 3, +2 for Steal, +9 for a warning = 14" in told
    assert table.up == "Ash"
    assert [each.name for each in table["Ash"].conditions.values()] == ["high ground"]


def test_a_modifier_reaches_the_players_next_free_roll_alone(table):
    table.gm("modifier -2 to Ash on dice for fog")
    assert "fog" not in table.do("Ana", "check fight", dice=[30]).lower()
    assert table.do("Ben", "roll d20", dice=[14]) == "Ben rolls d20 [14]"
    assert "Ana's roll counts as 14 − fog 2 = 12." in table.do("Ana", "roll d20", dice=[14])
    assert table.do("Ana", "roll d20", dice=[14]) == "Ana rolls d20 [14]"


def test_a_modified_blind_roll_stays_blind_until_it_is_revealed(table):
    table.gm("modifier +3 to Ash on dice lasting")
    table.gm("ask Ana to roll d20 # luck show=blind")
    assert table.told("Ana").endswith("Roll d20 blind # luck. (roll)")
    assert table.do("Ana", "roll", dice=[14]) == "Ana rolls blind."
    table.gm("reveal roll")
    assert "counts as 14 + circumstances 3 = 17" in table.told("Ben")


def test_a_modifier_needs_a_roll_that_can_happen(table):
    table.gm("spawn rat")
    assert "No player plays Rat" in table.refusal("GM", "modifier +1 to rat on dice").message
    assert "initiative" in table.refusal("GM", "modifier +1 to Ash on defence").message
