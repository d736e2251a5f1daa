"""Ana and Ben, each with 50 gc and room for 4 items, and things to pass between them."""

from tests.table import Table

PACK = {
    "pack.yml": "replace: true",
    "kits.yml": "starter: {money: 50 gc}",
    "items.yml": """
sword: {kind: weapon, damage: 5, value: 15}
rope: {value: 8 sc}
torch: {value: 2 cc}
spoon: {value: 1 cc}
arrow: {kind: ammunition, value: 5 cc}
key: {kind: quest, value: 5}
wand: {use: {heal: "1"}, charges: 3, value: 10}
flame-tongue: {kind: weapon, damage: 9, value: 900, guise: Warm blade}
""",
    "treasures.json": """{
"tin": {"coins": {"gc": ["50%", "1d10"]}},
"chest": {"coins": {"gc": ["100%", "100"]}, "items": ["100%", ["prize"]]}}""",
    "loot_tables.json": '{"items": {"prize": {"1-00": "flame-tongue"}}}',
    "loot_levels.yml": "1: tin",
    "monsters.yml": """
goblin: {health: 5, loot_level: 1, gear: [sword]}
rat: {health: 5}
king: {health: 5, rare: true, special_loot: [key]}
""",
}


def camp(*lines, **options):
    table = Table(files=PACK, **{"starting_levels": 4} | options)
    for name in ("Ana", "Ben"):
        table.do(name, f"create {name} fight=2 steal=2")
    for line in lines:
        table.gm(line)
    return table


def things(goods):
    """Quantities by name, of a part of a view or of a character."""
    items = goods["items"].values() if isinstance(goods, dict) else goods.goods.items.values()
    counts = {}
    for item in items:
        name, n = (
            (item["name"], item["quantity"])
            if isinstance(item, dict)
            else (item.name, item.quantity)
        )
        counts[name] = counts.get(name, 0) + n
    return counts


def piles(table, seat="Ana"):
    return {p["name"]: things(p) | p["coins"] for p in table.view(seat)["piles"].values()}


def pile_of(*lots, name="Chest"):
    return (f"pile {name}", *(f"add {lot} to {name}" for lot in lots), "reveal pile")
