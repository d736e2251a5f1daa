import pytest

from tests.domain.party import hurt, scene
from tests.table import Table


def turns_left(table, name):
    return {id: condition.turns for id, condition in table[name].conditions.items()}


def poisoned_goblin():
    """Ana has just poisoned it: 1d6 a turn, for 3 turns. Ben is up, and then the goblin."""
    table = scene("spawn goblin", "grant venom to Ana")
    table.fight("Ana", "Ben", "Goblin")
    table.do("Ana", "use venom on goblin")
    return table


def test_a_condition_acts_at_the_start_of_its_bearers_turn_and_counts_down_at_the_end():
    table = poisoned_goblin()
    table.do("Ben", "pass", dice=[4])
    assert (table["Goblin"].health.now, turns_left(table, "Goblin")) == (26, {"poisoned": 3})
    table.gm("next", dice=[])
    assert turns_left(table, "Goblin") == {"poisoned": 2}


def test_applying_one_again_refreshes_it():
    table = poisoned_goblin()
    table.do("Ben", "pass")
    table.gm("next")
    table.do("Ana", "use venom on goblin")
    assert turns_left(table, "Goblin") == {"poisoned": 3}


@pytest.mark.parametrize(
    "again",
    [
        ["afflict Ana with poisoned"],
        ["afflict Ana with poisoned for 1 turns"],
        ["grant venom to Ana", "as Ana use venom on Ana"],
        ["trap Dart needs steal 9 condition=poisoned", "spring Dart on Ana"],
    ],
)
@pytest.mark.parametrize(("turns", "told"), [(10, "for 10 more turns"), (0, "until it is cured")])
def test_a_second_dose_keeps_the_longer_time(again, turns, told):
    table = scene(f"afflict Ana with poisoned for {turns} turns", *again)
    assert turns_left(table, "Ana") == {"poisoned": turns}
    assert f"Ana already has the condition Poisoned, {told}." in table.told("Ben")


def test_a_shorter_dose_on_ones_own_turn_adds_no_time():
    table = scene("spawn goblin", "grant venom to Ana", "afflict Ana with poisoned for 10 turns")
    table.fight("Ana", "Goblin")
    table.do("Ana", "use venom on Ana")
    assert turns_left(table, "Ana") == {"poisoned": 9}


def test_a_spell_keeps_the_longer_time():
    table = scene("spawn hag", "afflict Hag with stunned for 5 turns", "teach daze to Ana")
    table.fight("Ana", "Ben", "Hag")
    table.do("Ana", "cast daze", dice=[100])
    assert turns_left(table, "Hag") == {"stunned": 5}


def test_fear_keeps_the_longer_time():
    table = Table("sla")
    table.gm("bystander Odo")
    table.gm("afflict Odo with stunned for 9 turns")
    assert "already has" in table.gm("fear for Odo", dice=[3, 3, 3])
    assert turns_left(table, "Odo") == {"stunned": 9}


def test_a_made_up_label_does_not_replace_the_condition_of_that_name():
    table = scene("afflict Ana with poisoned", "afflict Ana with poisoned for 5 turns custom")
    poison = table["Ana"].conditions["poisoned"]
    assert (poison.turns, poison.damage) == (5, "1d6")


def test_the_same_modifier_again_keeps_the_longer_time_and_another_amount_corrects_it():
    table = scene("modifier +2 to Ana for luck turns=5", "modifier +2 to Ana for luck")
    assert turns_left(table, "Ana") == {"modifier-luck": 5}
    table.gm("modifier +3 to Ana for luck turns=2")
    assert turns_left(table, "Ana") == {"modifier-luck": 2}


def test_one_gained_or_refreshed_on_ones_own_turn_keeps_its_full_length():
    table = scene("spawn goblin", "grant 2 troll-tonic to Ana")
    table.fight("Ana", "Goblin")
    for _ in range(2):
        table.do("Ana", "drink lumpy")
        assert turns_left(table, "Ana") == {"mending": 4}
        table.gm("next")


def test_a_delay_does_not_make_it_act_twice():
    table = poisoned_goblin()
    table.gm("move Goblin after Ana")
    table.gm("spawn wolf", dice=[1, 1, 1])
    table.do("Ben", "pass", dice=[4])
    table.gm("delay after wolf")
    table.gm("next", dice=[])
    assert (table.up, table["Goblin"].health.now) == ("Goblin", 26)


def test_dying_of_one_passes_the_turn():
    table = poisoned_goblin()
    table.gm("spawn wolf", dice=[1, 1, 1])
    hurt(table, "Goblin", 29)
    table.do("Ben", "pass", dice=[1])
    assert (table["Goblin"].dead, table.up) == (True, "Wolf")


def test_one_that_forbids_acting_costs_that_many_turns():
    table = scene("spawn goblin", "grant cosh to Ana")
    table.fight("Ana", "Goblin")
    assert table.do("Ana", "use cosh on goblin").endswith(
        "Goblin cannot act: Stunned.\nStunned ends for Goblin.\nRound 2.\nAna's turn."
    )


def test_it_forbids_acting_outside_a_fight_too():
    table = scene("grant cosh to Ana")
    table.do("Ana", "use cosh on Ana")
    assert table.refusal("Ana", "search").message == "Ana cannot act: Stunned."


def test_modifiers_count_and_one_with_no_length_lasts_until_removed():
    table = scene("trap Hex needs cast 9 condition=cursed", "spring Hex on Ben", "wait 20")
    assert "Fight 20 − Cursed 5 = 15" in table.do("Ben", "check fight 15")
    table.gm("rest")
    assert turns_left(table, "Ben") == {}


def test_outside_combat_the_gm_passes_rounds():
    table = scene("grant venom to Ana")
    table.do("Ana", "use venom on Ana")
    assert table.gm("wait 5", dice=[1, 2, 3]).endswith("Poisoned ends for Ana.")
    assert table["Ana"].health.now == 71


def test_a_condition_can_heal():
    table = scene("grant troll-tonic to Ana")
    hurt(table, "Ana", 20)
    table.do("Ana", "drink lumpy")
    table.gm("wait", dice=[8])
    assert table["Ana"].health.now == 65


def test_a_cure_ends_it():
    table = scene("grant venom to Ana", "grant antidote to Ana")
    table.do("Ana", "use venom on Ana")
    assert table.do("Ana", "drink antidote").endswith("Poisoned ends for Ana.")
