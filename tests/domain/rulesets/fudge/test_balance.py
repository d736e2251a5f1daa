import pytest

from tests.domain.rulesets.balance import print_rows, tally

EASY = ("giant rat 4", "goblin 3", "drowned one 2")
HARD = ("wolf 3", "toll guard 2", "bog troll")
RARE = ("river baron", "old pike")


@pytest.mark.parametrize("foes", EASY)
def test_a_new_party_wins_an_easy_fight(foes):
    result = tally("fudge", foes, 20)
    assert result.won >= 0.9
    assert result.deaths <= 0.5


@pytest.mark.parametrize("foes", RARE)
def test_a_new_party_should_fear_a_rare_monster(foes):
    result = tally("fudge", foes, 20)
    assert result.won <= 0.75
    assert result.deaths >= 2


if __name__ == "__main__":
    print_rows("fudge", (*EASY, *HARD, *RARE))
