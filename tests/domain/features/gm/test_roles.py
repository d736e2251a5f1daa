import pytest


def test_a_handed_character_obeys_its_new_seat_alone(table):
    assert table.gm("hand Ash to Ben") == "Ash is now played by Ben."
    assert "Ash checks" in table.do("Ben", "as Ash check fight 5")
    assert table.refusal("Ana", "as Ash check fight 5").code == "not_yours"
    assert "coins" not in table.view("Ana")["characters"][table["Ash"].id]


def test_a_hidden_monster_is_not_handed_over(table):
    table.gm("spawn wolf hidden")
    assert "Reveal it first" in table.refusal("GM", "hand wolf to Ben").message


def test_a_co_gm_has_the_gms_powers_and_sight_until_demoted(table):
    table.gm("promote Ana")
    table.do("Ana", "spawn wolf hidden")
    assert table["Wolf"].id in table.view("Ana")["characters"]
    table.gm("demote Ana")
    assert table["Wolf"].id not in table.view("Ana")["characters"]
    assert table.refusal("Ana", "spawn wolf").code == "forbidden"


@pytest.mark.parametrize("line", ["demote GM", "demote Ben", "promote Ben", "remove GM"])
def test_a_co_gm_cannot_change_who_rules(table, line):
    table.gm("promote Ana")
    table.gm("promote Ben")
    assert table.refusal("Ana", line).code == "forbidden"
    assert table.do("Ana", "demote Ana") == "Ana is a player again."


def test_a_pause_stops_players_but_not_talk_or_the_gm(table):
    table.gm("pause pizza")
    assert table.view("Ana")["pause"] == {"by": "GM", "reason": "pizza"}
    assert table.refusal("Ana", "roll d6").code == "paused"
    assert "roll" not in table.view("Ana")["can"]["table"]
    assert table.do("Ana", "say olives") == "Ana: olives"
    table.gm("spawn rat")
    table.gm("resume")
    assert "pause" not in table.view("Ana")
    assert table.do("Ana", "roll d6", dice=[4]) == "Ana rolls d6 [4]"


def test_the_gm_speaks_as_anyone_and_a_player_only_as_their_own(table):
    assert table.gm("as Old Tom say Welcome!") == "Old Tom (GM): Welcome!"
    assert table.gm("npc Innkeeper Ale?") == "Innkeeper (GM): Ale?"
    assert table.gm("as Raven whisper Ben Run.") == "Raven (GM) whispers to Ben: Run."
    assert table.do("Ana", "as ash say Hail") == "Ash (Ana): Hail"
    assert table.refusal("Ana", "as Birch say I am a fool").code == "not_found"


def test_a_voice_is_not_completed_to_a_hidden_name(table):
    table.gm("spawn wolf hidden")
    assert table.gm("npc wo Grr") == "wo (GM): Grr"
    assert table.gm(f"npc {table['Wolf'].id} Grr") == "A voice (GM): Grr"
