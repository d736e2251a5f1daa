import pytest

from tests.domain.features.loot.camp import camp, things


@pytest.fixture
def table():
    """Ana offers her wand and 3 of her arrows for 20 gc, and Ben has accepted."""
    table = camp("grant wand to Ana", "grant 10 arrow to Ana", "grant sword to Ana")
    for line in ("trade with Ben", "offer wand", "offer 1 arrow", "offer 2 arrows"):
        table.do("Ana", line)
    table.do("Ben", "offer 20 gc")
    table.do("Ben", "accept")
    return table


def trade(table):
    (only,) = table.view("Ben")["trades"].values()
    return only


def test_goods_change_hands_only_when_both_accept(table):
    assert things(table["Ben"]) == {}
    assert table.refusal("Ben", "accept").code == "already_so"
    assert table.do("Ana", "accept") == "Ana trades Wand and Arrow ×3 to Ben for 20 gc."
    assert things(table["Ben"]) == {"Wand": 1, "Arrow": 3}
    assert things(table["Ana"]) == {"Arrow": 7, "Sword": 1}
    assert (table["Ana"].goods.coins, table["Ben"].goods.coins) == ({"gc": 70}, {"gc": 30})
    assert table.view("Ben")["trades"] == {}


@pytest.mark.parametrize(
    "change", ["retract wand", "offer 1 gc", "drop wand", "stash 8 arrows", "use wand"]
)
def test_any_change_to_an_offer_cancels_acceptance(table, change):
    table.gm("damage Ana 1")
    seen = trade(table)["version"]
    table.do("Ana", change)
    assert "both must accept anew" in table.told("Ben")
    assert not any(side.get("accepted") for side in trade(table)["sides"].values())
    assert table.refusal("Ben", f"accept {seen}").code == "terms_changed"


def test_parting_with_what_is_not_on_offer_changes_nothing(table):
    before = trade(table)
    table.do("Ana", "drop 7 arrows")
    assert trade(table) == before


def test_nothing_is_offered_twice(table):
    assert table.refusal("Ana", "offer 8 arrows").code == "not_enough"
    assert table.refusal("Ben", "offer 31 gc").code == "not_enough"


def test_a_trade_that_would_overfill_a_pack_is_refused_but_a_swap_fits(table):
    table.gm("grant 3 torch to Ben")
    assert table.refusal("Ana", "accept").code == "pack_full"
    table.do("Ben", "offer torch")
    table.do("Ben", "accept")
    table.do("Ana", "accept")
    assert table["Ben"].goods.load == 4


@pytest.mark.parametrize("line", ["as Ben cancel trade", "damage Ana 99", "dismiss Ana"])
def test_a_trade_ends_with_either_side(table, line):
    table.gm(line)
    assert "The trade between Ana and Ben is off." in table.told("Ben")
    assert (table.view("Ben")["trades"], table["Ben"].goods.coins) == ({}, {"gc": 50})


def test_the_terms_are_private_and_wait_for_peace(table):
    assert (table.view("Spectator")["trades"], table.told("Spectator")) == ({}, "")
    table.gm("spawn rat")
    table.fight("Ana", "Rat")
    assert table.refusal("Ana", "accept").code == "in_combat"
