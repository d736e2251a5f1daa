"""The manual, read for its examples."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def page(name):
    (found,) = (each for each in PAGES if each.stem == name)
    return found.read_text(encoding="utf-8")


def blocks(text, *languages):
    return [body for language, body in _BLOCK.findall(text) if language in languages]


def spans(text):
    """What stands in backticks, outside the blocks."""
    found = re.findall(r"`([^`]+)`", _BLOCK.sub("", text))
    return [" ".join(span.split()).replace("\\|", "|") for span in found]


def rows(text, heading):
    """The rows under the header row that starts with `heading`, without backticks."""
    lines = text[text.index(f"| {heading} |") :].split("\n\n")[0].splitlines()[2:]
    assert lines
    return [[cell.strip(" `") for cell in line.strip("|").split("|")] for line in lines]


def transcripts(text):
    """Each `$ tabletale …` line's arguments, with the output that is shown under it."""
    return re.findall(r"^\$ tabletale (.*)\n([^$`]*)", text, re.MULTILINE)


def pack_files(text):
    """The YAML blocks that open with a file's name, as in `# monsters.yml`."""
    return {
        re.match(r"# ([\w.]+)", body)[1]: body for body in blocks(text, "yaml") if body[0] == "#"
    }


def write_files(text):
    """Saves each block that stands under its path, such as `marsh/pack.yml`, in this folder."""
    for name, body in re.findall(r"(?ms)^`(\w+/[\w./]+)`\n\n```\w+\n(.*?)```", text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(body, encoding="utf-8")
