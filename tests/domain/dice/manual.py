"""The dice page of the manual, whose examples are tests."""

from pathlib import Path

PAGE = (Path(__file__).parents[3] / "docs" / "dice.md").read_text(encoding="utf-8")


def table(heading):
    """The rows under the header row that starts with `heading`, without backticks."""
    lines = PAGE[PAGE.index(f"| {heading} |") :].split("\n\n")[0].splitlines()[2:]
    assert lines
    return [[cell.strip(" `") for cell in line.strip("|").split("|")] for line in lines]
