"""The starter pack, a GM's own pack, and the manual."""

import re

import pytest

from tabletale.data.packs.loader import starter_content
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.option import spelled
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.rulesets.sla.creation import HEROES
from tests.domain.rulesets.sla.positions import three
from tests.manual.reading import blocks, pack_files, page
from tests.table import Table

CONTENT = starter_content("sla")
MANUAL = page("sla")


@pytest.mark.parametrize("id", HEROES.of(CONTENT))
def test_a_ready_made_hero_is_legal_with_no_point_left_and_all_its_gear(id):
    table = Table("sla")
    table.do("Ana", f"pick {id} named Ana")
    assert table["Ana"].score("points") == 0
    carried = tuple(item.ref for item in table["Ana"].goods.items.values())
    assert carried == HEROES.of(CONTENT)[id].gear


@pytest.mark.parametrize(
    ("file", "text", "fault"),
    [
        ("skills.yml", "cool: {stat: cha}", "already means something else"),
        ("traits.yml", "pistol: {cost: 1}", "already means something else"),
        ("traits.yml", "keen: {cost: 1, modifiers: {detekt: 1}}", "Did you mean detect?"),
        ("packages.yml", "chef: {skills: [cooking]}", "no skill 'cooking'"),
        ("locations.yml", "tail: {faces: 1}", "and no other"),
        ("items.yml", "bow: {kind: weapon, dmg: 3}", "Name the skill"),
        ("items.yml", "cape: {kind: armour, pv: 3}", "It covers nothing"),
        ("items.yml", "horn: {use: {fear: -9}}", "from +3 to -5"),
        ("monsters.yml", "seer: {race: ebon}", "can also have no race"),
        ("heroes.yml", "kess: {skills: {pistle: 1}}", "pistle"),
    ],
)
def test_a_fault_in_a_pack_is_named(file, text, fault):
    with pytest.raises(Refusal) as refused:
        Table("sla", files={file: text})
    assert fault in refused.value.message


def test_the_manual_gives_each_of_slas_own_options_with_its_default():
    options = catalogue("sla").options
    own = set(options) - (set(catalogue("swill").options) & set(catalogue("fudge").options))
    listed = dict(re.findall(r"^\| `(\w+)` \| (\w+) \|", MANUAL.split("## House options")[1], re.M))
    assert listed == {name: spelled(options[name].default) for name in own}


def test_the_manuals_pack_and_lines_work():
    table = Table("sla", files=pack_files(MANUAL))
    for line in blocks(MANUAL, "")[0].splitlines():
        table.do("Ana", line)
    table.do("Ben", "create Ben package=sapper iron-stomach=2")
    table.gm("spawn sewer saint")
    table.fight("Sewer saint", "Kess", "Ben")
    assert "Ben checks for fear" in table.gm("special sermon", dice=three(3) + three(3))
