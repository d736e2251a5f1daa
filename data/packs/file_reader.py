"""From the bytes of one file to its tree."""

from collections.abc import Callable

from tabletale.data.packs.csv_reader import read_csv
from tabletale.data.packs.faults import Report, Unreadable
from tabletale.data.packs.json_reader import read_json
from tabletale.data.packs.text import decode
from tabletale.data.packs.tree import Node
from tabletale.data.packs.yaml_reader import read_yaml

READERS: dict[str, Callable[[str, Report], Node]] = {
    "yml": read_yaml,
    "yaml": read_yaml,
    "json": read_json,
    "csv": read_csv,
    "tsv": read_csv,
}


def read_tree(data: bytes, extension: str, report: Report) -> Node | None:
    """The tree, or None if the file is unreadable. Either way its faults are in the report."""
    try:
        return READERS[extension](decode(data, report), report)
    except Unreadable as fault:
        report.error(fault.line, (), fault.message)
        return None
