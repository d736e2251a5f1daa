import json
from fractions import Fraction

import pytest

from tabletale.cli.main import run


@pytest.fixture
def treasure(capsys):
    def invoke(line):
        assert run(["treasure", *line.split(), "--json"]) == 0
        return [json.loads(each) for each in capsys.readouterr().out.splitlines()]

    return invoke


def test_json_has_an_element_for_each_draw_and_a_seed_repeats(treasure):
    hoards = treasure("dragon --times 2 --seed oak")
    assert hoards == treasure("dragon --times 2 --seed oak") != treasure("dragon --times 2")
    for hoard in hoards:
        assert [*hoard] == ["coins", "gems", "jewels", "items"]
        assert hoard["coins"]["gc"] % 1000 == 0
        assert 10 <= len(hoard["gems"]) <= 80
        assert all([*gem] == ["id", "quantity"] and gem["quantity"] == 1 for gem in hoard["gems"])


def test_the_summary_is_of_the_very_hoards_that_the_seed_gives(treasure):
    hoards = treasure("tomb --times 400 --seed oak")
    (summary,) = treasure("tomb --times 400 --seed oak --summary")
    assert Fraction(summary["rolled"]["gems"]) * 400 == sum(len(each["gems"]) for each in hoards)
    assert summary["expected"]["gems"] == "3"
    assert sum(row["hoards"] for row in summary["histogram"]) == 400
    for part, exact in summary["expected"].items():
        assert Fraction(summary["rolled"][part]) == pytest.approx(Fraction(exact), rel=0.15)


def test_an_unknown_type_lists_the_known(capsys):
    assert run(["treasure", "Q"]) == 1
    assert "Try A, pocket-change" in capsys.readouterr().err
