"""What holds of the whole manual."""

import re
import shlex
from functools import cache
from typing import is_typeddict

import pytest
import typer

from tabletale.cli.main import app
from tabletale.protocol.shapes import characters, goods, legend, view
from tests.manual.reading import PAGES, ROOT, blocks
from tests.table import Table

PUT_TOGETHER = {"I am Ana", "New place", "New table", "Reconnecting", "Redo"}
"""Labels that the page makes from parts."""

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchor_of(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def anchors_in(page):
    return set(map(anchor_of, re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))))


def links_in(page):
    outside_code = re.sub(r"(?s)(`+).+?\1", "", page.read_text("utf-8"))
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", outside_code)


@every_page
def test_links_lead_somewhere(page):
    for path, anchor in links_in(page):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_in(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {ROOT / path for path, _ in links_in(PAGES[0])}


@every_page
def test_command_lines_name_real_commands_and_options(page):
    commands = typer.main.get_command(app).commands
    text = page.read_text("utf-8").replace("\\\n", "")
    for line in re.findall(r"(?m)^(?:\$ )?tabletale ([^|\n]*)", text):
        name, *words = shlex.split(line, comments=True)
        options = {flag for each in commands[name].params for flag in each.opts}
        assert {word for word in words if word.startswith("--")} <= options, line


def test_the_contributors_first_command_plays():
    module = {}
    exec(blocks((ROOT / "docs/contributing.md").read_text("utf-8"), "python")[0], module)
    table = Table()
    table.do("Ana", "pick Wren")
    table.send(table.seat("Ana"), module["Pray"](), dice=[17])
    assert table.told("Ben") == "Wren prays: d20 [17] # prayer."


@cache
def words_on_screen():
    patterns = "client/web/**/*.js", "domain/**/*.py", "protocol/*.py"
    sources = (each for pattern in patterns for each in ROOT.glob(pattern))
    return "\n".join(each.read_text("utf-8") for each in sources)


def buttons_in(text):
    """Bold words that begin with a capital, other than a sentence that leads its paragraph."""
    bold = re.findall(r"\*\*(.+?)\*\*", re.sub(r"`[^`\n]*`", "", text))
    return {each.rstrip("…") for each in bold if re.fullmatch(r"[A-Z].*[^.,:]", each)}


def is_on_screen(button):
    label = re.escape(button)
    written = rf"""["`]{label}(…|["`]| \$)|\b{label}: ["{{]"""  # As text, or as a map's key.
    return button in PUT_TOGETHER or bool(re.search(written, words_on_screen()))


@pytest.mark.parametrize(
    "page",
    # The first page also names buttons of other programs.
    [
        p
        for p in PAGES
        if p.parent.name in ("players", "gm", "rules", "authors") and p.stem != "start"
    ],
    ids=lambda page: page.name,
)
def test_the_buttons_that_a_page_names_exist(page):
    assert [each for each in buttons_in(page.read_text("utf-8")) if not is_on_screen(each)] == []


def test_a_renamed_button_would_be_found():
    named = buttons_in("**Be careful.** Press **Go to…**, and then **Teleport**.")
    assert {each: is_on_screen(each) for each in named} == {"Go to": True, "Teleport": False}


def test_the_index_of_commands_leads_to_the_groups():
    text = (ROOT / "docs/players/commands.md").read_text("utf-8")
    headings = [anchor_of(each) for each in re.findall(r"(?m)^#+ (.*)", text)]
    index = re.findall(r"\]\(#([^)]*)\)", text)
    assert index
    assert all(headings.count(anchor) == 1 for anchor in index)


@pytest.mark.parametrize("module", [characters, goods, legend, view], ids=lambda m: m.__name__)
def test_the_page_on_the_view_names_every_key(module):
    text = (ROOT / "docs/programmers/view.md").read_text("utf-8")
    shapes = filter(is_typeddict, vars(module).values())
    own = (shape for shape in shapes if shape.__module__ == module.__name__)
    keys = {key for shape in own for key in shape.__annotations__}
    assert keys
    assert sorted(key for key in keys if f"`{key}`" not in text and f"`{key}:" not in text) == []
