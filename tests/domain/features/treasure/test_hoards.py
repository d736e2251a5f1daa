import json
import re
from fractions import Fraction
from itertools import product

import pytest

from tabletale.data.packs.faults import BadPack
from tabletale.data.packs.loader import read_pack, starter_content
from tabletale.domain.features.treasure.expectation import expectations, nearest_types, value_of
from tabletale.domain.features.treasure.hoards import roll_hoard
from tabletale.domain.features.treasure.types import TREASURES, types_at
from tests.table import LoadedDice, Table

TABLES = {
    "gems": {"1-75": "agate", "76-00": ["ruby", "paste"]},
    "jewels": {"1-100": "crown"},
    "items": {
        "a": {"1-95": "axe", "96-00": "arrow-p1:10"},
        "b": {"1-100": "@c"},
        "c": {"1-100": "club"},
        "empty": {},
    },
}


def load(treasure, tables=TABLES):
    files = {
        "treasures.json": json.dumps({"T": treasure}).encode(),
        "loot_tables.json": json.dumps(tables).encode(),
    }
    return read_pack(files, "test", "swill", starter_content("swill"))


def rolled(content, *faces):
    dice = LoadedDice(faces, 1)
    hoard = roll_hoard(content, TREASURES.of(content)["t"], dice)
    assert dice.drawn == len(faces)
    return hoard


def test_a_chance_is_met_by_a_roll_at_or_under_it_and_thousands_count_for_coins_only():
    coins = {"cc": ["25%", "1d6"], "sc": ["25%", "1d6"], "pc": ["0%", ""]}
    content = load({"thousands": True, "coins": coins, "gems": ["100%", "0d8+2"]}).content
    hoard = rolled(content, 25, 4, 26, 100, 75, 76, 2)
    assert hoard.coins == {"cc": 4000}
    assert [find.id for find in hoard.finds["gems"]] == ["agate", "paste"]


OTHERS = "|".join(
    ["other", "swords", "other-weapons", "armors", "potions", "scrolls", "rings", "wands"]
)


@pytest.mark.parametrize(
    ("draw", "faces", "found"),
    [
        ("a", [95], [("axe", 1)]),
        ("a", [100], [("arrow-p1", 10)]),
        ("b", [1, 1], [("club", 1)]),
        ("a/empty/c", [2, 1], [("club", 1)]),
        ("1d8:a/c", [2, 1, 1, 2, 1], [("axe", 1), ("club", 1)]),
        ("random", [1, 1], [("axe", 1)]),
        (f"random|a|b|{OTHERS}", [1], [("club", 1)]),
        (f"1d2:random|b|{OTHERS}", [1, 2, 1], [("club", 1)]),
    ],
)
def test_every_form_of_draw(draw, faces, found):
    hoard = rolled(load({"items": ["100%", [draw]]}).content, 100, *faces)
    assert [find[:2] for find in hoard.finds["items"]] == found


def test_the_expectation_is_the_mean_over_every_way_the_dice_can_fall():
    gems = {"gems": {"1-50": "agate", "51-00": "paste"}}
    content = load({"coins": {"ec": ["100%", "1d4-2"]}, "gems": ["100%", "1"]}, gems).content
    ways = [rolled(content, 1, d4, 1, d100) for d4, d100 in product(range(1, 5), range(1, 101))]
    mean = Fraction(sum(value_of(content, hoard) for hoard in ways), len(ways))
    assert expectations(content)["t"].value == mean == Fraction(75, 2) + (500 + 5000) // 2


def test_type_a_is_worth_what_its_dice_say_and_keeps_what_its_file_says():
    content = starter_content("swill")
    expected = expectations(content)["a"]
    assert expected.coins == 100 * Fraction("4688.75")
    assert expected.draws == {"gems": 10.5, "jewels": 10.5, "items": Fraction(9, 10)}
    assert TREASURES.of(content)["a"].average_value == "17000"
    assert nearest_types(content, 100 * 17_000)[0] == "a"


