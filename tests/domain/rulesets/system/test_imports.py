import json
import re
from pathlib import Path

import pytest

from tabletale.data.packs.faults import BadPack
from tabletale.data.packs.loader import read_pack, starter_content
from tabletale.data.packs.writing import Preparation
from tabletale.domain.model.packs import content_of
from tabletale.domain.rulesets.system.automation import automation
from tests.domain.rulesets.system.bestiary import FILES, MONSTERS
from tests.domain.rulesets.system.ember import EMBER, WOLF, amend
from tests.table import Table

MANUAL = (Path(__file__).parents[4] / "docs/authors/imports.md").read_text("utf-8")
BEASTS, RULES = re.findall(r"```(?:json|yaml)\n(.*?)```", MANUAL, re.DOTALL)


def load(files):
    encoded = {name: text.encode() for name, text in files.items()}
    return read_pack(encoded, "test", "d20", starter_content("d20"))


def errors(files):
    with pytest.raises(BadPack) as bad:
        load(files)
    return [str(fault) for fault in bad.value.errors]


def sheet(table, name):
    groups = table.view("GM")["characters"][table[name].id]["sheet"].values()
    return {label: value for group in groups for label, value in group.items()}


@pytest.fixture
def table():
    table = Table("d20", files=FILES)
    table.do("Ana", "pick quill")
    table.do("Ben", "pick sefa")
    table.gm("award 6500")
    for name in ("reed raider", "fen brute", "kettle wyrm"):
        table.gm(f"spawn {name}")
    return table


def test_a_monster_has_the_files_numbers_and_keeps_the_rest_as_text(table):
    raider = sheet(table, "Reed Raider")
    wanted = {"Armour class": 12, "Sleight of hand": 6, "Dexterity save": 4, "Strength save": 0}
    assert (wanted | {"Experience": 600, "Speed": 25}).items() <= raider.items()
    assert table["Reed Raider"].health.max == 6
    assert {"Size: Medium", "Challenge rating: 0.5"} <= {
        *table.gm("look up monster reed raider").splitlines()
    }
    brute = sheet(table, "Fen Brute")
    assert brute["Resistances"] == "cold"
    assert brute["For the GM to apply"] == "Resists slashing from blades that were never blessed."


@pytest.mark.parametrize("line", ["attack Quill", "auto", "do sickle on Quill"])
def test_it_fights_with_its_own_weapon(table, line):
    table.fight("Reed Raider", "Quill")
    assert "Quill takes 5 damage" in table.gm(line, dice=[8, 3])


def test_a_choice_of_damage_is_a_second_action(table):
    assert "takes 8 damage" in table.gm("as reed do pike two handed on Quill", dice=[15, 8])


def test_a_further_effect_is_told_to_the_gm_on_a_hit(table):
    assert "tangled" not in table.gm("as reed do snare on Quill", dice=[2])
    assert "tangled until it is cut free" in table.gm("as reed do snare on Quill", dice=[15])
    assert "tangled" not in table.told("Ana")


def test_the_damage_that_was_dealt_is_not_told_again_as_the_gms_to_apply(table):
    told = table.gm("as fen do bite on Quill", dice=[15, 1, 1])
    assert told.endswith("(Bite): The wound festers.")


def test_damage_with_a_dc_asks_for_a_save_after_the_hit(table):
    told = table.gm("as reed do dart on Quill", dice=[15, 20, 4, 3])
    assert re.findall(r"takes (\d+) damage", told) == ["1", "3"]


def test_a_multiattack_finds_its_steps_and_each_option_is_an_action(table):
    assert table.gm("as fen do multiattack on Quill", dice=[1] * 3).count("Fist") == 2
    assert table.gm("as kettle do multiattack 2 on Quill", dice=[1] * 2).count("Tail") == 2


def test_two_breaths_ask_for_saves_and_recharge_together(table):
    told = table.gm("as kettle do scalding breath on Quill, Sefa", dice=[1, 6, 6, 20])
    assert re.findall(r"takes (\d+) damage", told) == ["12", "6"]
    assert table.refusal("GM", "as kettle do reek on Quill").code == "used_up"
    table.gm("wait", dice=[5])
    table.gm("as kettle do reek on Quill", dice=[1])
    assert "poisoned" in table["Quill"].conditions


def test_legendary_actions_are_taken_out_of_turn_and_come_back(table):
    table.fight("Quill", "Kettle Wyrm")
    line = "as kettle do legendary tail attack on Quill"
    assert "A miss" in table.gm(line, dice=[1])
    assert table.refusal("GM", line).code == "cannot_pay"
    table.do("Ana", "do dodge")
    assert table["Kettle Wyrm"].pools["legendary"].now == 3


def test_a_monster_regenerates_and_shrugs_off_what_it_is_immune_to(table):
    table.gm("damage fen 9")
    assert "regains 5 health" in table.gm("wait")
    assert "immune" in table.do("Ben", "do shove on fen", dice=[20, 1])
    assert not table["Fen Brute"].conditions


def test_a_caster_has_its_slots_and_the_spells_that_the_packs_hold(table):
    assert "Failed" in table.gm("as kettle do cinder burst on Quill", dice=[12, 1, 1])
    assert table.refusal("GM", "as kettle do cinder burst on Quill").code == "cannot_pay"


