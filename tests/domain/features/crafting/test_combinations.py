import pytest

from tabletale.domain.kernel.catalogue import ruleset_packages
from tests.domain.features.crafting.workshop import Workshop

MUD = {"absorbance": 6, "reactivity": 4, "strength": 7, "corrosion-resistance": 4}


def test_dirt_and_stone_add_up_to_a_discovery_worth_its_ingredients():
    table = Workshop("dirt", "stone")
    assert "discovers something new" in table.do("Ana", "combine dirt, stone", dice=[])
    assert table.holds() == {"Compound 1": 1}
    assert (table.material("Compound 1").attributes, table.item("Compound 1").value) == (MUD, 200)


def test_the_same_sum_gives_the_same_material_ever_after():
    table = Workshop("2 dirt", "2 stone")
    table.do("Ana", "combine dirt, stone")
    table.do("Ana", "name it Mud")
    table.give("dirt", "stone", to="Bo")
    assert table.do("Ben", "combine stone, dirt") == "Bo makes Mud from Dirt + Stone."
    table.do("Ana", "craft mud")
    assert table.holds() == {"Mud": 2}
    assert table.do("Ana", "recipes") == "Ada: Dirt + Stone = Mud"
    assert table.refusal("Ana", "craft mud").message.endswith("takes: Dirt + Stone = Mud.")


@pytest.mark.parametrize(
    "typed",
    [
        "sand, sand, charcoal",
        "2 sand + charcoal",
        "Sand x2 and char",
        "charcoal with sand ×2",
        "sand charcoal sand",
        "2 sands and the charcoal",
    ],
)
def test_ingredients_are_read_as_people_list_them(typed):
    table = Workshop("2 sand", "charcoal")
    table.do("Ana", f"combine {typed}")
    assert table.holds() == {"Glass": 1}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("dirt, dirt", "Ada has 1 Dirt; that takes 2."),
        ("dirt", "Combine 2 to 50"),
        ("0 dirt, stone", "Combine 2 to 50"),
        ("999999 dirt", "Combine 2 to 50"),
        ("dirt, rope", "no such material on Ada"),
    ],
)
def test_a_failed_craft_changes_nothing(typed, cause):
    table = Workshop("dirt", "stone", "rope")
    before = table.state
    assert cause in table.refusal("Ana", f"combine {typed}").message
    assert table.state is before


def test_a_material_that_is_not_held_and_one_that_does_not_exist_are_refused_alike():
    table = Workshop("dirt")
    for line in ("combine dirt, {}", "research {}", "material {}", "share {}", "craft {}"):
        refusals = {table.refusal("Ana", line.format(x)).message for x in ("moonsilver", "zzz")}
        assert len(refusals) == 1


def test_crafting_waits_for_peace():
    table = Workshop("dirt", "stone")
    table.gm("spawn goblin")
    table.fight("Ada", "Goblin")
    assert "fight" in table.refusal("Ana", "combine dirt, stone").message


def test_the_result_needs_a_slot_unless_it_frees_one_or_is_known_to_stack():
    table = Workshop("9 dirt", "9 stone", "clay")
    table.do("Ana", "combine dirt, stone")
    table.fill_pack()
    assert table.refusal("Ana", "combine dirt, dirt").code == "pack_full"
    table.do("Ana", "combine dirt, stone")
    table.do("Ana", "combine dirt, clay")
    table.gm("working hurried")
    assert table.refusal("Ana", "combine dirt, stone").code == "pack_full"


def test_a_sum_cannot_outgrow_what_the_wire_carries():
    table = Workshop("50 star-iron")
    table.do("Ana", "combine 50 star iron")
    for number in (1, 2):
        table.give(f'49 "Compound {number}"')
        table.do("Ana", f'combine "Compound {number} x50"')
    table.give('49 "Compound 3"')
    assert table.refusal("Ana", 'combine "Compound 3 x50"').code == "too_potent"


def test_a_player_names_their_own_discovery_once_and_its_stacks_follow():
    table = Workshop("dirt", "stone")
    table.do("Ana", "combine dirt, stone")
    table.give("compound", to="Bo")
    assert table.refusal("Ben", "name it Muck").code == "not_found"
    assert table.refusal("Ana", "name it DIRT").code == "name_taken"
    table.do("Ana", "name Compound 1 as Mud")
    assert table.refusal("Ana", "name it Muck").code == "not_found"
    table.gm("name mud as Mortar")
    assert table.holds() == table.holds("Bo") == {"Mortar": 1}


