import pytest

from tabletale.domain.features.characters.heroes import HEROES
from tabletale.domain.features.characters.monsters import MONSTERS
from tabletale.domain.kernel.catalogue import ruleset_packages
from tabletale.domain.model.packs import content_of
from tests.table import Table


def test_a_monster_attacks_whom_it_can_fell_soonest(table):
    table.gm("spawn rat")
    table.fight("Rat", "Ash", "Birch")
    assert "Rat attacks Birch" in table.gm("auto", dice=[1])
    table.gm("damage Ash 40")
    table.fight("Rat", "Ash", "Birch")
    assert "Rat attacks Ash" in table.gm("auto", dice=[1])
    assert table.up == "Ash"


def test_auto_all_stops_at_a_player(table):
    table.gm("spawn rat 3")
    table.fight("Rat", "Rat 2", "Ash", "Rat 3")
    assert table.gm("auto all", dice=[1, 1]).count("attacks") == 2
    assert table.refusal("GM", "auto all").message.startswith("Ash is up.")


def test_auto_all_stops_at_a_monster_that_a_player_commands(table):
    table.gm("spawn rat 2")
    table.gm("hand Rat 2 to Ben")
    table.fight("Rat", "Rat 2", "Ash")
    table.gm("auto all", dice=[1])
    assert table.up == "Rat 2"


def test_an_absent_player_with_no_foe_in_sight_passes(table):
    table.gm("spawn wolf hidden")
    table.fight("Ash", "Birch", "Wolf")
    assert table.gm("auto", dice=[]).startswith("Ash ends their turn.")


def test_a_refused_move_costs_no_action(table):
    table.gm("spawn rat")
    table.gm("hand rat to Ben")
    table.gm("damage Ash 70")
    table.fight("Rat", "Ash", "Birch")
    assert "Rat attacks Birch" in table.gm("auto", dice=[1])  # Ash is another player's.


def test_every_action_of_the_turn_is_used(table):
    table.gm("option quick_actions on")
    table.gm("spawn wolf")
    table.fight("Birch", "Wolf")
    actions = table.view("GM")["combat"]["turn"]["actions"]
    assert table.gm("auto", dice=[1] * actions).count("attacks") == actions > 1


def test_a_late_click_does_not_play_the_next_turn(table):
    table.gm("spawn rat")
    table.fight("Rat", "Ash")
    table.gm("auto turn=t0")
    assert table.refusal("GM", "auto turn=t0").code == "turn_over"


@pytest.mark.parametrize("rules", ruleset_packages())
def test_auto_alone_fights_every_starter_monster_to_the_end(rules):
    content = content_of(Table(rules).state)
    for monster in MONSTERS.of(content):
        table = Table(rules, seed=monster)
        table.do("Ana", f"pick {next(iter(HEROES.of(content)))}")
        table.gm(f"prepare Duel with {monster}")
        table.gm("launch Duel")
        for _ in range(300):
            if table.up:
                table.gm("auto")
        assert table.up is None, f"the fight with {monster} never ends"
