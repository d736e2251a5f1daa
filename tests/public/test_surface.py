import pytest

from tests.public.surface import PARTS, breaks, current, stored


@pytest.mark.parametrize("part", PARTS)
def test_nothing_public_is_lost_and_all_that_is_new_is_recorded(part):
    old, new = stored(part), current(part)
    assert breaks(old, new) == []
    assert new == old, "Record the additions: python -m tests.public"


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        ({"roll": ["dice", "needs dice", "show"], "odds": ["needs dice"]}, []),
        ({"roll": ["dice"]}, []),
        ({}, ["roll is gone"]),
        ({"roll": []}, ["roll lost dice"]),
        ({"roll": ["dice", "needs dice", "show", "needs show"]}, ["roll now needs show"]),
    ],
)
def test_what_counts_as_a_break(new, broken):
    assert breaks({"roll": ["dice", "needs dice"]}, new) == broken
