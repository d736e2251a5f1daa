import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletale.protocol.patch import apply, diff

keys = st.sampled_from("abc")
values = st.recursive(
    st.sampled_from([True, False, 2, 3, "", "x"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner),
    max_leaves=8,
)
views = st.dictionaries(keys, values)


def wire(value):
    return json.dumps(value, sort_keys=True)


@given(views, views)
def test_applying_the_difference_gives_the_new_view(old, new):
    before = copy.deepcopy(old)
    patch = diff(old, new)
    assert wire(apply(old, patch)) == wire(new)
    assert wire(old) == wire(before)
    assert (patch == {}) == (wire(old) == wire(new))


@pytest.mark.parametrize(
    ("old", "new", "patch"),
    [
        ({"a": [{"b": 0}]}, {"a": [{"b": 1}]}, {"a": [{"b": 1}]}),
        ({"a": {"b": 1, "c": 2}}, {"a": {"b": 1}}, {"a": {"c": None}}),
        ({}, {"a": {}}, {"a": {}}),
        ({"a": [1, 2]}, {"a": [1, 2]}, {}),
    ],
)
def test_a_patch_holds_only_what_changed(old, new, patch):
    assert wire(diff(old, new)) == wire(patch)


def test_shared_parts_are_not_looked_into():
    endless = {}
    endless["again"] = endless
    assert diff({"same": endless, "n": 1}, {"same": endless, "n": 2}) == {"n": 2}


def test_nulls_inside_a_new_map_are_dropped_as_the_rfc_says():
    assert apply({}, {"a": {"bb": {"ccc": None}}}) == {"a": {"bb": {}}}
