"""Packs and inventions in a running session."""

import pytest

from tabletale.domain.kernel.catalogue import ruleset_packages
from tabletale.domain.kernel.refusal import Refusal
from tests.domain.features.crafting.workshop import Workshop


def test_new_attributes_are_added_and_are_zero_on_what_exists():
    table = Workshop("dirt")
    before = table.material("dirt")
    told = table.load(attributes="- Glow", materials="Ember: {glow: 3}")
    assert told == 'The pack "late" adds the attribute Glow and the material Ember.'
    assert table.told("Ana") == ""
    assert table.material("dirt") == before
    assert "reactivity 4, glow 3" in table.gm("sum dirt, ember")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("material Mud hardness=99", "A discovery is called Mud too"),
        ("material Muck from=dirt,stone", "same attributes as Mud"),
        (
            "material Soil absorbance=5 reactivity=4 corrosion_resistance=1",
            "same attributes as Dirt",
        ),
        ("material Ice coldness=4", "no attribute 'coldness'"),
        ("monster Newt helth=4", 'Did you mean "health"?'),
        ("monster Newt health=4 gear=rope,dager", "Did you mean dagger?"),
        ("spell Zap damage=3q6", "q"),
        ("castle Keep", "no such thing to invent"),
    ],
)
def test_a_faulty_invention_is_refused_with_its_cause(line, cause):
    table = Workshop("dirt", "stone")
    table.do("Ana", "combine dirt, stone")
    table.do("Ana", "name it as Mud")
    with pytest.raises(Refusal) as refused:
        table.invent(line)
    assert cause in refused.value.message


def test_an_invented_monster_and_spell_are_played_at_once():
    table = Workshop()
    table.invent("monster Cave Troll health=90 fight=18 gear=axe,rope")
    assert table.invent("spell Frost Lance level=0 cost=0 damage=3d6").endswith("Frost Lance.")
    table.gm("spawn cave troll")
    assert table["Cave Troll"].health.max == 90
    assert "Frost Lance" in table.gm("teach frost lance to Ada")


@pytest.mark.parametrize("rules", ruleset_packages())
def test_an_item_that_exists_keeps_its_numbers_when_its_entry_is_replaced(rules):
    table = Workshop(rules=rules)
    table.invent("item Reed Tea value=3 heal=1d6")
    table.give("reed-tea")
    assert "changes the item Reed Tea" in table.invent("item Reed Tea heal=2d6")
    assert table.item("Reed Tea").use == {"heal": "1d6"}


def test_a_discovery_that_is_redone_beside_its_twin_becomes_that_material():
    table = Workshop("dirt", "stone")
    table.do("Ana", "combine dirt, stone")
    table.gm("undo")
    table.invent("material Mortar from=dirt,stone")
    table.gm("redo")
    assert table.do("Ana", "recipes") == "Ada: Dirt + Stone = Mortar"
    assert "Compound" not in table.gm("materials")
    crafting = table.view("Ana")["crafting"]
    assert crafting["benches"][table["Ada"].id]["holds"] == {"mortar": 1}
    assert "name_material" not in table.view("Ana")["can"]["table"]


@pytest.mark.parametrize(
    ("fields", "use", "stats"),
    [
        ("damage=2d6", {"damage": "2d6"}, {}),
        ("kind=weapon damage=7", {}, {"damage": 7}),
        ('use="heal 1d4" cure=all', {"heal": "1d4", "cure": "all"}, {}),
    ],
)
def test_an_effect_may_stand_alone_in_an_invention(fields, use, stats):
    table = Workshop()
    table.invent(f"item Oddity {fields}")
    table.give("oddity")
    assert (table.item("Oddity").use, table.item("Oddity").stats) == (use, stats)
