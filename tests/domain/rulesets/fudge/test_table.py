"""What every ruleset shares, as it plays with Fudge's starter pack."""

import pytest

from tabletale.data.packs.loader import starter_content
from tabletale.domain.features.treasure.notation import read_prize
from tabletale.domain.features.treasure.tables import LOOT_TABLES
from tabletale.domain.rulesets.fudge.kinds import ITEMS, MONSTERS
from tests.domain.rulesets.fudge.test_rolls import df
from tests.table import Table

CONTENT = starter_content("fudge")


@pytest.fixture
def table():
    table = Table("fudge")
    table.do("Ana", "create Ana fighting=1 physique=2 investigation=1")
    return table


def test_a_shop_arms_a_hero_and_pays_half(table):
    table.gm("shop Odo")
    table.gm("stock sword")
    table.do("Ana", "buy sword")
    table.do("Ana", "wield sword")
    assert "for 2 gc 5 sc" in table.do("Ana", "sell hatchet")
    assert table["Ana"].goods.coins == {"gc": 37, "sc": 5}
    sheet = table.view("Ana")["characters"][table["Ana"].id]["sheet"]
    assert "'Attacking strength': 7" in repr(sheet)


def test_a_hero_carries_20_items(table):
    table.gm("grant 18 lantern to Ana")
    table.gm("shop Odo")
    table.gm("stock rope")
    assert "20" in table.refusal("Ana", "buy rope").message


def test_a_rare_monster_leaves_its_special_loot(table):
    table.gm("spawn river baron")
    table.gm("kill river baron")
    assert "Toll ledger" in table.do("Ana", "take toll ledger")


def test_investigation_gathers_and_researches_and_the_brew_heals(table):
    table.gm("site Bank has redleaf amount=1")
    assert "Redleaf" in table.do("Ana", "gather", df("-000"))
    assert "magic affinity 6" in table.do("Ana", "research redleaf", df("0000"))
    table.gm("grant spring water to Ana")
    table.do("Ana", "combine redleaf, spring water")
    table.gm("damage 10 to Ana")
    table.do("Ana", "drink healing draught", dice=[7])
    assert table["Ana"].health.max - table["Ana"].health.now == 3


def test_all_but_everyday_goods_can_be_found_as_loot():
    rows = (row for table in LOOT_TABLES.of(CONTENT).values() for row in table.values())
    found = {read_prize(prize).id for row in rows for prize in row}
    found |= {id for each in MONSTERS.of(CONTENT).values() for id in each.special_loot}
    goods = {id for id, each in ITEMS.of(CONTENT).items() if each.kind not in ("gem", "jewel")}
    assert goods - found == {"rations", "rope", "lantern", "loaded-dice"}


def test_the_starters_weapons_add_4_to_8_and_its_armour_1_or_2():
    items = ITEMS.of(CONTENT).values()
    assert {each.damage for each in items if each.kind == "weapon"} == {4, 5, 6, 7, 8}
    assert {each.armour for each in items if each.kind == "armour"} == {1, 2}
