from tests.domain.features.loot.camp import camp, pile_of, piles, things


def test_loot_is_rolled_at_spawn_for_the_gm_alone_and_left_at_death():
    table = camp()
    assert "Goblin carries 7 gc." in table.gm("spawn goblin", dice=[50, 7])
    assert table.told("Ana") == "Goblin appears."
    table.gm("damage goblin 5", dice=[])
    assert "Goblin leaves Sword and 7 gc." in table.told("Ana")
    assert piles(table) == {"Remains of Goblin": {"Sword": 1, "gc": 7}}
    assert table["Goblin"].goods.is_empty


def test_what_is_stolen_from_a_monster_is_missing_from_its_pile():
    table = camp()
    table.gm("spawn goblin", dice=[50, 9])
    assert "steals 4 gc" in table.do("Ana", "steal coins from goblin", dice=[99])
    table.gm("damage goblin 5")
    assert piles(table)["Remains of Goblin"]["gc"] == 5


def test_a_rare_monster_leaves_its_special_loot_and_a_poor_one_no_pile():
    table = camp("spawn king", "spawn rat", "damage king 5", "damage rat 5")
    assert piles(table) == {"Remains of King": {"Key": 1}}


def test_a_monsters_name_finds_its_own_remains():
    table = camp("spawn goblin 2", 'damage "goblin 2" 5', "damage goblin 5")
    assert table.do("Ana", "take sword from goblin").endswith("from Remains of Goblin.")


def test_a_dead_hero_leaves_everything_and_undo_puts_it_back():
    table = camp("grant sword to Ben", "as Ben equip sword", "damage Ben 99")
    assert piles(table) == {"Remains of Ben": {"Sword": 1, "gc": 50}}
    table.gm("undo")
    assert (piles(table), len(table["Ben"].worn)) == ({}, 1)


def test_a_hidden_monsters_remains_stay_hidden():
    table = camp("spawn king hidden", "damage king 5")
    assert (table.told("Ana"), piles(table)) == ("", {})
    assert piles(table, "GM") == {"Remains of King": {"Key": 1}}


def test_a_hoard_is_rolled_in_secret_edited_and_revealed():
    table = camp()
    since = table.state.seq
    told = table.gm("hoard chest named Cache")
    assert "Cache lies hidden, and holds Flame tongue and 100 gc, worth 1,000 gc." in told
    table.gm("remove 40 gc from cache")
    table.gm("add 2 ruby to cache")
    assert (table.told("Ana", since), piles(table)) == ("", {})
    hidden, missing = (table.refusal("Ana", f"take all from {each}") for each in ("Cache", "Cave"))
    assert hidden.args == missing.args
    table.gm("reveal hoard")
    assert table.told("Ana") == "Cache holds Warm blade, Ruby ×2 and 60 gc."


def test_an_empty_hoard_says_so():
    table = camp()
    assert table.gm("hoard tin", dice=[51]).endswith("Hoard lies hidden, and is empty.")
    table.gm("reveal pile")
    assert (table.told("Ana"), piles(table, "GM")) == ("Hoard is empty.", {})


def test_a_sum_picks_the_type_by_its_exact_average():
    table = camp()
    assert "Treasure type plunder:" in table.gm("hoard worth 700 gc")
    assert table.gm("treasures worth 17000").startswith(
        "A: 17,341.25 gc on average (listed as 17000)"
    )
    assert table.refusal("Ana", "treasures").code == "forbidden"


def test_clearing_piles_spares_the_hidden_and_the_stash():
    table = camp(*pile_of("rope"), "pile Vault", "add torch to stash", "clear piles")
    assert piles(table, "GM") == {"Vault": {}}
    assert things(table.view("Ana")["stash"]) == {"Torch": 1}


def test_a_listed_average_is_shown_only_where_it_differs():
    told = camp().gm("treasures")
    assert "plunder: 763.17 gc on average. " in told
    assert "(listed as 17000)" in told


def test_a_hoards_arithmetic_shows_its_thousands():
    told = camp().gm("hoard A", dice=[1, 4, *[100] * 7])
    assert "cc 25% [1] d6 [4], × 1,000; sc 30% [100] no;" in told
    assert "holds 4,000 cc" in told
