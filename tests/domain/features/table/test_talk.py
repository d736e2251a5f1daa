import pytest

from tests.table import Table

SEATS = ("GM", "Ana", "Ben", "Spectator")


def heard(table):
    return [table.told(seat) for seat in SEATS]


def test_talk_reaches_everyone():
    table = Table()
    table.do("Ana", "say Hello,  all")
    assert heard(table) == ["Ana: Hello,  all"] * 4


def test_a_whisper_reaches_its_two_seats_alone():
    table = Table(players=("Ana", "Ben", "Cy"))
    table.do("Ana", "whisper Cy psst")
    told = "Ana whispers to Cy: psst"
    assert [*heard(table), table.told("Cy")] == ["", told, "", "", told]


@pytest.mark.parametrize(
    ("seat", "verb", "see_it", "others_hear"),
    [
        ("Ana", "roll", SEATS, None),
        ("Ana", "gmroll", ("GM", "Ana"), "Ana rolls for the GM."),
        ("Ana", "blindroll", ("GM",), "Ana rolls blind."),
        ("GM", "hiddenroll", ("GM",), ""),
    ],
)
def test_who_sees_a_roll(seat, verb, see_it, others_hear):
    table = Table()
    table.do(seat, f"{verb} d20+1", dice=[17])
    for name, told in zip(SEATS, heard(table), strict=True):
        assert told.endswith("= 18") if name in see_it else told == others_hear


def test_only_the_gm_rolls_hidden():
    assert Table().refusal("Ana", "hiddenroll d20").code == "forbidden"


def test_talk_does_not_move_the_dice():
    quiet, chatty = Table(), Table()
    chatty.do("Ben", "say wait")
    chatty.refusal("Ben", "roll 4d6q1")
    assert quiet.do("Ana", "roll 10d100") == chatty.do("Ana", "roll 10d100")
    assert Table().do("Ana", "roll 10d100") != Table(seed="other").do("Ana", "roll 10d100")


def test_a_spectator_can_only_watch():
    assert Table().refusal("Spectator", "say hello").code == "forbidden"
