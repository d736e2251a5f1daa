import pytest

from tabletale.domain.kernel.names import find, listed, numbered, unveiled
from tabletale.domain.kernel.refusal import Refusal

NAMES = {"c1": "Goblin", "c2": "Goblin shaman", "c3": "Giant rat"}


@pytest.mark.parametrize(
    ("typed", "id"),
    [("c3", "c3"), ("GOBLIN", "c1"), ("goblin_shaman", "c2"), ("gi", "c3"), ("sham", "c2")],
)
def test_a_name_is_found_by_id_in_any_case_or_by_the_start_of_a_word(typed, id):
    assert find(typed, NAMES, "monster") == id


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("gob", "Which monster do you mean: Goblin or Goblin shaman?"),
        ("man", "There is no such monster. Try Goblin, Goblin shaman or Giant rat."),
        (" ", "There is no such monster. Try Goblin, Goblin shaman or Giant rat."),
    ],
)
def test_a_refusal_says_what_would_work(typed, message):
    with pytest.raises(Refusal) as refused:
        find(typed, NAMES, "monster")
    assert refused.value.message == message


def test_a_taken_name_gets_the_first_free_number():
    assert numbered("Goblin", ["goblin", "Goblin 3"]) == "Goblin 2"


def test_a_revealed_name_keeps_its_number_only_if_that_betrays_nobody():
    assert unveiled("Goblin 3", ["Goblin"], ["Goblin 2"]) == "Goblin 2"
    assert unveiled("Goblin 3", ["Goblin", "Goblin 2"], ["Orc"]) == "Goblin 3"


def test_lists_read_as_sentences():
    assert [listed("abc"[:n]) for n in range(4)] == ["nothing", "a", "a and b", "a, b and c"]
