import pytest

from tabletale.domain.kernel.catalogue import catalogue
from tests.public.shapes import fields
from tests.public.surface import PARTS, breaks, current, stored


@pytest.mark.parametrize("part", PARTS)
def test_nothing_public_is_lost_and_all_that_is_new_is_recorded(part):
    old, new = stored(part), current(part)
    assert breaks(old, new) == []
    assert new == old, "Record the additions: python -m tests.public"


def test_every_command_with_json_output_is_sampled():
    held = stored("command-line")
    sampled = {name.split()[1] for name in held if name.startswith("json ")}
    assert sampled == {name for name, facts in held.items() if "--json" in facts}


def test_every_query_and_operation_is_sampled():
    held = [name.split() for part in ("swill", "sla", "fudge") for name in stored(part)]
    queries, results = ({n[1] for n in held if n[0] == kind} for kind in ("query", "result"))
    assert results == queries
    host = stored("host")
    assert [name for name in host if " " not in name and f"result {name}" not in host] == []


def test_every_section_of_the_view_is_sampled():
    for name in "swill", "sla", "fudge":
        sections = {
            f"view {section.name.partition('.')[0]}" for section in catalogue(name).sections
        }
        assert sections <= {*stored("swill"), *stored(name)}


def test_a_shape_has_no_ids_and_tells_a_change_of_type():
    def held(health):
        return {"view": list(fields({"characters": {"c4.1": {"health": health}}}))}

    assert "characters.*.health.now:integer" in held({"now": 7})["view"]
    for changed in {}, {"now": "7"}:
        lost = breaks(held({"now": 7}), held(changed))
        assert lost == ["view lost characters.*.health.now:integer"]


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