def test_the_order_of_a_files_keys_does_not_change_a_hoard():
    coins = [("gc", ["100%", "1d6"]), ("cc", ["100%", "1d6"]), ("zz", ["0%", ""])]
    for order in (coins, coins[::-1]):
        assert rolled(load({"coins": dict(order)}).content, 1, 2, 1, 5).coins == {"cc": 2, "gc": 5}


def test_a_nominal_average_is_kept_as_text_however_wrong():
    content = load({"coins": {"gc": ["100%", "9"]}, "average_value": 0.14}).content
    assert TREASURES.of(content)["t"].average_value == "0.14"


def test_an_empty_table_keeps_the_starters_and_an_unknown_id_warns():
    loaded = load({"items": ["100%", ["wands"]]}, {"items": {"wands": {}, "x": {"1-00": "gizmo"}}})
    assert rolled(loaded.content, 1, 1).finds["items"][0].id == "wand-of-mending"
    assert any("No item is behind gizmo" in str(warning) for warning in loaded.warnings)


@pytest.mark.parametrize(
    ("draw", "tables", "says"),
    [
        ("a", {"a": {"1-49": "axe", "51-00": "axe"}}, ["loot_tables.json", "No row covers 50"]),
        ("a", {"a": {"1-50": "axe", "50-00": "axe"}}, ["50-00", "overlaps 1-50 at 50"]),
        ("a", {"a": {"1-00": "@b"}, "b": {"1-00": "@a"}}, ["loot_tables.json", "a → b → a"]),
        ("a", {"a": {"1-00": ""}}, ["1-00", "This row gives nothing"]),
        ("a", {"a": {"1-00": "@a"}}, ["a → a"]),
        ("potoins", {"a": {"1-00": "axe"}}, ["treasures.json", "Did you mean potions?"]),
        (f"random|a|{OTHERS}", {"a": {"1-00": "axe"}}, ["treasures.json", "items", "no table"]),
        ("a/b", {"a": {}, "b": {}}, ["leaves no table"]),
        ("900d6:a", {"a": {"1-00": "axe"}}, ["The most is 500"]),
    ],
)
def test_a_table_that_cannot_be_rolled_is_refused_at_load(draw, tables, says):
    with pytest.raises(BadPack) as bad:
        load({"items": ["100%", [draw]]}, {"items": tables})
    assert all(words in bad.value.message for words in says), bad.value.message


def test_a_loot_level_that_is_not_listed_takes_the_next_down():
    content = starter_content("swill")
    assert [types_at(content, level) for level in (0, 2, 99)] == [[], ["purse"], ["dragon-hoard"]]


HARD_GEMS = {str(face): f"gem:{face + 10}d20kh8" for face in range(1, 101)}


@pytest.mark.parametrize(
    ("treasure", "tables", "says"),
    [
        ({}, {"gems": HARD_GEMS}, "simpler dice than 110d20kh8"),
        ({}, {"gems": {"1-100": "@deep"}, "items": {"deep": HARD_GEMS}}, "than 110d20kh8"),
        ({"coins": {"gc": ["50%", "100d100-5000"]}}, TABLES, "simpler dice than 100d100"),
        ({}, {"gems": {str(face): ["gem"] * 21 for face in range(1, 101)}}, "2,000 amounts"),
    ],
)
def test_averages_that_would_hold_up_other_tables_are_refused_at_load(treasure, tables, says):
    with pytest.raises(BadPack, match=says):
        load(treasure, tables)


def test_dice_that_are_quick_to_average_or_never_averaged_may_be_large():
    treasure = {"coins": {"gc": ["100%", "100d100+4d6kh3"]}}
    content = load(treasure, {"items": {"deep": HARD_GEMS}}).content
    assert nearest_types(content, 506_200)[0] == "t"


@pytest.mark.parametrize("ruleset", ["swill", "sla", "fudge"])
def test_the_starters_type_a_averages_within_a_tenth_of_the_sources_figure(ruleset):
    table = Table(ruleset)
    (average,) = re.findall(r"^A: ([0-9,]+)", table.gm("treasures"), re.MULTILINE)
    assert int(average.replace(",", "")) == pytest.approx(17_000, rel=0.1)
