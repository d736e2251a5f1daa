import pytest

from tests.domain.party import hurt, order, party, scene

LAST = [1, 1, 1]
"""Initiative that puts a newcomer at the end of the order."""


def summoned(**options):
    """It is the turn of Ana's wolf."""
    table = party("cast=10 spells=howl", "fight=20", "spawn goblin", **options)
    table.fight("Ana", "Ben", "Goblin")
    table.do("Ana", "cast howl", dice=LAST)
    table.gm("next")
    table.gm("next")
    return table


def on_stage(table):
    return [each["name"] for each in table.view("GM")["characters"].values()]


def test_a_summon_acts_for_its_caster():
    table = summoned()
    assert table.refusal("Ben", "as Wolf attack").code == "not_yours"
    table.do("Ana", "attack", dice=[43])
    assert table["Goblin"].health.now == 25


def test_a_heros_summon_shows_its_numbers():
    table = summoned()
    assert "d100 43 + Fight 8 = 51, against ?" in table.do("Ana", "attack", dice=[43])
    hurt(table, "Wolf", 5)
    assert "Wolf takes 5 damage from Pit (30/35)." in table.told("Ana")


def test_a_monsters_summon_does_not():
    table = scene("spawn hag")
    table.fight("Hag", "Ana")
    table.gm("special brood", dice=LAST)
    assert table.view("Ana")["characters"][table["Wolf"].id]["health"] == {"word": "unhurt"}


@pytest.mark.parametrize(("most", "wolves"), [(1, ["Wolf"]), (2, ["Wolf", "Wolf 2"])])
def test_a_caster_has_one_summon(most, wolves):
    table = summoned(summons_each=most)
    table.do("Ana", "pass")
    table.do("Ana", "cast howl", dice=[1, 1, 2])
    assert sorted(order(table)) == ["Ana", "Ben", "Goblin", *wolves]


def test_a_summon_leaves_with_the_fight_and_takes_no_experience():
    table = summoned()
    table.do("Ana", "attack", dice=[100])
    assert "Wolf" not in on_stage(table)
    assert [table[name].score("experience") for name in ("Ana", "Ben")] == [37_850, 37_850]


def test_a_summon_leaves_with_its_caster():
    table = summoned()
    hurt(table, "Ana", 99)
    assert (order(table), table.up) == (["Ben", "Goblin"], "Ben")


def test_a_summon_gives_no_experience_and_has_no_part_in_loot():
    table = scene("spawn hag")
    table.fight("Hag", "Ben")
    table.gm("special brood", dice=LAST)
    assert table.refusal("Ben", "steal wolf").message == "A summon neither gives nor takes loot."
    assert "Wolf dies." in table.do("Ben", "attack wolf", dice=[100])
    assert table["Ben"].score("experience") == 37_800
    assert summoned().refusal("Ana", "steal goblin").code == "bad_target"


def test_a_summon_needs_a_fight():
    assert party("cast=10 spells=howl").refusal("Ana", "cast howl").code == "no_fight"
