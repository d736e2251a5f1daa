import re
from pathlib import Path

from tabletale.domain.catalogue import catalogue
from tabletale.domain.kernel.option import spelled
from tests.table import Table

DOCS = Path(__file__).parents[4] / "docs"
MANUAL = (DOCS / "swill.md").read_text("utf-8")


def test_the_manual_gives_swills_own_options_with_their_defaults():
    options = catalogue("swill").options
    listed = dict(re.findall(r"^\| `(\w+)` \| (\w+) \|", MANUAL.split("## House options")[1], re.M))
    assert set(listed) >= set(options) - set(catalogue("fudge").options)
    assert listed == {name: spelled(options[name].default) for name in listed}


def test_the_manuals_pack_files_load():
    text = MANUAL + (DOCS / "turns.md").read_text("utf-8")
    table = Table(files=dict(re.findall(r"```yaml\n# (\S+)\n(.*?)```", text, re.S)))
    table.do("Ana", "pick Wren")
    table.gm("spawn marsh hag")
    table.fight("Marsh hag", "Wren")
    assert "Wren takes 7 damage from Shriek" in table.gm("special shriek", dice=[43, 3, 4])
    table.gm("trap Barb needs steal 1 condition=bleeding")
    assert "Bleeding, for 3 turns" in table.gm("spring Barb on Wren")
