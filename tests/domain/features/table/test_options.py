import pytest

from tests.table import Table


def test_every_default_is_recorded_when_a_session_opens():
    options = Table(pvp="on").view("Ana")["options"]
    assert (options["pvp"], options["starting_levels"], options["unarmed_damage"]) == (True, 27, 1)


def test_the_gm_alone_sets_an_option():
    table = Table()
    assert table.refusal("Ana", "option pvp on").code == "forbidden"
    assert table.gm("option starting_levels 5") == "The house option starting_levels is now 5."
    assert "starting_levels = 5 (default 27)" in table.do("Ana", "options")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("pvp maybe", "The option pvp takes on or off."),
        ("trap_dice 0", "The option trap_dice takes a whole number from 1 to 100."),
        ("trap_dice on", "The option trap_dice takes a whole number from 1 to 100."),
    ],
)
def test_a_bad_value_is_refused(setting, message):
    assert Table().refusal("GM", f"option {setting}").message == message
