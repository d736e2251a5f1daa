from tests.domain.party import carried, hurt, party, scene, wear


def worn(table):
    return [item.name for item in table["Ana"].worn]


def test_one_weapon_and_one_armour_are_worn():
    table = scene()
    wear(table, "Ana", "dagger", "padded-coat", "axe", "chain-mail")
    assert (worn(table), carried(table, "Ana")) == (
        ["Axe", "Chain mail"],
        ["Dagger", "Padded coat"],
    )


def test_no_two_ornaments_of_one_type_are_worn():
    table = scene()
    wear(table, "Ana", "ring-of-vigour", "ring-of-wrath")
    assert worn(table) == ["Ring of wrath"]


def test_three_ornaments_are_worn():
    table = scene("grant lucky-tooth to Ana")
    wear(table, "Ana", "ring-of-vigour", "cat-boots", "cloak-of-dusk")
    assert table.refusal("Ana", "equip tooth").message == (
        "Ana wears three ornaments. Unequip Ring of vigour, Cat boots or Cloak of dusk."
    )
    wear(table, "Ana", "ring-of-wrath")
    assert worn(table) == ["Cat boots", "Cloak of dusk", "Ring of wrath"]


def test_ornaments_change_health_and_magic():
    table = scene()
    wear(table, "Ana", "ring-of-vigour", "amulet-of-the-well")
    assert (table["Ana"].health.max, table["Ana"].pools["magic"].max) == (87, 89)


def test_a_skill_bonus_is_not_a_level():
    table = scene()
    wear(table, "Ana", "lucky-tooth")
    ana = table.view("Ana")["characters"][table["Ana"].id]
    assert ana["sheet"]["Skills"] == {"Fight": "8 (+1)", "Steal": "12 (+1)", "Cast": "7 (+1)"}
    assert (ana["health"]["max"], ana["pools"]["magic"]["max"]) == (77, 49)
    assert (ana["load"]["max"], ana["sheet"]["Experience"]["Level"]) == (27, 27)


def test_a_hero_carries_as_many_items_as_levels():
    table = party("fight=1 steal=1 cast=1", "", "grant 3 rope to Ana")
    refusal = table.refusal("GM", "grant rope to Ana")
    assert refusal.message == "Ana can carry 3 items, and has no room for that."


def test_worn_things_money_and_quest_items_are_free_and_charges_and_stacks_share_a_slot():
    table = party("fight=2")
    wear(table, "Ana", "axe")
    for goods in ("rations", "20 arrow", "30 arrow", "iron-key"):
        table.gm(f"grant {goods} to Ana")
    table.gm("reward 1000000 gc to Ana")
    assert table.view("Ana")["characters"][table["Ana"].id]["load"] == {"now": 2, "max": 2}


def test_a_full_pack_allows_a_swap_but_not_taking_off():
    table = party("fight=1")
    wear(table, "Ana", "axe", "dagger")
    assert table.refusal("Ana", "unequip dagger").code == "pack_full"
    assert table.do("Ana", "equip axe") == "Ana puts away Dagger.\nAna equips Axe."


def test_food_restores_health_and_magic():
    table = party("cast=7 spells=salve", "", "grant rations to Ana")
    table.do("Ana", "cast salve")
    hurt(table, "Ana", 10)
    table.do("Ana", "eat rations", dice=[5, 6])
    assert (table["Ana"].health.now, table["Ana"].pools["magic"].now) == (52, 49)


def test_a_potion_restores_magic():
    table = party("cast=7 spells=blast", "", "grant magic potion to Ana", "set Ana magic 0")
    table.do("Ana", "drink potion", dice=[1, 1, 1, 2])
    assert table["Ana"].pools["magic"].now == 25


def test_food_says_so_when_it_restores_nothing():
    table = party("cast=7", "", "grant rations to Ana")
    assert "Ana regains no magic" in table.do("Ana", "eat rations", dice=[5, 6])
