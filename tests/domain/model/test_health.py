import pytest

from tests.domain.party import hurt, party, scene, wear


def health(table):
    return table["Ana"].health.now, table["Ana"].health.max


@pytest.mark.parametrize(("damage", "dead"), [(76, False), (77, True), (500, True)])
def test_at_0_health_a_character_is_dead(damage, dead):
    table = scene()
    hurt(table, "Ana", damage)
    assert (health(table), table["Ana"].dead) == ((0 if dead else 1, 77), dead)


def test_the_dead_do_not_act_heal_or_rest():
    table = scene("grant healing-potion to Ben")
    hurt(table, "Ana", 77)
    assert table.refusal("Ana", "search").code == "no_character"
    assert table.refusal("Ben", "use healing potion on Ana").message == "Ana is dead."
    assert table.gm("rest") == "Ben rests, and is fully restored."


def test_when_a_maximum_changes_damage_taken_is_kept():
    table = scene()
    hurt(table, "Ana", 7)
    wear(table, "Ana", "ring-of-vigour")
    assert health(table) == (80, 87)
    table.do("Ana", "unequip ring")
    assert health(table) == (70, 77)


def test_but_it_leaves_at_least_1_and_a_ring_on_and_off_heals_nothing():
    table = scene()
    wear(table, "Ana", "ring-of-vigour")
    hurt(table, "Ana", 84)
    table.do("Ana", "unequip ring")
    assert health(table) == (1, 77)
    table.do("Ana", "equip ring")
    assert health(table) == (3, 87)


def test_a_rest_restores_everything():
    table = party("cast=7 spells=salve", "", "grant venom to Ana")
    table.do("Ana", "cast salve")
    table.do("Ana", "use venom on Ana")
    hurt(table, "Ana", 30)
    table.gm("rest")
    ana = table["Ana"]
    assert (health(table), ana.pools["magic"].now, ana.conditions) == ((57, 57), 49, {})


def test_the_gm_grants_rests_and_never_in_combat():
    table = scene("spawn goblin")
    assert table.refusal("Ana", "rest").code == "forbidden"
    table.fight("Ana", "Goblin")
    assert table.refusal("GM", "rest").code == "in_combat"


@pytest.mark.parametrize(
    ("damage", "word"), [(1, "scratched"), (15, "wounded"), (29, "badly wounded"), (30, "dead")]
)
def test_players_see_a_word_for_a_monsters_health(damage, word):
    table = scene("spawn goblin")
    hurt(table, "Goblin", damage)
    goblin = table.view("Ana")["characters"][table["Goblin"].id]
    assert goblin["health"] == {"word": word}
    assert not {"sheet", "pools", "items", "coins"} & set(goblin)
