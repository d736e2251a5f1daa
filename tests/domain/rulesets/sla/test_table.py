"""What every ruleset shares, as it plays with SLA's money and skills."""

from tabletale.domain.model.money import worth
from tabletale.domain.model.packs import content_of
from tests.domain.rulesets.sla.positions import duel, location, table_with, three
from tests.table import Table


def test_a_shop_takes_credits_and_gives_change_in_unis():
    table = table_with()
    table.gm("shop Kiosk")
    table.gm("stock noodles")
    assert "for 4 u, and gets 6 u in change" in table.do("Ana", "buy noodles")
    assert table["Ana"].goods.coins == {"c": 1499, "u": 6}
    assert "for 2 u" in table.do("Ana", "sell noodles")


def test_treasure_pays_a_credit_for_each_gc():
    safe = '{"safe": {"coins": {"gc": ["100%", "7"], "sc": ["100%", "3"], "pc": ["100%", "2"]}}}'
    table = Table("sla", files={"treasures.json": safe})
    table.do("Ana", "create Ana")
    table.gm("hoard safe")
    table.gm("reveal hoard")
    table.do("Ana", "take coins")
    assert worth(content_of(table.state), table["Ana"].goods.coins) == 15_173


def test_a_looted_suit_keeps_its_wear():
    table = duel("guard")
    table.do("Ana", "attack at head", dice=three(3))
    table.gm("wound Foe in head for 99")
    table.do("Ana", "unequip suit")
    table.do("Ana", "drop suit")
    table.do("Ana", "take suit from Foe")
    table.do("Ana", "wear suit")
    assert location(table, "head")["durability"] == {"now": 0, "max": 2}


def test_scavenge_gathers_chemistry_researches_and_a_brew_is_a_drug():
    table = duel()
    table.gm("end fight")
    table.gm("site Drain has redleaf amount=1")
    assert "CONC 8 + Scavenge 0" in table.do("Ana", "gather", dice=three(8))
    assert "KNOW 8 + Chemistry 0" in table.do("Ana", "research redleaf", dice=three(8))
    table.gm("grant spring water to Ana")
    table.do("Ana", "combine redleaf, spring water")
    table.fight("Ana", "Foe")
    assert "takes a full round" in table.do("Ana", "drink healing draught", dice=[4])


def test_an_obstacles_number_is_a_penalty():
    table = table_with()
    assert "Shutter (STR at -3)" in table.gm("obstacle Shutter needs str 3")
    assert "16.2% (35/216)" in table.do("Ana", "chance at Shutter")
    assert "− difficulty 3 = 7. Success." in table.do("Ana", "attempt Shutter", dice=three(7))


def test_a_player_may_see_the_chance_to_hit_as_no_secret_number_counts():
    assert "83.8% (181/216)" in duel("guard").do("Ana", "chance to hit")


def test_a_bystander_is_8_in_all_but_what_is_named():
    table = table_with()
    table.gm("bystander Odo dex=12 sleight=3")
    assert "DEX 12 + Sleight 3 = 15" in table.gm("check sleight for Odo", dice=three(3))
    assert table["Odo"].health.max == 18
    assert table.refusal("GM", "bystander Udo dex=0").message == "DEX runs from 1 to 100."


def test_a_command_of_other_rules_says_which_this_session_plays():
    assert "sla" in table_with().refusal("Ana", "cast fire bolt").message.lower()


def test_a_hoards_arithmetic_is_told_in_credits_and_unis():
    coins = '{"cc": ["100%", "35"], "sc": ["100%", "3"], "pc": ["100%", "2"]}'
    table = Table("sla", files={"treasures.json": f'{{"safe": {{"coins": {coins}}}}}'})
    told = table.gm("hoard safe", dice=[1, 2, 3])
    assert "u 100% [1] 35, ÷ 10; u 100% [2] 3; c 100% [3] 2, × 5." in told
    assert "holds 10 c 6 u" in told
