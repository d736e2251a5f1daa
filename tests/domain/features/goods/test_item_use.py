from tests.domain.party import carried, hurt, scene


def test_a_potion_heals_and_is_gone():
    table = scene("grant healing-potion to Ana")
    hurt(table, "Ben", 30)
    table.do("Ana", "use healing potion on Ben", dice=[1, 2, 3])
    assert (table["Ben"].health.now, carried(table, "Ana")) == (58, [])


def test_an_item_lasts_for_its_charges():
    table = scene("grant rations to Ana")
    left = [table.do("Ana", "eat rations") and carried(table, "Ana") for _ in range(3)]
    assert left == [["Rations"], ["Rations"], []]


def test_a_stack_is_used_one_at_a_time():
    table = scene("spawn goblin", "grant 5 arrow to Ana")
    table.fight("Ana", "Goblin")
    table.do("Ana", "use arrow", dice=[6])
    (arrows,) = table["Ana"].goods.items.values()
    assert (arrows.quantity, table["Goblin"].health.now) == (4, 24)


def test_a_harmful_item_needs_a_target_and_a_fight():
    table = scene("spawn goblin", "grant thorn to Ana")
    assert table.refusal("Ana", "use thorn").code == "no_target"
    assert table.refusal("Ana", "use thorn on goblin").code == "no_fight"


def test_an_item_goes_by_its_guise_until_it_is_used():
    table = scene("grant troll-tonic to Ana")
    assert "onic" not in repr(table.view("Ana")) + table.told("Ana")
    assert table.refusal("Ana", "drink troll tonic").code == "not_found"
    assert table.do("Ana", "drink lumpy").startswith("Ana's Lumpy potion proves to be Troll tonic.")


def test_junk_is_neither_used_nor_worn():
    table = scene("grant rope to Ana")
    assert table.refusal("Ana", "use rope").message == "Rope is no usable item on Ana."
    assert table.refusal("Ana", "equip rope").message == "Rope is no spare gear on Ana."


def test_a_target_needs_no_on_but_is_never_guessed_from_part_of_a_word():
    table = scene("grant healing-potion to Ana", "bystander Wanda")
    assert table.refusal("Ana", "use healing wand").code == "not_found"
    assert table.refusal("Ana", "use potion Ben, Wanda").code == "bad_target"
    assert "uses Healing potion on Ben." in table.do("Ana", "use a potion Ben")


def test_what_is_worn_is_said_to_be():
    table = scene("grant dagger to Ana", "as Ana equip dagger")
    assert table.refusal("Ana", "wield my dagger").message == "Dagger is already equipped."
