"""A name never lands on someone else."""

import pytest

from tests.table import Table


@pytest.fixture
def table():
    table = Table(players=("Ana", "Ben", "Cal"))
    table.do("Ana", "create Ash fight=20")
    table.do("Ben", "create Brakka fight=20")
    table.gm("grant Ash 3 ropes")
    return table


def test_an_exact_name_beats_any_prefix_alive_or_not(table):
    table.gm("spawn goblin")
    table.gm("spawn goblin named Goblin King")
    table.gm("kill Goblin")
    assert table.refusal("GM", "kill Goblin").message == "Goblin is dead. Try Goblin King."
    assert "Goblin King dies" in table.gm("kill gob")
    table.gm("revive Goblin")
    assert "Goblin is no dead character" in table.refusal("GM", "revive Goblin").message


def test_a_likely_target_does_not_take_anothers_full_name(table):
    table.gm("spawn goblin named Brakka's Bane")
    table.fight("Ash", "Brakka", "Brakka's Bane")
    assert table.refusal("Ana", "attack Brakka").code == "no_pvp"
    assert "Brakka's Bane" in table.do("Ana", "attack bra")


def test_a_visible_ones_name_reveals_nobody(table):
    table.gm("spawn goblin")
    table.gm("spawn goblin shaman hidden")
    assert "Goblin is no hidden character" in table.refusal("GM", "reveal Goblin").message


def test_the_first_wolf_is_wolf_1(table):
    table.gm("spawn wolf 10")
    assert table.gm("damage 5 to wolf 1").startswith("Wolf takes 5")
    assert table.gm("damage wolf 1 2").startswith("Wolf takes 2")


def test_a_characters_name_beats_a_sides(table):
    table.gm("spawn wolf 2 side=pack")
    table.gm("bystander Pack")
    assert table.gm("kill Pack").startswith("Pack dies")
    assert not table["Wolf"].dead


def test_an_items_full_name_is_not_the_start_of_one_that_would_do(table):
    table = Table(files={"items.yml": "healing: {kind: junk}"})
    table.do("Ana", "create Ash fight=20")
    table.gm("grant Ash healing")
    table.gm("grant Ash healing potion")
    assert "Healing is no " in table.refusal("Ana", "use healing").message


def test_a_seat_stands_for_its_one_hero(table):
    table.gm("bystander Benedict")
    table.gm("bystander Caliban")
    assert table.do("Ana", "give rope to Ben") == "Ash gives Rope to Brakka."
    assert table.refusal("Ana", "give rope to Cal").message == "Cal plays no living hero."
    table.do("Ben", "create Bree fight=20")
    assert table.refusal("Ana", "give Ben rope").message.endswith("Brakka or Bree?")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("give Goblin 2 rope", "Ash gives Rope to Goblin 2."),
        ("give Goblin 2 2 ropes", "Ash gives Rope ×2 to Goblin 2."),
        ("give Goblin 2 5 gc", "Ash gives 5 gc to Goblin 2."),
        ("give Goblin 3 ropes", "Ash gives Rope ×3 to Goblin."),
        ("give Goblin 1 rope", "Ash gives Rope to Goblin."),
        ('give "Goblin" 2 rope', "Ash gives Rope ×2 to Goblin."),
        ('give "Goblin" 2 gc', "Ash gives 2 gc to Goblin."),
        ("give 2 rope to Goblin", "Ash gives Rope ×2 to Goblin."),
        ("give Ben 1 gc", "Ash gives 1 gc to Brakka."),
    ],
)
def test_a_number_after_a_name(table, line, told):
    table.gm("spawn goblin 2")
    assert table.do("Ana", line) == told


@pytest.mark.parametrize("line", ["give Goblin 2 gc", "give Goblin 2 ropes"])
def test_a_number_that_could_be_a_count_or_a_name_is_refused(table, line):
    table.gm("spawn goblin 2")
    assert table.refusal("Ana", line).code == "ambiguous"


def test_no_name_can_pass_for_an_id(table):
    assert table.refusal("GM", f"bystander {table['Ash'].id}").code == "bad_name"


@pytest.mark.parametrize("line", ["w Al psst", "promote Al", "mute Al", "remove Al", "reissue Al"])
def test_a_removed_seats_name_lands_on_nobody(line):
    table = Table(players=("Al", "Alice"))
    table.gm("remove Al")
    assert table.refusal("GM", line).message.startswith("There is no such seat.")


@pytest.mark.parametrize(
    ("setup", "seat", "line"),
    [
        ("spawn goblin; spawn goblin named Goblin King; dismiss Goblin", "GM", "kill Goblin"),
        ("spawn wolf; spawn wolf named Wolfram; rename Wolf to Rex", "GM", "kill wolf"),
        ("bystander Rex hidden; bystander Rexa; dismiss Rex", "GM", "kill Rex"),
        ("pile Chest; pile Chestnut; clear pile Chest", "GM", "clear pile Chest"),
        ("bystander Maxim; bystander Max; undo", "GM", "damage 1 to Max"),
        ("bystander Maxim; bystander Rex; rename Rex to Max; undo", "GM", "damage 1 to Max"),
        ("bystander Grim; bystander Grimfang; hide Grim", "Ana", "give rope to Grim"),
        ("handout Map x; handout Maps y; forget handout Map", "GM", "forget handout Map"),
        ("site Bank has clay; site Banks has clay; clear site Bank", "GM", "clear site bank"),
        ("grant Brakka iron ore; grant Brakka dirt", "Ben", "combine iron, dirt"),
        ("grant Brakka iron ore", "Ben", "drop iron"),
    ],
)  # fmt: skip
def test_the_full_name_of_something_that_is_not_here_lands_on_nothing(table, setup, seat, line):
    for each in setup.split("; "):
        table.gm(each)
    assert table.refusal(seat, line).code == "not_found"


@pytest.mark.parametrize("leaving", ["dismiss Grim", "undo"])
def test_a_name_that_was_only_ever_hidden_changes_nothing_for_players(table, leaving):
    for line in "bystander Grimfang", "bystander Grim hidden", leaving:
        table.gm(line)
    assert table.do("Ana", "give rope to Grim") == "Ash gives Rope to Grimfang."


def test_a_monster_called_all_is_not_the_party(table):
    table.gm("spawn goblin named All")
    assert table.gm("kill All").startswith("All dies")
    assert not table["Ash"].dead
