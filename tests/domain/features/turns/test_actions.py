import pytest

from tabletale.domain.features.turns.attacks import Attack
from tabletale.domain.kernel.refusal import Refusal
from tests.domain.party import scene, wear

ACTIONS = [
    "attack golem",
    "cast salve",
    "eat rations",
    "steal golem",
    "equip dagger",
    "unequip axe",
    "flee",
]


def ready(*order, **options):
    table = scene(
        "spawn golem",
        "teach salve to Ana",
        "grant rations to Ana",
        "grant dagger to Ana",
        **options,
    )
    wear(table, "Ana", "axe")
    table.fight(*order)
    return table


@pytest.mark.parametrize("line", ACTIONS)
def test_an_action_is_for_ones_own_turn_and_spends_it(line):
    table = ready("Ben", "Ana", "Golem")
    assert table.refusal("Ana", line).message == "It is Ben's turn."
    table.do("Ben", "end turn")
    table.do("Ana", line)
    assert table.up == "Golem"


@pytest.mark.parametrize("line", ["say Behind you!", "roll 3d6", "whisper Ben psst"])
def test_talk_and_free_rolls_are_always_allowed(line):
    table = ready("Ben", "Ana", "Golem")
    game = table.state.game
    table.do("Ana", line)
    assert table.state.game is game


def test_an_option_gives_actions_by_steal():
    table = ready("Ana", "Golem", quick_actions=True)
    left = []
    while table.up == "Ana":
        left.append(table.view("Ben")["combat"]["turn"]["actions"])
        table.do("Ana", "attack", dice=[1])
    assert left == [3, 2, 1]


def test_a_delay_keeps_only_the_actions_that_were_left():
    table = ready("Ana", "Golem", quick_actions=True)
    table.do("Ana", "attack", dice=[1])
    table.do("Ana", "delay after golem")
    assert table.gm("next").endswith("Ana's turn, with 2 actions.")


def test_a_late_click_does_not_land_on_the_next_turn():
    table = ready("Ana", "Golem")
    click = Attack(turn=table.view("Ana")["combat"]["turn"]["id"])
    table.send(table.seat("Ana"), click, dice=[1])
    table.gm("next")
    assert table.up == "Ana"
    with pytest.raises(Refusal, match="The turn that this was meant for is over"):
        table.send(table.seat("Ana"), click)


def test_a_player_commands_their_own_characters_and_the_gm_anyones():
    table = ready("Ana", "Ben", "Golem")
    assert table.refusal("Ben", "as Ana attack").message == "You do not play Ana."
    assert table.gm("as Ana attack", dice=[1]).startswith("Ana attacks Golem")


@pytest.mark.parametrize("line", ["attack Ben", "steal from Ben"])
def test_attacking_or_robbing_another_player_needs_an_option(line):
    table = ready("Ana", "Ben", "Golem")
    assert table.refusal("Ana", line).code == "no_pvp"
    table.gm("option pvp on")
    table.do("Ana", line, dice=[1])
    assert table.up == "Ben"


def test_an_attack_needs_a_fight_and_a_target_in_it():
    table = scene("spawn goblin", "spawn wolf")
    assert table.refusal("Ana", "attack goblin").code == "no_fight"
    table.fight("Ana", "Goblin")
    assert table.refusal("Ana", "attack wolf").code == "not_in_fight"


def test_the_start_of_a_name_means_a_foe_before_a_friend():
    table = scene("spawn wolf side=heroes", "spawn wolf")
    table.fight("Ana", "Wolf", "Wolf 2")
    assert table.do("Ana", "attack wol", dice=[1]).startswith("Ana attacks Wolf 2:")


def test_with_several_foes_a_target_must_be_named():
    table = scene("spawn goblin 2")
    table.fight("Ana", "Goblin", "Goblin 2")
    assert table.refusal("Ana", "attack").message == "Name a target, such as Goblin."


def test_the_view_offers_what_can_be_done_now():
    table = ready("Ana", "Ben", "Golem")
    assert {"attack", "cast", "flee"} <= set(table.view("Ana")["can"][table["Ana"].id])
    assert not {"attack", "flee", "end_turn"} & set(table.view("Ben")["can"][table["Ben"].id])
    assert {"check", "end_fight"} <= set(table.view("GM")["can"]["table"])
    assert not {"fight", "rest"} & set(table.view("GM")["can"]["table"])


def test_a_player_with_two_heroes_and_neither_up_is_told_whose_turn_it_is():
    table = scene("spawn goblin")
    table.do("Ana", "pick wren")
    table.fight("Ben", "Ana", "Wren", "Goblin")
    assert table.refusal("Ana", "attack goblin").message == "It is Ben's turn."
    assert table.refusal("Ana", "check fight").code == "who_acts"
