"""Positions for SLA's tests, with numbers of their own, whatever the starter pack comes to hold."""

from tests.table import Table

FILES = {
    "items.yml": """
        gun: {kind: weapon, skill: pistol, dmg: 6, pen: 1, ad: 2}
        sword: {kind: weapon, skill: blade, dmg: 4, pen: 9}
        suit: {kind: armour, pv: 4, id_head: 2, id_torso: 3, id_leg: 8}
        shot: {use: {heal: 1d6}}
        patch: {use: {staunch: "1"}}
    """,
    "kits.yml": "starter: {gear: [gun, suit, shot, patch, sword], money: 1500 c}",
    "monsters.yml": """
        dummy: {stats: {str: 20, dex: 6}}
        guard: {stats: {str: 20, dex: 6}, skills: {pistol: 4, detect: 5}, gear: [gun, suit]}
        beast: {stats: {str: 9, dex: 6}, dmg: 4, pen: 2, ad: 1, pv: 3, bulk: 10}
    """,
}

HEAD, TORSO, LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG = 1, 3, 11, 13, 15, 18
"""Faces of the d20."""


def three(total):
    """The faces of 3d6 that add up to this."""
    return [(total + extra) // 3 for extra in range(3)]


def table_with(hero="str=10 dex=11 pistol=2", **options):
    """Ana, who by default has 21 hit points, 3 actions, and hits on 13 or less."""
    table = Table("sla", files=FILES, **options)
    table.do("Ana", f"create Ana {hero}")
    return table


def duel(monster="dummy", first="Ana", **given):
    table = table_with(**given)
    table.gm(f"spawn {monster} named Foe")
    table.fight(first, "Foe" if first == "Ana" else "Ana")
    return table


def seen(table, name="Ana", by="GM"):
    return table.view(by)["characters"][table[name].id]


def location(table, place, name="Ana"):
    return seen(table, name)["locations"][place]
