import pytest

from tests.domain.features.loot.camp import camp, pile_of, piles, things


@pytest.mark.parametrize(
    ("line", "taken"),
    [
        ("take arrow", "Arrow ×10"),
        ("take 3 arrows", "Arrow ×3"),
        ("take an arrow", "Arrow"),
        ("take the arrows", "Arrow ×10"),
        ("take all the torches from the chest", "Torch ×2"),
        ("pick up 4 gc", "4 gc"),
        ("take torch", "Torch"),
        ("take 2 torches from chest", "Torch ×2"),
        ("take all torches", "Torch ×2"),
        ("take gc", "9 gc"),
        ("take 4 gc", "4 gc"),
        ("take 4gc", "4 gc"),
        ("take 4", "4 gc"),
        ("take 4 gc 2 cc", "4 gc 2 cc"),
        ("take coins", "9 gc 5 cc"),
        ("loot chest", "Arrow ×10, Torch ×2 and 9 gc 5 cc"),
    ],
)
def test_a_lot_is_named_as_people_say_it(line, taken):
    table = camp(*pile_of("10 arrows", "2 torch", "9 gc 5 cc"))
    assert table.do("Ana", line) == f"Ana takes {taken} from Chest."


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("take 11 arrows", "There is only 10 of Arrow in Chest, not 11."),
        ("take 10 gc", "There is only 9 gc in Chest, not 10."),
        ("take 1 pc", "There is no pc in Chest."),
        ("take rope", "There is no such item in Chest. Try Arrow."),
        ("take all from stash", "There is nothing loose in the stash."),
    ],
)
def test_what_is_not_there_is_refused(line, why):
    table = camp(*pile_of("10 arrows", "9 gc"))
    refusal = table.refusal("Ana", line)
    assert refusal.message == why


def test_part_of_a_stack_joins_the_takers_stack():
    table = camp("grant 2 arrow to Ana", *pile_of("10 arrows"))
    table.do("Ana", "take 3 arrows")
    assert [item.quantity for item in table["Ana"].goods.items.values()] == [5]
    assert piles(table) == {"Chest": {"Arrow": 7}}


def test_a_full_pack_refuses_and_the_item_stays_put():
    table = camp("grant 4 torch to Ana", "grant rope to Ben", *pile_of("sword"))
    assert table.refusal("Ana", "take sword").code == "pack_full"
    assert table.refusal("Ana", "take all").code == "pack_full"
    assert table.refusal("Ben", "give rope to Ana").code == "pack_full"
    assert piles(table) == {"Chest": {"Sword": 1}}


def test_take_all_takes_what_fits_from_every_pile():
    table = camp(
        "grant 3 torch to Ana", *pile_of("2 rope", "key"), *pile_of("ruby", "7 gc", name="Urn")
    )
    told = table.do("Ana", "take all")
    assert (
        told == "Ana takes Rope, Key, Ruby and 7 gc from 2 piles, and has no room for 1 more item."
    )
    assert piles(table) == {"Chest": {"Rope": 1}}


def test_give_drop_and_stash_move_the_very_item():
    table = camp("grant wand to Ana")
    (id,) = table["Ana"].goods.items
    assert table.do("Ana", "give wand to Ben") == "Ana gives Wand to Ben."
    table.do("Ben", "drop wand")
    assert piles(table) == {"the ground": {"Wand": 1}}
    table.do("Ana", "take wand from ground")
    table.do("Ana", "stash wand")
    assert (piles(table), [*table.view("Ben")["stash"]["items"]]) == ({}, [id])
    table.do("Ben", "take wand from stash")
    assert table["Ben"].goods.items[id].charges == 3


def test_what_is_equipped_is_kept_and_a_spare_goes_instead():
    table = camp("grant 2 sword to Ana", "as Ana equip sword")
    table.do("Ana", "drop sword")
    assert table.refusal("Ana", "drop sword").code == "worn"
    table.do("Ana", "drop all")
    assert [item.name for item in table["Ana"].worn] == ["Sword"]


@pytest.mark.parametrize("sum", ["-5", "-5 gc", "−5 gc", "0 gc", "51 gc", "0.001 gc"])
def test_a_gift_of_less_than_nothing_or_more_than_one_has_is_refused(sum):
    table = camp()
    table.refusal("Ana", f"give {sum} to Ben")
    assert table["Ana"].goods.coins == table["Ben"].goods.coins == {"gc": 50}


def test_ten_coppers_split_four_ways_leave_two():
    table = camp("create Cy fight=4", "create Di fight=4", *pile_of("10 cc"))
    told = table.do("Ana", "split coins")
    assert told == "The coins are split: Ana, Ben, Cy and Di each get 2 cc, which leaves 2 cc."
    assert [table[name].goods.coins["cc"] for name in ("Ana", "Ben", "Cy", "Di")] == [2] * 4
    assert piles(table) == {"Chest": {"cc": 2}}
    assert table.refusal("Ana", "split").code == "not_enough"


def test_a_split_pools_the_piles_but_not_the_hidden_or_the_stash():
    table = camp(*pile_of("1 pc"), *pile_of("3 pc", name="Urn"), "pile Vault", "add 8 pc to Vault")
    table.do("Ana", "stash 20 gc")
    table.gm("split")
    assert table["Ben"].goods.coins == {"gc": 50, "pc": 2}
    assert piles(table, "GM") == {"Vault": {"pc": 8}}
    table.do("Ben", "split stash among Ben")
    assert table["Ben"].goods.coins["gc"] == 70


def test_in_a_fight_taking_costs_the_turn_and_the_stash_is_out_of_reach():
    table = camp("spawn rat", *pile_of("2 rope", "4 gc"), "add torch to stash")
    table.fight("Ana", "Ben", "Rat")
    assert table.refusal("Ben", "take rope").code == "not_your_turn"
    for line in ("take torch from stash", "stash 1 gc", "split"):
        assert table.refusal("Ana", line).code == "in_combat"
    table.do("Ana", "take rope")
    assert (things(table["Ana"]), table.up) == ({"Rope": 1}, "Ben")


def test_coins_are_told_from_the_largest_down():
    table = camp("pile Chest", *(f"add 2 {coin} to Chest" for coin in ("cc", "gc", "ec", "pc")))
    assert table.gm("reveal pile") == "Chest holds 2 pc 2 gc 2 ec 2 cc."


@pytest.mark.parametrize(
    ("line", "given"),
    [
        ("give Ben 5 gc", "5 gc to Ben"),
        ("pay Ben 5", "5 gc to Ben"),
        ("give Ben flame tongue", "Warm blade to Ben"),
        ('give "Old Tom" 2 torches', "Torch ×2 to Old Tom"),
    ],
)
def test_the_receiver_can_be_named_first(line, given):
    table = camp("bystander Old Tom", "grant Ana 2 torch", "grant Ana flame tongue")
    table.do("Ana", "examine warm")
    assert table.do("Ana", line) == f"Ana gives {given}."


def test_a_count_is_never_taken_for_the_receiver():
    table = camp("spawn rat 2")
    assert "needs 'to <target>'" in table.refusal("Ana", "give 2 gc").message
