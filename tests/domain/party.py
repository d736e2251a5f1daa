"""A Swill table with plain numbers: heroes who start empty-handed, and monsters with no loot."""

from tests.table import Table

PACK = {
    "pack.yml": "replace: true",
    "kits.yml": "starter: {money: 50 gc}",
    "monsters.yml": """
goblin: {health: 30, target_number: 50, fight: 5, steal: 8, damage: 3, experience: 100}
golem: {health: 500, target_number: 63, fight: 9, cast: 6, damage: 2, armour: 10}
wolf: {health: 35, target_number: 52, fight: 8, damage: 4, experience: 200}
hag:
  health: 90
  fight: 4
  cast: 10
  rare: true
  spells: [zap]
  specials:
    shriek: {effects: {damage: "7"}, skill: cast, targets: 2, uses: 2}
    brood: {effects: {summon: wolf}, targets: 0}
""",
    "spells.yml": """
zap: {level: 1, cost: 5, effects: {damage: 1d10}}
blast: {level: 7, cost: 30, targets: 2, effects: {damage: 1d10}}
salve: {level: 1, cost: 4, effects: {heal: 1d10}}
tithe: {level: 1, cost: 10, effects: {magic: 1d10}}
daze: {level: 1, cost: 2, effects: {condition: stunned}}
howl: {level: 1, cost: 6, targets: 0, effects: {summon: wolf}}
""",
    "items.yml": """
thorn: {use: {damage: "20"}, charges: 9}
venom: {use: {condition: poisoned}, charges: 9}
cosh: {use: {condition: stunned}, charges: 9}
""",
}


def party(ana, ben="fight=20 steal=7", *lines, **options):
    """Ana and Ben each play a hero of their own name, and then the GM types `lines`."""
    table = Table(files=PACK, **options)
    table.do("Ana", f"create Ana {ana}")
    table.do("Ben", f"create Ben {ben}")
    for line in lines:
        table.gm(line)
    return table


def scene(*lines, **options):
    """Ana is 8/12/7, with 77 health. Ben is 20/7/0, with 77 too."""
    return party("fight=8 steal=12 cast=7", "fight=20 steal=7", *lines, **options)


def hurt(table, name, amount):
    """Takes health with a trap, which needs neither dice nor a fight."""
    table.gm(f"trap Pit needs steal 99 damage={amount}")
    table.gm(f'spring Pit on "{name}"')


def wear(table, name, *items):
    for item in items:
        table.gm(f"grant {item} to {name}")
        table.gm(f"as {name} equip {item}")


def carried(table, name):
    return [item.name for item in table[name].goods.items.values() if not item.worn]


def order(table, seat="GM"):
    view = table.view(seat)
    return [view["characters"][id]["name"] for id in view["combat"]["order"]]
