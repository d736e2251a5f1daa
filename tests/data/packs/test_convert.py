from typing import Annotated, Literal

import pytest
from msgspec import Meta

from tabletale.data.packs.convert import FAILED, Converter, shape_of
from tabletale.data.packs.faults import Report
from tabletale.data.packs.file_reader import read_tree
from tabletale.domain.kernel.record import Record


class Heal(Record, tag="heal"):
    dice: str

    def __post_init__(self):
        if "d" not in self.dice:
            raise ValueError("These are not dice.")


class GiveCondition(Record, tag="give_condition"):
    turns: int = 1


class Beast(Record):
    name: Annotated[str, Meta(min_length=1, max_length=10)]
    target_number: Annotated[int, Meta(ge=1, le=200)] = 50
    size: Literal["small", "very_large"] = "small"
    rare: bool = False
    actions: tuple[Heal | GiveCondition, ...] = ()
    lair: str | None = None


def attempt(kind, text):
    report = Report("f.yml")
    node = read_tree(text.encode(), "yml", report)
    value = Converter(report, str.lower).convert(node, shape_of(kind))
    assert (value is FAILED) == bool(report.errors)
    return value, [str(error) for error in report.errors]


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        *[(int, text, 1200) for text in ("'1200'", "1,200", "1 200", "1_200", "+1200.0", "1.2e3")],
        (int, "1.200.000", 1_200_000),
        (int, "1.200,00", 1200),
        (int, "−5", -5),
        (int, "010", 10),
        (bool, "Yes", True),
        (bool, "no", False),
        (str, "no", "no"),
        (str, "0.140", "0.140"),
        (str, "' e\u0301 '", "é"),
        (int | str, "'12'", 12),
        (int | str, "007", "007"),
        (int | str, "1d6", "1d6"),
        (int | None, "''", None),
        (tuple[str, ...], "sword", ("sword",)),
        (tuple[str, ...], "- sword\n-\n", ("sword",)),
        (str | tuple[str, ...], "[a, 1]", ("a", "1")),
        (tuple[str, tuple[str, ...]], "[0%, '']", ("0%", ())),
        (dict[str, int], "{A: 1}", {"a": 1}),
        (dict[int, Literal[1, 2]], "{-1: 2}", {-1: 2}),
        (Beast, "{NAME: 7, Target Number: '60', Size: Very-Large}", Beast("7", 60, "very_large")),
        (Beast, "name: Rat\ntarget-number:\nrare: ''\nlair:", Beast("Rat")),
        (
            Beast,
            "{name: Rat, actions: {Type: Give Condition}}",
            Beast("Rat", actions=(GiveCondition(),)),
        ),
    ],
)
def test_what_can_mean_one_thing_is_understood(kind, text, value):
    assert attempt(kind, text) == (value, [])


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        (int, "1.200", "decimal mark or a thousands mark"),
        (int, "1,5", "Round it"),
        (int, "12 gc", "whole number"),
        (int, "9" * 5000, "too large"),
        (int, ".nan", "whole number"),
        (bool, "maybe", "yes or no"),
        (str, '"\\e[2J"', "U+001B"),
        (str, '"\\ud800"', "half of a character"),
        (str, "{a: b}", "in quotes"),
        (dict[str, int], '{"\\0": 1}', "U+0000"),
        (dict[str, int], "{a: 1, A: 2}", '"A" is given twice, first as "a"'),
        (tuple[str, str], "[a]", "exactly 2, but is 1"),
        (Annotated[tuple[int, ...], Meta(max_length=1)], "[1, 2]", "at most 1, but is 2"),
        (Beast, "nmae: Rat", 'Did you mean "name"?'),
        (Beast, "{name: Rat, Name: Bat}", "given twice"),
        (Beast, "name: Null", "put it in quotes"),
        (Beast, "{name: Rat, big}", "a comma needs quotes"),
        (Heal | GiveCondition, "dice: 1d6", "one of heal, give_condition"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_what_is_wrong_or_ambiguous_is_refused(kind, text, words):
    (error,) = attempt(kind, text)[1]
    assert words in error
    assert error.isprintable()


def test_every_fault_is_told_with_its_line_and_path():
    text = """\
rat:
  name: A very long name
  target_number: 0
  size: smal
bat:
  actions:
    - {type: heal, dice: lots}
"""
    assert attempt(dict[str, Beast], text)[1] == [
        "f.yml:2: rat.name: The text must be from 1 to 10 characters long, but has 16.",
        "f.yml:3: rat.target_number: The number must be from 1 to 200, but is 0.",
        'f.yml:4: rat.size: "smal" is not a choice. Did you mean "small"?',
        "f.yml:7: bat.actions[1]: These are not dice.",
        "f.yml:6: bat: name is missing. Add it.",
    ]
