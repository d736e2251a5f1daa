"""Every field of an entry has an effect, or the GM is told why it has none."""

import pytest

from tabletale.data.packs.loader import read_pack, starter_content
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.requests.packs import Invent
from tests.table import Table

WITHOUT_EFFECT = [
    ("swill", "items", {"damage": 9}, "the kind weapon, armour or ornament, or usable"),
    ("swill", "items", {"kind": "quest", "fight": 2}, "the kind weapon, armour or ornament."),
    ("swill", "items", {"kind": "usable", "use": "heal 2", "health": 10}, "the kind weapon"),
    ("swill", "items", {"use": "heal 2", "magic": -3}, "above 0"),
    ("swill", "items", {"use": "magic 1d6", "magic": 3}, "already has magic"),
    ("swill", "items", {"kind": "usable"}, "it has no use"),
    ("swill", "items", {"kind": "weapon", "charges": 3}, "it has no use"),
    ("swill", "items", {"kind": "weapon", "type": "axe"}, "only an ornament"),
    ("swill", "items", {"use": "heal 1d4-4"}, "never above 0"),
    ("swill", "spells", {"effects": "damage 0"}, "never above 0"),
    ("swill", "monsters", {"health": 9, "spells": "fire-bolt"}, "Raise its cast"),
    ("swill", "conditions", {"modifiers": "health: 5"}, "a condition modifies"),
    ("swill", "conditions", {"once": "true", "once_on": "attack"}, "the kinds of roll"),
    ("swill", "conditions", {"once_on": "dice"}, "needs once"),
    ("swill", "conditions", {"heal": "0"}, "never above 0"),
    ("fudge", "items", {"armour": 1}, "the kind weapon"),
    ("fudge", "conditions", {"modifiers": "fight: 1"}, "fighting"),
    ("sla", "items", {"dmg": 9}, "the kind weapon"),
    ("sla", "items", {"kind": "ornament", "skill": "sneak"}, "a bonus"),
    ("sla", "items", {"kind": "ornament", "id_head": 4}, "only armour"),
    ("sla", "conditions", {"modifiers": "damage: 1"}, "dmg"),
]


def invent(table, name, **fields):
    table.send(table.seat("GM"), Invent("item", name, fields).prepare(table.state))


def test_a_usable_item_with_magic_restores_that_much():
    table = Table()
    table.do("Ana", "create Ana cast=10 spells=summon-goblin")
    invent(table, "Draught", kind="usable", magic=10)
    table.gm("grant draught to Ana")
    for line in ("cast summon goblin", "cast summon goblin", "drink draught"):
        table.do("Ana", line)
    assert table["Ana"].pools["magic"].now == 100 - 18 + 10


@pytest.mark.parametrize("ruleset", ["swill", "sla", "fudge"])
@pytest.mark.parametrize("more", [{"kind": "usable"}, {"condition": "stunned"}])
def test_a_usable_item_with_damage_deals_that_much(ruleset, more):
    table = Table(ruleset)
    invent(table, "Bomb", damage=3, **more)
    table.gm("bystander Odo items=bomb")
    table.gm("as Odo use bomb on Odo")
    assert table["Odo"].health.max - table["Odo"].health.now == 3


@pytest.mark.parametrize(("ruleset", "kind", "fields", "reason"), WITHOUT_EFFECT)
def test_a_pack_with_a_field_that_does_nothing_loads_and_says_why(ruleset, kind, fields, reason):
    sheet = f"name,{','.join(fields)}\nZed,{','.join(map(str, fields.values()))}"
    loaded = read_pack({f"{kind}.csv": sheet.encode()}, "test", ruleset, starter_content(ruleset))
    (warning,) = loaded.warnings
    assert "would have no effect" in warning.message
    assert reason in warning.message


@pytest.mark.parametrize(("ruleset", "kind", "fields", "reason"), WITHOUT_EFFECT)
def test_an_invention_with_a_field_that_does_nothing_is_refused(ruleset, kind, fields, reason):
    with pytest.raises(Refusal) as refused:
        Invent(kind, "Zed", fields).prepare(Table(ruleset).state)
    assert refused.value.code == "bad_entry"
    assert reason in refused.value.message
