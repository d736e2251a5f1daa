import json
import re
import shlex

import pytest

from tabletale.cli.main import run


@pytest.fixture
def printed(capsys):
    def lines(line):
        assert run(shlex.split(line)) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return out.splitlines()

    return lines


def test_json_is_one_object_for_each_roll(printed):
    rolls = [json.loads(line) for line in printed("roll 4d6D1+2 --times 50 --json")]
    assert [rolled["number"] for rolled in rolls] == list(range(50))
    for rolled in rolls:
        kept = [die["face"] for die in rolled["dice"] if not die.get("dropped")]
        assert (len(kept), rolled["total"]) == (3, sum(kept) + 2)


def test_only_a_seed_repeats_rolls(printed):
    assert printed("roll 40d20 --seed ''") == printed("roll 40d20 --seed ''")
    assert printed("roll 40d20 --seed a") != printed("roll 40d20 --seed b")
    assert printed("roll 40d20") != printed("roll 40d20")


@pytest.mark.parametrize("command", ["roll", "odds"])
@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("-d4+10", "-d4+10"),
        ("-2d20kh1", "-2d20kh1"),
        ("1D20 + 5", "d20+5"),
        ("d20 -1", "d20-1"),
        ("d20 --5", "d20+5"),
        ("d20 - d4", "d20-d4"),
    ],
)
def test_an_expression_may_be_signed_or_split(printed, command, words, read):
    assert json.loads(printed(f"{command} {words} --json")[0])["expression"] == read


def test_labels_are_not_markup(printed):
    assert printed("roll 'd1[bold] # [/red] :fire:'") == ["d1[bold] [1] # [/red] :fire:"]


def test_odds_as_json_are_fractions(printed):
    assert json.loads(*printed("odds 2d2kh --json")) == {
        "expression": "2d2kh1",
        "lowest": 1,
        "highest": 2,
        "mean": "7/4",
        "chances": {"1": "1/4", "2": "3/4"},
    }


@pytest.mark.parametrize("text", ["7", "d100", "50d6", "d6!", "d20*d20", "d100*1000", "500d50kh1"])
def test_a_histogram_fits_a_screen_and_leaves_nothing_out(printed, text):
    rows = printed(f"odds {text}")[2:]
    assert len(rows) <= 42
    assert max(map(len, rows)) <= 80
    percents = [float(re.search(r"([\d.]+)%", row)[1]) for row in rows]
    assert sum(percents) == pytest.approx(100, abs=0.3)
