import pytest

from tabletale.domain import engine
from tabletale.domain.rulesets.swill.creation import Create, Preview
from tests.domain.party import carried, party, scene
from tests.table import Table


def sheet(table, name):
    return table.view(name)["characters"][table[name].id]["sheet"]


def test_8_12_7_gives_77_health_and_49_magic():
    table = scene()
    assert {name: (p.now, p.max) for name, p in table["Ana"].pools.items()} == {
        "health": (77, 77),
        "magic": (49, 49),
    }


def test_a_new_hero_has_27_levels_and_their_experience():
    assert sheet(scene(), "Ana")["Experience"] == {
        "Level": 27,
        "Experience": 37_800,
        "Next level at": 40_600,
    }


def test_a_28th_level_is_refused():
    refusal = Table().refusal("Ana", "create Ana fight=9 steal=12 cast=7")
    assert refusal.message == "That is 28 levels, and a new hero has 27."


def test_a_new_hero_has_the_starter_kit_and_50_gc():
    table = Table()
    table.do("Ana", "create Ana fight=8 steal=12 cast=7")
    assert [item.name for item in table["Ana"].worn] == ["Short sword", "Leather armour"]
    assert carried(table, "Ana") == ["Healing potion", "Rations"]
    assert table["Ana"].goods.coins == {"gc": 50}


def test_a_table_can_start_at_level_0():
    table = Table(starting_levels=0)
    table.do("Ana", "create Ana")
    assert table["Ana"].health.max == 50
    assert sheet(table, "Ana")["Experience"] == {"Level": 0, "Experience": 0, "Next level at": 100}
    assert carried(table, "Ana") == []


def test_a_hero_built_later_equals_one_built_at_once():
    table = Table()
    table.do("Ana", "create Ana fight=8 steal=12 cast=7 spells=spark,mend")
    table.do("Ben", "create Ben")
    for line in ("train cast 3", "train fight 8", "train steal 12", "train cast 4"):
        table.do("Ben", line)
    table.do("Ben", "learn spark")
    table.do("Ben", "learn mend")
    assert sheet(table, "Ben") == sheet(table, "Ana")
    assert table["Ben"].pools == table["Ana"].pools
    assert carried(table, "Ben") == carried(table, "Ana")
    assert table.refusal("Ben", "learn fire bolt").code == "cannot_learn"


def test_a_level_earned_in_play_brings_no_free_spell():
    table = party("fight=23 cast=4 spells=zap", "", "award 2800 to Ana")
    table.do("Ana", "train cast")
    assert table.refusal("Ana", "learn salve").code == "cannot_learn"


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ("cast=2 spells=fire-bolt", "Fire bolt needs Cast 3, and Ana has 2."),
        ("cast=4 spells=spark,mend", "With Cast 4, a hero begins with 1 spell."),
    ],
)
def test_cast_limits_the_starting_spells(choices, message):
    assert Table().refusal("Ana", f"create Ana {choices}").message == message


@pytest.mark.parametrize("name", ["Brakka", "Wren", "Osric", "Maud"])
def test_a_ready_made_hero_is_whole(name):
    table = Table()
    assert table.do("Ana", f"pick {name}") == f"{name} joins the party."
    assert table[name].health.max == 77
    assert (
        "Levels to spend"
        not in table.view("Ana")["characters"][table[name].id]["sheet"]["Experience"]
    )


def preview(table, **choices):
    return engine.answer(table.state, table.seat("Ana"), Preview(**choices))


def test_a_preview_takes_what_create_takes():
    assert Preview.__struct_fields__ == Create.__struct_fields__


def test_a_preview_shows_the_sheet_and_what_is_left():
    answer = preview(Table(), fight=8, cast=7, spells=("mend",))
    assert answer["sheet"]["Maxima"] == {"Health": 65, "Magic": 49}
    assert answer["sheet"]["Skills"] == {"Fight": 8, "Steal": 0, "Cast": 7}
    assert (answer["left"], answer["problems"]) == ({"Levels": 12, "Spells": 1}, [])
    assert answer["text"].endswith("Left to spend: Levels 12, Spells 1")


def test_a_preview_lists_every_problem():
    answer = preview(Table(), fight=30, spells=("mend",))
    assert answer["left"] == {"Levels": -3, "Spells": -1}
    assert answer["problems"] == [
        "That is 30 levels, and a new hero has 27.",
        "Mend needs Cast 2, and this hero has 0.",
        "With Cast 0, a hero begins with 0 spells.",
    ]


def test_a_preview_can_be_typed():
    assert "Health 77, Magic 49" in Table().do("Ana", "preview fight=8 steal=12 cast=7")