def test_the_gm_prices_a_discovery_and_gives_it_a_use():
    table = Workshop("dirt", "stone")
    table.do("Ana", "combine dirt, stone")
    table.gm("price compound at 5 sc")
    table.gm('amend compound use="damage 1d4"')
    assert (table.item("Compound 1").value, table.item("Compound 1").use) == (50, {"damage": "1d4"})
    assert "no effect 'explode'" in table.refusal("GM", "amend compound use=explode").message


@pytest.mark.parametrize(
    ("dice", "name", "value"),
    [
        ([100, 1], "Healing draught (superb)", 2100),
        ([5, 2], "Healing draught (botched)", 700),
        ([6, 1], "Healing draught (fine)", 1750),
        ([20, 2], "Healing draught (poor)", 1050),
        ([21, 1], "Healing draught (good)", 1540),
        ([40, 2], "Healing draught (flawed)", 1260),
        ([41], "Healing draught", 1400),
        ([99], "Healing draught", 1400),
    ],
)
def test_hurried_work_rolls_on_the_variation_table(dice, name, value):
    table = Workshop("redleaf", "spring-water")
    table.gm("working hurried")
    table.do("Ana", "combine redleaf, spring water", dice=dice)
    assert table.item(name).value == value


@pytest.mark.parametrize(
    ("made", "face", "healed"), [([3, 1], 8, 12), ([30, 2], 4, 3), ([50], 7, 7)]
)
def test_quality_moves_the_effect_by_at_least_one(made, face, healed):
    table = Workshop("redleaf", "spring-water", "firepot")
    table.gm("working unclean")
    table.do("Ana", "combine redleaf, spring water", dice=made)
    table.do("Ana", "use firepot on Ada", dice=[6, 6, 6, 6])
    hurt = table["Ada"].health.now
    table.do("Ana", "drink healing draught", dice=[face])
    assert table["Ada"].health.now == hurt + healed


def test_a_sum_ignores_quality_and_uses_the_worst_first():
    table = Workshop("redleaf", "spring-water", "2 healing-draught", "glowmoss")
    table.gm("working hurried for Ada")
    table.do("Ana", "combine redleaf, spring water", dice=[1, 2])
    table.gm("working careful")
    table.do("Ana", "combine 2 healing draught, glowmoss", dice=[])
    assert table.holds() == {"Healing draught": 1, "Strong healing draught": 1}


def test_packs_and_the_gm_give_other_tables():
    tables = "stormy: {extreme: 50, high: 0, small: 0, extreme_shift: 80}"
    table = Workshop("9 redleaf", "9 spring-water", files={"variations.yml": tables})
    assert "50% chance" in table.gm("working stormy")
    assert "+80%" in table.do("Ana", "combine redleaf, spring water", dice=[49, 1])
    assert "in the dark: a 82% chance" in table.gm("working in the dark chance=82")
    assert "extreme" in table.do("Ana", "craft healing", dice=[11, 1])
    assert "high" in table.do("Ana", "craft healing", dice=[12, 1])
    assert "add up to 125" in table.refusal("GM", "working hurried extreme=90").message


@pytest.mark.parametrize("rules", ruleset_packages())
def test_every_ruleset_gathers_researches_and_brews(rules):
    table = Workshop("spring-water", rules=rules)
    table.gm("site Meadow has redleaf")
    for _ in range(60):
        if "Redleaf" not in table.holds():
            table.do("Ana", "gather")
        elif "learns what" in table.do("Ana", "research redleaf"):
            break
        table.gm("rest")
    assert "magic affinity 6" in table.do("Ana", "material redleaf")
    table.do("Ana", "combine redleaf, spring water")
    assert table.item("Healing draught").use == {"heal": "1d10"}


def test_a_materials_description_is_shown_before_any_research():
    pack = {"materials.yml": "peat: {description: Smells of rain., acidity: 91}"}
    told = Workshop("peat", files=pack).do("Ana", "material peat")
    assert "Smells of rain." in told
    assert "91" not in told
