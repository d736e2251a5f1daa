import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletale.domain.kernel.names import (
    find,
    key_of,
    listed,
    matching,
    numbered,
    singular,
    unveiled,
)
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


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("wolf 1", "Wolf"),
        ("WOLF 10", "Wolf 10"),
        ("the wolf", "Wolf"),
        ("D’Arcy", "D'Arcy"),
        ("o'brien", "O’Brien"),
        ("Jorg", "Jörg"),
        ("Jo\u0308rg", "Jörg"),
        ("bjorn", "Bjørn"),
        ("Zoe", "Zoe"),
        ("zoë", "Zoë"),
        ("Ｗｏｌｆ　１０", "Wolf 10"),
    ],
)
def test_a_name_is_found_as_people_type_it(typed, name):
    names = ["Wolf 10", "The Wolf King", "Wolf", "D'Arcy", "O’Brien", "Jörg", "Bjørn", "Zoë", "Zoe"]
    assert find(typed, {f"c1.{n}": each for n, each in enumerate(names)}, "") == (
        f"c1.{names.index(name)}"
    )


def test_a_number_is_never_a_prefix():
    assert matching("wolf 1", {"a": "Wolf 10", "b": "Dire wolf 11"}) == []


def test_a_full_plural_beats_the_start_of_another_name():
    assert singular("rats", {"a": "Ratsbane", "b": "Rat"}) == "rat"


WORDS = st.sampled_from(
    ["Wolf", "wolf", "Wölf", "wolves", "The", "a", "King", "1", "10", "D'A", "D’A"]
)
NAME = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)


@settings(derandomize=True, max_examples=300)
@given(st.lists(NAME, min_size=1, max_size=8, unique=True), st.data())
def test_a_name_that_is_exactly_one_things_never_resolves_to_another(spelled, data):
    # As in a pack, an id may be the key of another entry's name.
    ids = [key_of(name).upper() + "_" * at for at, name in enumerate(spelled[::-1])]
    known = {id: name for id, name in zip(ids, spelled, strict=True) if id not in spelled}
    will_do = {id: name for id, name in known.items() if data.draw(st.booleans())}
    for id, name in known.items():
        assert find(name, known, "thing") == find(singular(name, known), known, "thing") == id
        if id in will_do:
            assert find(name, will_do, "thing", known) == id
        else:
            with pytest.raises(Refusal, match="is no thing"):
                find(name, will_do, "thing", known)
