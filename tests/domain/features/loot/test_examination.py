from tests.domain.features.loot.camp import camp, piles, things


def own(table, name):
    return things(table.view(name)["characters"][table[name].id])


def test_only_the_examiner_learns_and_goes_on_knowing():
    table = camp("grant flame tongue to Ana")
    assert table.refusal("Ana", "drop flame tongue").code == "not_found"
    assert table.do("Ana", "examine warm") == "Ana examines Warm blade: it is Flame tongue."
    assert table.told("Ben") == ""
    assert table.do("Ana", "drop flame tongue") == "Ana drops Warm blade."
    assert piles(table, "Ana") == {"the ground": {"Flame tongue": 1}}
    assert piles(table, "Ben") == {"the ground": {"Warm blade": 1}}
    table.do("Ben", "take warm")
    assert own(table, "Ben") == {"Warm blade": 1}


def test_the_gm_reveals_an_item_wherever_it_is():
    table = camp("grant flame tongue to Ana", "add flame tongue to stash")
    assert table.refusal("GM", "identify warm").code == "ambiguous"
    table.gm("identify flame tongue on the stash")
    assert table.told("Ben") == "Warm blade (the stash) proves to be Flame tongue."
    table.gm("identify warm")
    assert (own(table, "Ana"), table.told("Ben")) == ({"Flame tongue": 1}, "")


def test_with_the_option_examining_is_a_check_tried_once_between_rests():
    table = camp("grant flame tongue to Ana", examine_check=True)
    assert "none the wiser" in table.do("Ana", "examine warm", dice=[1])
    assert table.refusal("Ana", "examine warm").code == "already_tried"
    table.gm("rest")
    assert "it is Flame tongue" in table.do("Ana", "examine warm", dice=[100])
