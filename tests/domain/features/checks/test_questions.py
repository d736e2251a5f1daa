import pytest

from tests.domain.party import hurt, party


def asked():
    return party("fight=15", "fight=12", "check fight 20 for all")


def waiting(table, seat):
    return {each["name"]: each["yours"] for each in table.view(seat)["questions"].values()}


def test_all_see_who_has_not_answered():
    table = asked()
    assert waiting(table, "Ana") == {"Ana": True, "Ben": False}
    table.do("Ana", "no")
    assert waiting(table, "GM") == {"Ben": True}


def test_the_gm_answers_for_anyone_and_a_player_for_nobody_else():
    table = asked()
    assert table.refusal("Ana", "yes for Ben").code == "not_found"
    assert table.refusal("GM", "yes").code == "ambiguous"
    assert "Fight 12 + health 8 = 20" in table.gm("yes for Ben")


def test_a_character_has_one_question_at_a_time():
    assert asked().refusal("Ana", "check steal 1").code == "unanswered"


def test_the_dead_and_the_dismissed_are_asked_no_longer():
    table = asked()
    hurt(table, "Ana", 99)
    table.gm("dismiss Ben")
    assert waiting(table, "GM") == {}


@pytest.mark.parametrize("more", ["for Ben", "secret", "award=100"])
def test_some_checks_are_the_gms_to_call(more):
    assert party("").refusal("Ana", f"check fight 0 {more}").code == "forbidden"
