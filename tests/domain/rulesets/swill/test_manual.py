import re

from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.option import spelled
from tests.manual.reading import pack_files, page
from tests.table import Table

MANUAL = page("swill")


def test_the_manual_gives_swills_own_options_with_their_defaults():
    options = catalogue("swill").options
    listed = dict(re.findall(r"^\| `(\w+)` \| (\w+) \|", MANUAL.split("## House options")[1], re.M))
    assert set(listed) >= set(options) - set(catalogue("fudge").options)
    assert listed == {name: spelled(options[name].default) for name in listed}


def test_the_manuals_pack_files_load():
    table = Table(files=pack_files(MANUAL + page("checks")))
    table.do("Ana", "pick Wren")
    table.gm("spawn marsh hag")
    table.fight("Marsh hag", "Wren")
    assert "Wren takes 7 damage from Shriek" in table.gm("special shriek", dice=[43, 3, 4])
    table.gm("trap Barb needs steal 1 condition=bleeding")
    assert "Bleeding, for 3 turns" in table.gm("spring Barb on Wren")
