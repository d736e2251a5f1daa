import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletale.data.packs.loader import starter_content
from tabletale.domain.features.loot.shop_transactions import tender
from tabletale.domain.model.money import MONEY, worth
from tests.domain.features.loot.camp import camp, things
from tests.table import Table


def shop(table, seat="Ana"):
    (only,) = table.view(seat)["shops"].values()
    return only


def wares(table):
    return {w["name"]: (w["price"], w.get("left")) for w in shop(table)["wares"].values()}


def test_two_coppers_from_one_gold_leave_ninety_eight():
    table = camp("shop Odo", "stock torch", "as Ana drop 49 gc")
    told = table.do("Ana", "buy torch")
    assert told == "Ana buys Torch at Odo for 2 cc, and gets 9 sc 8 cc in change."
    assert table["Ana"].goods.coins == {"sc": 9, "cc": 8}


@given(st.data())
def test_a_purse_pays_any_price_that_it_covers_with_no_needless_coin(data):
    content = starter_content("swill")
    money = MONEY.of(content)
    purse = data.draw(st.dictionaries(st.sampled_from([*money]), st.integers(1, 30)))
    price = data.draw(st.integers(0, worth(content, purse)))
    handed = tender(content, purse, price)
    over = worth(content, handed) - price
    assert over >= 0
    assert all(0 < n <= purse[coin] and money[coin].worth > over for coin, n in handed.items())


def test_the_gm_sets_stock_and_prices():
    table = camp("shop Odo", "stock 2 sword for 30 gc", "stock arrow", "stock sword for 20 gc")
    assert wares(table) == {"Arrow": ("5 cc", None), "Sword": ("20 gc", 2)}
    assert table.refusal("Ana", "buy 3 swords").message == "Odo has only 2 of Sword."
    table.do("Ana", "buy 2 swords")
    assert table.refusal("Ana", "buy 201 arrows").message == (
        "Ana has 10 gc; Arrow ×201 costs 10 gc 5 cc."
    )
    table.do("Ana", "buy 200 arrows")
    assert (things(table["Ana"]), table["Ana"].goods.coins) == ({"Sword": 2, "Arrow": 200}, {})
    table.gm("unstock arrow")
    assert wares(table) == {}


def test_a_purchase_needs_room():
    assert camp("shop Odo", "stock torch").refusal("Ana", "buy 5 torches").code == "pack_full"


@pytest.mark.parametrize(
    ("options", "opening", "paid"),
    [
        ({}, "shop Odo", "7 cc"),
        ({"shop_pays": 80}, "shop Odo", "1 sc 2 cc"),
        ({}, "shop Odo pays=20", "3 cc"),
    ],
)
def test_a_shop_pays_its_share_rounded_down_and_sells_the_thing_on(options, opening, paid):
    table = camp(opening, "grant 3 arrow to Ana", **options)
    assert ([*shop(table)["bids"].values()], shop(table, "Ben")["bids"]) == ([paid], {})
    assert table.do("Ana", "sell arrows") == f"Ana sells Arrow ×3 at Odo for {paid}."
    assert wares(table) == {"Arrow": ("5 cc", 3)}


def test_a_bargain_cannot_be_sold_back_at_a_profit():
    table = camp("shop Odo pays=100", "stock sword for 1 gc")
    table.do("Ana", "buy sword")
    table.do("Ana", "sell sword")
    assert (table["Ana"].goods.coins, wares(table)) == ({"gc": 50}, {"Sword": ("1 gc", None)})


def test_no_shop_buys_a_quest_item_a_trifle_a_coin_or_a_mystery():
    table = camp("shop Odo", *(f"grant {i} to Ana" for i in ("key", "spoon", "flame", "rope")))
    codes = [table.refusal("Ana", f"sell {each}").code for each in ("key", "spoon", "gc", "warm")]
    assert codes == ["worthless", "worthless", "worthless", "unidentified"]
    assert table.do("Ana", "sell all") == "Ana sells Rope at Odo for 4 sc."


def test_a_closed_shop_is_the_gms_secret_and_keeps_its_stock():
    table = camp()
    missing = table.refusal("Ana", "buy rope from Odo")
    table.gm("shop Odo hidden")
    table.gm("stock 1 rope")
    assert (table.told("Ana"), table.view("Ana")["shops"]) == ("", {})
    assert table.refusal("Ana", "buy rope from Odo").args == missing.args
    for line in ("open shop Odo", "close shop", "shop odo"):
        table.gm(line)
    assert wares(table) == {"Rope": ("8 sc", 1)}
    table.gm("close shop Odo forever")
    assert table.view("GM")["shops"] == {}


def test_a_ware_follows_its_materials_new_price():
    table = camp("shop Odo", "stock dirt", "price dirt at 3 gc")
    assert wares(table) == {"Dirt": ("3 gc", None)}


def test_sla_shops_and_hoards_use_credits():
    table = Table("sla", files={"treasures.json": '{"t": {"coins": {"sc": ["100%", "125"]}}}'})
    table.do("Ana", "pick " + next(iter(starter_content("sla").entries["heroes"])))
    for line in ("hoard t", "reveal pile", "shop Depot", "stock spyglass for 0.3"):
        table.gm(line)
    credit, uni = sorted(money := MONEY.of(starter_content("sla")), key=lambda c: -money[c].worth)
    assert f"takes 12 {credit} 5 {uni} " in table.do("Ana", "take coins")
    assert table.do("Ana", "buy spyglass").endswith(f"for 3 {uni}.")
