from tests.table import Table


def owing(table):
    return [question["name"] for question in table.view("GM")["questions"].values()]


def test_everyone_is_asked_and_the_gm_answers_for_the_slow(table):
    table.gm("ask all to check steal 60 rolled")
    assert "d100 54 + Steal 7 = 61, needing over 60. Success" in table.do("Ana", "answer", [54])
    assert table.gm("waiting") == "Birch: Check Steal 60."
    assert table.refusal("Ana", "answer for Birch").code == "no_question"
    assert "Failure" in table.gm("answer for Ben", dice=[40])
    assert table.gm("waiting") == "Everyone has answered."


def test_a_check_is_asked_of_a_seats_hero_and_a_roll_of_a_heros_seat(table):
    table.gm("ask Ana for fight 10")
    table.gm("ask Birch to roll d20")
    assert owing(table) == ["Ash", "Ben"]


def test_an_asked_check_can_still_be_bought_with_health(table):
    table.gm("ask Ash to check fight 20")
    assert "Spend 5 health" in table.gm("answer all")
    assert "yes for NAME" in table.refusal("GM", "answer all").message


def test_a_secret_target_and_a_hidden_rival_stay_out_of_the_question(table):
    table.gm("spawn wolf hidden")
    table.gm("ask Ash to check steal 73 against wolf secret")
    assert table.told("Ana") == "Ash is asked: Check Steal. (roll)"


def test_blind_rolls_answered_together_reach_only_the_gm(table):
    table.gm("ask to roll d20 # luck show=blind")
    assert "Ben rolls blind d20 [17] # luck" in table.gm("answer all", dice=[3, 17])
    assert table.told("Ben") == "Ana rolls blind.\nBen rolls blind."


def test_typing_the_very_roll_answers_and_another_does_not(table):
    table.gm("ask to roll d20+1")
    table.do("Ana", "roll d20 + 1")
    table.do("Ben", "roll d20+5")
    table.do("Ben", "gmroll d20+1")
    assert owing(table) == ["Ben"]


def test_a_bare_roll_or_the_skills_name_makes_the_check_on_the_gms_terms(table):
    assert "roll 2d6" in table.refusal("Ana", "roll").message
    table.gm("ask check steal 60 rolled")
    assert "needing over 60" in table.do("Ana", "roll", dice=[1])
    assert table.refusal("Ben", "check fight").code == "unanswered"
    assert "needing over 60" in table.do("Ben", "check steal 5", dice=[1])
    assert owing(table) == []


def test_the_rival_is_not_asked_to_check_against_itself(table):
    table.gm("ask all to check steal against Birch")
    assert owing(table) == ["Ash"]


def test_a_skill_in_place_of_dice_points_to_check(table):
    assert "to check steal" in table.refusal("GM", "ask Ana to roll steal").message


def test_nobody_is_asked_the_same_twice(table):
    table.gm("ask Ben to roll d20")
    table.gm("ask Birch to check cast")
    assert table.refusal("GM", "ask to roll d20").code == "unanswered"
    assert table.refusal("GM", "ask check cast").code == "unanswered"


def test_questions_are_cancelled_singly_or_together(table):
    table.gm("ask check fight")
    table.gm("ask roll d6")
    table.gm("cancel question for Ash")
    assert table.told("Ana") == "Ash need not answer: Check Fight."
    assert owing(table) == ["Birch", "Ana", "Ben"]
    table.gm("cancel all")
    assert owing(table) == []


def test_a_removed_seat_owes_nothing(table):
    table.gm("ask roll d6")
    table.gm("remove Ben")
    assert owing(table) == ["Ana"]


def test_an_empty_table_cannot_be_asked():
    table = Table(players=())
    assert table.refusal("GM", "ask roll d6").code == "nobody"
    assert table.refusal("GM", "ask check fight").code == "nobody"
