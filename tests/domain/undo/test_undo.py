import pytest

from tabletale.domain.undo.trail import TRAIL, void_spans
from tests.table import Table


@pytest.fixture
def table():
    table = Table()
    table.do("Ana", "create Ana fight=20")
    table.gm("spawn goblin")
    return table


def void(table):
    spans = void_spans(table.state, lambda seq: TRAIL.of(table.states[seq]))
    return {seq for first, last in spans for seq in range(first, last + 1)}


def test_undo_voids_a_whole_action_and_passes_over_talk_and_free_rolls(table):
    table.fight("Ana", "Goblin")
    before = table.state
    table.do("Ana", "attack goblin", dice=[99])
    assert table.state.game != before.game
    table.do("Ben", "say ouch")
    table.do("Ben", "roll d6")
    assert table.gm("undo").startswith("The GM undoes entry 6: Ana attacks Goblin")
    assert table.state.game == before.game
    assert table.told("Ben").startswith("The GM undoes entry 6: Ana attacks Goblin")


def test_undo_and_redo_repeat_as_far_as_there_is_anything(table):
    games = [state.game for state in table.states[3:]]
    for game in reversed(games[:-1]):
        table.gm("undo")
        assert table.state.game == game
    assert table.refusal("GM", "undo").code == "nothing_to_undo"
    for game in games[1:]:
        table.do("Ana", "say wait")
        table.gm("redo")
        assert table.state.game == game
    assert table.refusal("GM", "redo").code == "nothing_to_redo"
    assert not void(table) & {4, 5}


def test_a_new_action_ends_redo_but_rewind_reaches_a_void_entry(table):
    goblin = table.state.game
    table.gm("undo")
    assert "redo" in table.view("GM")["can"]["table"]
    table.do("Ben", "create Ben fight=5")
    assert "redo" not in table.view("GM")["can"]["table"]
    assert table.refusal("GM", "redo").code == "nothing_to_redo"
    assert void(table) == {5, 6}
    ben = table.state.game
    assert table.gm("rewind to 5") == "The GM rewinds the game to entry 5."
    assert table.state.game == goblin
    assert void(table) == {6, 7, 8}
    table.gm("redo")
    assert table.state.game == ben
    assert table.refusal("GM", "redo").code == "nothing_to_redo"


@pytest.mark.parametrize(
    ("line", "code"),
    [("rewind 6", "not_found"), ("rewind 5", "nothing_to_undo"), ("undo expect=4", "moved_on")],
)
def test_a_jump_to_nowhere_is_refused(table, line, code):
    assert table.refusal("GM", line).code == code


def test_a_player_cannot_undo_a_miss_and_the_roll_after_an_undo_is_fresh(table):
    table.fight("Ana", "Goblin")
    table.do("Ana", "attack goblin", dice=[1])
    missed = table.log[-1]
    assert {table.refusal("Ana", line).code for line in ("undo", "redo", "rewind 4")} == {
        "forbidden"
    }
    table.gm("undo")
    table.do("Ana", "attack goblin")
    assert table.log[-1].roll == missed.roll + 1


def test_players_are_told_nothing_of_a_hidden_action_undone_or_redone(table):
    table.gm("spawn goblin name=Zzyzx hidden")
    since = table.state.seq
    assert "Zzyzx" in table.gm("undo")
    assert "Zzyzx" in table.gm("redo")
    assert table.told("Ana", since) == ""


def test_the_state_keeps_few_jumps_and_all_are_found(table):
    for _ in range(140):
        table.gm("undo")
        table.gm("spawn goblin")
    assert len(TRAIL.of(table.state).jumps) < 20
    assert void(table) == set(range(5, table.state.seq))


def test_an_undo_names_the_harm_and_not_the_gms_dice(table):
    table.gm("damage 2d6 to Ana", dice=[4, 2])
    assert table.gm("undo").endswith("Ana takes 6 damage (64/70).")
