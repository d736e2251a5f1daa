import pytest

from tabletale.data.packs.faults import Report
from tabletale.data.packs.file_reader import read_tree
from tabletale.data.packs.layouts import read_entries
from tabletale.domain.kernel.content import Kind
from tabletale.domain.kernel.record import Record


class Ore(Record):
    name: str
    description: str = ""
    traits: dict[str, int] = {}


ORES = Kind("ores", "ore", Ore, columns="traits")
TABLES = Kind("tables", "table", dict[str, str], groups=("items",))


def read(kind, extension, text):
    report = Report("f")
    tree = read_tree(text.encode(), extension, report)
    entries = read_entries(tree, kind, report, existing={}, replacing=False)
    return {entry.id: entry.value for entry in entries}, report


@pytest.mark.parametrize(
    ("extension", "text"),
    [
        ("csv", "Name,Description,Rust Proof,Heat\nTin,Soft,5,"),
        ("csv", "```csv\nName,Description,Rust Proof\nTin,Soft,5\n```\n"),
        ("yml", "tin: {description: Soft, rust_proof: 5}"),
        ("yml", "tin:\n\u00a0\u00a0description:\u00a0Soft\n  traits: {Rust-Proof: 5}"),
    ],
)
def test_what_is_no_field_is_a_column(extension, text):
    entries, report = read(ORES, extension, text)
    assert entries == {"tin": Ore("Tin", "Soft", {"rust-proof": 5})}
    assert report.errors + report.warnings == []


def test_remarks_and_a_sum_are_left_out_with_a_warning():
    entries, report = read(ORES, "csv", "Name,Heat,Notes\nTin,1,hm\nLead,2,ah\nTotal,3,")
    assert entries == {"tin": Ore("Tin", "", {"heat": 1}), "lead": Ore("Lead", "", {"heat": 2})}
    assert sorted(warning.line for warning in report.warnings) == [1, 4]


def test_a_misspelt_heading_is_one_error_and_no_column():
    (error,) = read(ORES, "csv", "Name,Descripton\nTin,Soft\nLead,Dull")[1].errors
    assert str(error) == 'f:1: There is no field "Descripton" here. Did you mean "description"?'


def test_a_decimal_comma_is_not_taken_for_thousands():
    (error,) = read(ORES, "csv", "Name;Heat\nTin;5,000")[1].errors
    assert "decimal mark or a thousands mark" in error.message


def test_a_group_holds_entries():
    entries, _ = read(TABLES, "yml", "gems: {1-00: opal}\nItems:\n  Swords: {1 - 20: epee}")
    assert entries == {"gems": {"1-00": "opal"}, "swords": {"1-20": "epee"}}
