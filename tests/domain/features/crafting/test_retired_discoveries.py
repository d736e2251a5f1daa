"""Discoveries that are forgotten, or that come back beside a later pack."""

import pytest

from tabletale.domain.features.crafting import discovery
from tests.domain.features.crafting.workshop import Workshop


@pytest.fixture
def table():
    table = Workshop("3 dirt", "3 tin", "stone")
    table.do("Ana", "combine dirt, tin")
    table.do("Ana", "name it Mud")
    return table


def names(table):
    materials = table.view("Ana")["crafting"]["materials"].values()
    return [each["name"] for each in materials if "Mud" in each["name"]]


def test_redo_beside_an_invention_of_the_same_sum_leaves_one_mud(table):
    table.gm("undo")
    table.gm("undo")
    table.invent("material Mud from=dirt,tin")
    assert table.gm("redo").endswith("Compound 1 turns out to be a known material, Mud.")
    table.gm("redo")
    assert names(table) == ["Mud"]
    table.give("mud")
    table.do("Ana", "craft mud")
    assert table.item("Mud").quantity == 3
    assert table.do("Ana", "recipes for mud") == "Ada: Dirt + Tin = Mud"


def test_what_was_learned_ruled_and_built_on_a_discovery_passes_to_its_twin(table):
    for line in "impart mud to Ada", "price mud at 9 gc", "site Bog has mud free":
        table.gm(line)
    table.do("Ana", "combine mud, stone")
    table.gm("rewind start")
    table.invent("material Mortar from=dirt,tin")
    table.gm("redo")
    assert "9 gc): hardness" in table.do("Ana", "material mortar")
    table.do("Ana", "gather at Bog")
    table.give("stone")
    assert "Mortar" in table.do("Ana", "craft compound")


def test_a_discovery_whose_name_was_taken_meanwhile_gets_another(table):
    table.gm("undo")
    table.invent("material Mud hardness=77")
    assert table.gm("redo").endswith("Mud is now called Mud 2, since its name is taken.")
    table.give("mud")
    assert sorted(names(table)) == ["Mud", "Mud 2"]
    assert (table.holds()["Mud"], table.holds()["Mud 2"]) == (1, 1)


def test_at_the_limit_corrections_pass_and_forgetting_makes_room(table, monkeypatch):
    monkeypatch.setattr(discovery, "MAX_DISCOVERIES", 2)
    table.do("Ana", "combine mud, stone")
    assert "/forget discovery" in table.refusal("Ana", "combine 2 dirt, tin").message
    table.gm("name Mud as Muck")
    table.gm("price Muck at 1 gc")
    assert "Ada still has Compound 2" in table.refusal("GM", "forget discovery compound 2").message
    assert table.gm("forget discovery muck") == "The discovery Muck is forgotten, with 2 recipes."
    assert "Compound 3" in table.do("Ana", "combine 2 dirt, tin")
    assert table.do("Ana", "recipes") == "Ada: Dirt ×2 + Tin = Compound 3"
    table.gm("undo")
    table.gm("undo")
    assert "Ada: Dirt + Tin = Muck" in table.do("Ana", "recipes")
