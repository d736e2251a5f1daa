import pytest

from tests.domain.rulesets.balance import print_rows, tally

EASY = ("ganger 8", "tunnel hound 4", "gang boss 2")
HARD = ("security drone 6", "rival agent 4")
RARE = ("rogue stormer", "masked killer", "thing below")


@pytest.mark.parametrize("foes", EASY)
def test_a_new_party_wins_an_easy_fight(foes):
    result = tally("sla", foes, 20)
    assert result.won >= 0.9
    assert result.deaths <= 0.5


@pytest.mark.parametrize("foes", RARE)
def test_a_new_party_should_fear_a_rare_monster(foes):
    result = tally("sla", foes, 20)
    assert result.deaths >= 1.5


if __name__ == "__main__":
    print_rows("sla", (*EASY, *HARD, *RARE))
