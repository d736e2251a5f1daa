import pytest

from tests.table import Table


@pytest.fixture
def table():
    table = Table("free")
    table.do("Ana", "create Ana health=20 luck=3")
    return table


def test_a_field_added_in_play_can_be_rolled_changed_and_erased(table):
    table.do("Ana", "field grit 2")
    table.do("Ana", "adjust grit +1")
    assert table.do("Ana", "roll d20 + @grit + @luck", dice=[10]).endswith("= 16")
    table.do("Ana", "erase field grit")
    table.refusal("Ana", "roll d20 + @grit")


def test_a_field_may_be_text(table):
    table.do("Ana", "field motto is never again")
    sheet = table.view("Ben")["characters"][table["Ana"].id]["sheet"]
    assert sheet["Fields"] == {"Luck": 3, "Motto": "never again"}
    assert "not a number" in table.refusal("Ana", "adjust motto 1").message


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ("field Hit Points 12", {"Hit points": 12}),
        ("field class Wizard", {"Class": "Wizard"}),
        ("field home is Room 101", {"Home": "Room 101"}),
        ("field dex -1", {"Dex": -1}),
    ],
)
def test_a_field_is_read_as_people_type_it(table, line, field):
    table.do("Ana", line)
    sheet = table.view("Ana")["characters"][table["Ana"].id]["sheet"]
    assert sheet["Fields"] == {"Luck": 3, **field}


def test_a_bar_is_spent_resized_and_restored_by_a_full_rest(table):
    table.do("Ana", "bar mana 10")
    table.do("Ana", "adjust mana -4")
    table.do("Ana", "bar mana 12")
    assert table["Ana"].pools["mana"].now == 8
    assert "from 0 to 12" in table.refusal("Ana", "adjust mana -9").message
    table.gm("rest")
    assert table["Ana"].pools["mana"].now == 8
    table.gm("rest full")
    assert table["Ana"].pools["mana"].now == 12


def test_a_player_keeps_their_own_health_and_nobody_elses(table):
    assert table.do("Ana", "adjust health -5") == "Ana takes 5 damage (15/20)."
    assert table.refusal("Ben", "as Ana adjust health -5").code == "not_yours"


def test_what_the_gm_adds_to_a_monster_is_secret(table):
    table.gm("spawn wolf")
    since = len(table.log)
    table.gm("as wolf field cunning 4")
    table.gm("as wolf bar rage 6")
    table.gm("as wolf adjust rage -1")
    assert table.told("Ana", since) == ""


def test_the_heroes_go_first_and_a_kill_leaves_loot(table):
    table.gm("spawn bandit")
    table.gm("fight", dice=[])
    table.gm("damage bandit 8")
    assert "Bandit leaves Dagger, Leather coat" in table.do("Ana", "attack", dice=[10, 1])


def test_a_hidden_clock_is_the_gms_alone(table):
    table.gm("clock Betrayal 4 hidden")
    assert table.gm("tick betrayal 9") == "Betrayal: 4/4. It is full."
    assert not table.told("Ana")
    assert "clocks" not in table.view("Ana")
    table.gm("reveal clock betrayal")
    assert table.do("Ana", "clocks") == "Betrayal: 4/4"
    assert table.refusal("GM", "reveal clock betrayal").code == "already_so"


def test_damage_is_marked_as_in_any_game(table):
    assert "(17/20)" in table.do("Ana", "mark 3 damage for the fall")
    assert "Luck from 3 to 4" in table.do("Ana", "mark luck=4")


def test_a_player_writes_every_number_on_their_own_sheet(table):
    table.gm("award 50 to Ana")
    table.do("Ana", "adjust xp -20")
    table.do("Ana", "field attack 4")
    assert table.do("Ana", "roll d20 + @attack + @xp", dice=[1]).endswith("attack 5 + xp 30 = 36")


def test_no_damage_kills_a_hero_who_is_down_and_can_still_roll(table):
    table.gm("damage Ana 99")
    table.gm("damage Ana 99")
    assert (table["Ana"].dead, list(table["Ana"].conditions)) == (False, ["down"])
    table.do("Ana", "roll d20 + @luck")
    table.do("Ana", "adjust health +1")
    assert not table["Ana"].conditions


def test_a_strike_finishes_one_who_is_down(table):
    table.gm("spawn wolf")
    table.gm("damage Ana 20")
    assert "Ana dies." in table.gm("as wolf do strike", dice=[10])


def test_a_check_can_use_a_number_that_a_hero_has_added(table):
    table.gm("spawn wolf")
    table.gm("as wolf field treachery 4")
    assert "Success" in table.do("Ana", "check luck 13", dice=[10])
    assert "Failure" in table.do("Ana", "check luck 14", dice=[10])
    assert "reachery" not in table.refusal("Ana", "check treach").message


@pytest.mark.parametrize(
    "line", ["mark luck=9", "adjust health -3", "bar health 99", "field grit 2", "erase field luck"]
)
def test_a_gm_who_keeps_the_sheets_is_the_only_one_to_write_on_them(table, line):
    writing, hero = {"mark_sheet", "adjust", "add_bar", "add_field"}, table["Ana"].id
    assert writing <= set(table.view("Ana")["can"][hero])
    table.gm("option own_sheets off")
    assert "/option own_sheets on" in table.refusal("Ana", line).message
    assert not writing & set(table.view("Ana")["can"][hero])
    table.gm(f"as Ana {line}")
