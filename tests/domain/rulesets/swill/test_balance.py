import pytest

from tests.domain.rulesets.balance import print_rows, tally

EASY = ("goblin 4", "wolf 3", "ogre")
HARD = ("bandit 4", "orc 4", "troll", "troll 2")
RARE = ("goblin king", "barrow queen", "cinder dragon")


@pytest.mark.parametrize("foes", EASY)
def test_a_new_party_wins_an_easy_fight(foes):
    result = tally("swill", foes, 20)
    assert result.won >= 0.9
    assert result.deaths <= 0.5


@pytest.mark.parametrize("foes", RARE)
def test_a_new_party_should_fear_a_rare_monster(foes):
    result = tally("swill", foes, 20)
    assert result.won <= 0.75
    assert result.deaths >= 2


if __name__ == "__main__":
    print_rows("swill", (*EASY, *HARD, *RARE))