def test_a_spell_spends_its_slot_and_grows_with_it(table):
    table.do("Ana", 'mark spells="cinder burst, sting, kind word, mist"')
    told = table.do("Ana", "do cinder burst on fen, kettle slot=3", dice=[1, 2, 2, 2, 2, 20])
    assert re.findall(r"takes (\d+) damage", told) == ["8", "4"]
    assert table["Quill"].pools["slots-3"].now == 1
    assert "takes 2 damage" in table.do("Ana", "do sting on fen", dice=[15, 1, 1])
    table.gm("damage Sefa 9")
    assert "regains 5 health" in table.do("Ana", "do kind word on Sefa", dice=[2])
    assert "What Mist does." in table.do("Ana", "do mist")
    assert "concentrating" in table["Quill"].conditions


@pytest.mark.parametrize(("worn", "ac"), [("eel hide", 15), ("iron coat", 17), ("lid", 16)])
def test_armour_counts_when_worn(table, worn, ac):
    table.gm(f"grant {worn} to Sefa")
    assert sheet(table, "Sefa")["Armour class"] == 14
    table.do("Ben", f"equip {worn}")
    assert sheet(table, "Sefa")["Armour class"] == ac


def test_a_bow_shoots_arrows_which_are_priced_one_by_one(table):
    table.gm("grant reed bow to Sefa")
    table.gm("grant arrow to Sefa")
    table.do("Ben", "equip reed bow")
    prices = {item.name: item.value for item in table["Sefa"].goods.items.values()}
    assert (prices["Reed Bow"], prices["Arrow"]) == (700, 5)
    assert "takes 4 damage" in table.do("Ben", "do reed bow on fen", dice=[15, 1])
    assert table.refusal("Ben", "do reed bow on fen").code == "cannot_pay"


def test_a_condition_takes_the_files_words_and_keeps_its_effect(table):
    poisoned = content_of(table.state).entries["conditions"]["poisoned"]
    assert poisoned.description == "It feels ill.\n\nIt fumbles."
    assert poisoned.modifiers["attack-disadvantage"] == 1
    assert "Going unseen." in table.do("Ana", "look up rule stealth")


def test_what_is_left_to_the_gm_is_listed():
    loaded = load(FILES)
    found = automation(loaded.content, loaded.pack)
    assert loaded.warnings == ()
    assert (found["monsters"].actions, found["monsters"].by_hand) == (18, ["Fen Brute: Sink"])
    assert "Reed Raider: Snare" in found["monsters"].partly
    assert found["spells"].by_hand == ["Mist"]


@pytest.mark.parametrize(
    ("rules", "files"),
    [
        ("d20", FILES),
        ("d20", {"system.yml": RULES, "beasts.json": BEASTS}),
        ("system", {"system.yml": EMBER, "monsters.yml": WOLF}),
    ],
)
def test_an_export_as_a_pack_gives_the_same_content(rules, files):
    source = Table(rules, files=files)
    copy = Table(rules, files=dict(Preparation(source.state).texts()))
    assert content_of(copy.state) == content_of(source.state)


@pytest.mark.parametrize(
    "text", [BEASTS, "\ufeff// Mine.\n" + BEASTS.replace("}]}]", "},]}]")], ids=["strict", "loose"]
)
def test_the_manuals_own_bestiary_plays(text):
    table = Table("d20", files={"system.yml": RULES, "beasts-2.json": text})
    table.do("Ana", "pick brannoch")
    table.gm("spawn bog hag")
    assert "takes 4 damage" in table.gm("as bog hag do claw", dice=[13, 1, 1])
    assert "Habitat: Marsh" in table.gm("look up monster bog hag")


def test_a_sheet_can_be_imported_too():
    rules = "imports: {x: {files: zoo.csv, into: monsters, rules: [{set: {health: '${Life}'}}]}}"
    loaded = load({"system.yml": rules, "zoo.csv": "name,Life\nYak,31\n"})
    assert loaded.content.entries["monsters"]["yak"].fields == {"health": 31}


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("into: monsters", "into: monster", 4, 'Did you mean "monsters"?'),
        ("${it.hit}", "${it.hit +}", 12, "not JMESPath"),
        ("${it.hit}", "${it.hit", 12, "no closing }"),
        ("id(it.name)", "ident(it.name)", 9, "no function ident"),
        ("each: attacks", "each: '!stats.hp'", 8, "Write !(a.b)"),
    ],
)
def test_a_fault_in_an_import_is_on_its_line_with_no_file_to_import(old, new, line, words):
    (error,) = errors({"system.yml": RULES.replace(old, new)})
    assert error.startswith(f"system.yml:{line}: ")
    assert words in error


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"hit_points": "lots"}, "whole number"),
        ({"index": None}, "which gives its id"),
        ({"damage_resistances": ["sonic"]}, "sonic"),
        ({"actions": [{"name": 7}]}, "does not fit the import srd-monsters"),
    ],
)
def test_a_bad_record_is_named_by_its_line(change, words):
    text = "[\n" + ",\n".join(map(json.dumps, [MONSTERS[0], MONSTERS[1] | change])) + "]"
    (error,) = errors({"5e-SRD-Monsters.json": text})
    assert error.startswith("5e-SRD-Monsters.json:3: ")
    assert words in error


@pytest.mark.parametrize(
    "query",
    [
        " | ".join(["[@, @]"] * 40) + " | to_string(@)",
        "title" + " | replace(@, '', @)" * 10,
        "repeat(title, `999999999999`)",
        "repeat(title, `50000`) | join(to_string(@), @)",
    ],
)
def test_a_query_that_would_run_away_is_refused(query):
    (error,) = errors({"system.yml": RULES.replace("it.hit", query), "beasts.json": BEASTS})
    assert "too much work" in error


def test_the_damage_that_a_regeneration_names_stops_it(table):
    amend(table, "actions: {torch: {target: foe, timing: any, damage: 9 fire}}")
    table.do("Ana", "do torch on fen")
    assert "regains" not in table.gm("wait")
    assert "regains" in table.gm("wait")
