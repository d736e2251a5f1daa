import pytest

from tests.domain.party import hurt, order, scene


def abc():
    """A, B and C are on three sides, so the fight outlasts any one of them."""
    table = scene(*(f"spawn goblin named {name} side={name}" for name in "ABC"))
    table.fight("A", "B", "C")
    return table


def turns(table, count):
    """Who is up now and after each pass, with the round: `A1`."""
    taken = []
    for _ in range(count):
        taken.append(f"{table.up}{table.view('GM')['combat']['round']}")
        table.gm("next")
    return " ".join(taken)


every_removal = pytest.mark.parametrize(
    "remove",
    [
        lambda table, name: table.gm(f"dismiss {name}"),
        lambda table, name: table.gm(f"withdraw {name}"),
        lambda table, name: hurt(table, name, 99),
    ],
    ids=["dismissed", "withdrawn", "killed"],
)


def test_a_fight_runs_in_rounds_in_one_order():
    assert turns(abc(), 7) == "A1 B1 C1 A2 B2 C2 A3"


@every_removal
def test_removing_a_on_bs_turn_leaves_it_bs(remove):
    table = abc()
    table.gm("next")
    remove(table, "A")
    assert turns(table, 3) == "B1 C1 B2"


@every_removal
def test_removing_c_on_cs_turn_brings_a_in_round_2(remove):
    table = abc()
    turns(table, 2)
    remove(table, "C")
    assert turns(table, 3) == "A2 B2 A3"


def test_killing_everyone_ends_the_fight_cleanly():
    table = abc()
    table.gm("trap Pit needs steal 1 damage=99")
    assert table.gm("spring Pit on A, B, C").endswith("The fight is over.")
    assert "combat" not in table.view("GM")


def test_a_fight_ends_when_one_side_is_left():
    table = scene("spawn goblin")
    table.fight("Goblin", "Ana")
    assert table.gm("flee") == "Goblin flees!\nThe fight is over: the heroes hold the field."


def test_the_gm_alone_starts_and_ends_a_fight():
    table = scene("spawn goblin")
    assert table.refusal("Ana", "fight").code == "forbidden"
    table.gm("fight")
    assert table.refusal("Ana", "end fight").code == "forbidden"
    assert table.gm("end fight") == "The fight is over."


def test_a_fight_needs_two_sides():
    assert scene().refusal("GM", "fight").code == "one_side"


def test_fleeing_costs_nobody_else_a_turn():
    table = abc()
    table.gm("flee")
    assert turns(table, 3) == "B1 C1 B2"


def test_delaying_moves_one_after_a_named_combatant_for_good():
    table = abc()
    table.gm("delay after B")
    assert turns(table, 6) == "B1 A1 C1 B2 A2 C2"


def test_nobody_delays_to_after_one_who_has_acted():
    table = abc()
    table.gm("next")
    assert table.refusal("GM", "delay after A").message == "A has no turn left in this round."


def test_a_delayed_turn_outlives_the_one_it_waited_for():
    table = abc()
    table.gm("delay after C")
    table.gm("dismiss C")
    assert turns(table, 3) == "B1 A1 B2"


@pytest.mark.parametrize(
    ("line", "taken"),
    [
        ("move A after C", "B1 C1 B2 C2 A2"),
        ("move C first", "B1 C1 C2 A2 B2"),
        ("move B after C", "B1 C1 A2 C2 B2"),
    ],
)
def test_a_move_by_the_gm_gives_and_takes_no_turn(line, taken):
    table = abc()
    table.gm("next")
    table.gm(line)
    assert turns(table, 5) == taken


def test_leaving_and_coming_back_earns_no_second_turn():
    table = abc()
    table.gm("withdraw A")
    table.gm("enlist A", dice=[1, 1, 1])
    assert order(table) == ["B", "C", "A"]
    assert turns(table, 5) == "B1 C1 B2 C2 A2"
