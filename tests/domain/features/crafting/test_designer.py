from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest

from tabletale.data.packs.faults import BadPack
from tabletale.data.packs.loader import read_pack, starter_content
from tabletale.domain.features.crafting.design import design
from tabletale.domain.features.crafting.search import combinations
from tabletale.domain.kernel.catalogue import ruleset_packages
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.attributes import RARITIES, rarity, signature
from tabletale.domain.model.material import Material, materials_of
from tabletale.domain.model.material_kind import MATERIALS
from tests.domain.features.crafting.workshop import Workshop

CONTENT = starter_content("swill")
STARTER = materials_of(CONTENT)
VECTORS = {id: each.attributes for id, each in STARTER.items()}


def total(vectors):
    return dict(sum(map(Counter, vectors), Counter()))


@pytest.mark.parametrize("seed", range(10))
def test_the_search_finds_just_what_trying_everything_finds(seed):
    chance = Random(seed)
    drawn = {signature({a: chance.randint(0, 3) for a in "xyz"}) for _ in range(12)}
    shelf = {str(n): dict(each) for n, each in enumerate(sorted(map(sorted, filter(None, drawn))))}
    target = total(chance.choices(list(shelf.values()), k=chance.randint(2, 4)))
    every = (ids for n in (2, 3, 4) for ids in combinations_with_replacement(sorted(shelf), n))
    expected = [list(ids) for ids in every if total(shelf[id] for id in ids) == target]
    assert sorted(map(sorted, combinations(target, shelf, (2, 3, 4)))) == sorted(expected) != []


@pytest.mark.parametrize("mixed", [False, True])
@pytest.mark.parametrize("size", [2, 3, 6])
def test_a_design_adds_up_and_its_new_materials_are_new(size, mixed):
    for id in ("moonsilver", "steel", "vitriol", "star-iron", "firepot", "worldforge-ingot"):
        existing, new = design(STARTER[id], STARTER, size, mixed)
        assert total(each.attributes for each in existing + new) == VECTORS[id]
        assert (len(existing + new), bool(existing), bool(new)) == (size, mixed, True)
        everything = [*STARTER.values(), *new]
        assert len({signature(each.attributes) for each in everything}) == len(everything)
        assert len({each.name for each in everything}) == len(everything)
        assert sum(each.value for each in existing + new) >= STARTER[id].value


def test_a_design_is_found_where_there_is_only_one():
    new = design(Material("t", "T", {"x": 36}), {}, 8).new
    assert sorted(each.attributes["x"] for each in new) == [1, 2, 3, 4, 5, 6, 7, 8]
    with pytest.raises(Refusal, match="No way was found"):
        design(Material("t", "T", {"x": 35}), {}, 8)


def test_the_gm_designs_a_recipe_invents_its_ingredients_and_a_player_follows_it():
    table = Workshop("stone")
    recipe, *lines = table.gm("design recipe for moonsilver from 3 using tin").splitlines()
    for line in lines:
        table.invent(line.removeprefix("invent "))
    ingredients = recipe.partition(" = ")[0].split(" + ")
    table.give(*(f'"{name}"' for name in ingredients))
    assert "makes Moonsilver" in table.do("Ana", f"combine {', '.join(ingredients)}")
    assert f"{' + '.join(sorted(ingredients))} = Moonsilver" in table.gm("find recipes moonsilver")
    assert "= Moonsilver: hardness 30" in table.gm(f"sum {', '.join(ingredients)}")
    assert "too little" in table.refusal("GM", "design recipe dirt using tin").message


@pytest.mark.parametrize(
    ("highest", "band"),
    [(0, "common"), (19, "common"), (20, "uncommon"), (239, "rare"), (5000, "legendary")],
)
def test_rarity_is_that_of_the_highest_attribute(highest, band):
    assert rarity(CONTENT, {"hardness": highest, "acidity": 0}) == band


def test_the_starter_spans_the_rarities_and_has_deep_recipes():
    assert {rarity(CONTENT, each) for each in VECTORS.values()} == set(RARITIES)
    recipes = {id: next(combinations(v, VECTORS, (2, 3)), ()) for id, v in VECTORS.items()}

    def depth(id):
        return max((1 + depth(part) for part in recipes[id]), default=0)

    assert sum(map(bool, recipes.values())) >= 15
    assert max(map(depth, recipes)) >= 4


@pytest.mark.parametrize("rules", ruleset_packages())
def test_no_starter_recipe_prints_money(rules):
    assert list(MATERIALS.advice(starter_content(rules))) == []


def test_a_recipe_that_sells_for_more_than_it_costs_is_a_warning():
    gold = b"gold: {value: 100, strength: 7, absorbance: 6, corrosion_resistance: 4, reactivity: 4}"
    (warning,) = read_pack({"materials.yml": gold}, "greed", "swill", CONTENT).warnings
    assert "can be had for 2 gc, and makes Gold, which a shop buys for 50 gc" in warning.message


def on_scale(scale, materials):
    files = {
        "attributes.yml": b"[absorbance]",
        "crafting.yml": f"scale: {scale}".encode(),
        "materials.csv": f"Name,Absorbance\n{materials}".encode(),
    }
    return read_pack(files, "test", "swill", CONTENT)


def test_the_realistic_scale_has_no_bands_and_only_a_sum_may_pass_99():
    loaded = on_scale("realistic", "Moss,99\nSponge,100\nBale,198")
    (warning,) = loaded.warnings
    assert "Sponge: 100 is past 99" in str(warning)
    assert rarity(loaded.content, {"absorbance": 99}) == ""
    assert not on_scale("rarity", "Moss,99\nSponge,100").warnings


def test_there_is_no_third_scale():
    with pytest.raises(BadPack, match="scale: rarity or scale: realistic"):
        on_scale("epic", "Moss,1")


def test_wood_cannot_have_the_absorbance_that_dirt_has():
    with pytest.raises(BadPack, match="same attributes as Dirt"):
        on_scale("rarity", "Dirt,5\nStone,1\nWood,5")


def test_the_gm_names_the_new_ingredients_and_the_other_names_tell_nothing():
    table = Workshop()
    sum, *lines = table.gm("design recipe for steel from 3 named Smith's Flux").splitlines()
    assert sum == "Smith's Flux + Reagent 1 + Reagent 2 = Steel"
    for line in lines:
        table.invent(line.removeprefix("invent "))
    assert "= Steel" in table.gm("sum Smith's Flux, Reagent 1, Reagent 2")
    assert table.gm("design recipe for glass").startswith("Reagent 3 + Reagent 4 =")
    assert " + Ash + Soot = Steel" in table.gm("design recipe for steel named Ash, Soot mixed")


@pytest.mark.parametrize(
    ("rest", "code"),
    [
        ("named Tin", "name_taken"),
        ("named A, a", "name_taken"),
        ("from 2 named A, B, C", "no_design"),
    ],
)
def test_names_that_cannot_be_given_are_refused(rest, code):
    assert Workshop().refusal("GM", f"design recipe for steel {rest}").code == code
