"""Drawing the crafting bench: what a character holds, knows and can make."""

from collections.abc import Iterator

from rich.text import Text

from tabletale.client import View
from tabletale.client.terminal.sheets import brief, row
from tabletale.client.terminal.text import joined, text
from tabletale.domain.model.item import spell_item


def bench(view: View, character: View) -> Iterator[Text]:
    benches = view["crafting"]["benches"]
    id = next((id for id in benches if view["characters"][id] is character), None)
    if id is None:
        yield text(f"{character['name']} has no bench that you can see.", style="dim")
        return
    yield from holdings(view, id)
    yield from (text("  ", line) for line in sites(view))


def holdings(view: View, character: str) -> Iterator[Text]:
    crafting, name = view["crafting"], view["characters"][character]["name"]
    own = crafting["benches"][character]
    working = own.get("working")
    risk = f"  {working['name']}: {working['chance']}% chance of variation" if working else ""
    yield text((f"{name}'s bench", "bold"), (risk, "yellow"))
    for id, units in own["holds"].items():
        yield _material(crafting, id, units, tried=id in own["tried"])
    if not own["holds"]:
        yield text("  No materials.", style="dim")
    if others := [id for id in own["knows"] if id not in own["holds"]]:
        yield row("Also knows", joined(crafting["materials"][id]["name"] for id in others))
    if own["recipes"]:
        yield row("Recipes", text())
    if earlier := own.get("earlier_recipes"):
        yield text(f"    {earlier:,} earlier: /recipes lists them all", style="dim")
    for id in own["recipe_order"]:
        yield _recipe(crafting["materials"], own["recipes"][id], own["holds"])


def sites(view: View) -> Iterator[Text]:
    for site in view.get("crafting", {}).get("sites", {}).values():
        facts = brief({key: value for key, value in site.items() if key != "name"})
        yield text(("Gather at ", "dim"), site["name"], (f"  {facts}".rstrip(), "dim"))


def _material(crafting: View, id: str, units: int, tried: bool) -> Text:
    material = crafting["materials"][id]
    if (values := material.get("attributes")) is not None:
        labels = crafting["attributes"]
        known = joined(f"{labels[a].lower()} {values[a]}" for a in crafting["order"] if a in values)
    else:
        known = text("study it again after a rest" if tried else "not researched", style="italic")
    facts = (material.get("rarity"), material.get("value"), brief(material.get("use", {})))
    notes = "; ".join(filter(None, (*facts, "waits for a name" * material.get("unnamed", False))))
    return text("  ", spell_item(material["name"], units), "  ", known, (f"  {notes}", "dim"))


def _recipe(materials: View, recipe: View, holds: View) -> Text:
    parts = recipe["ingredients"].items()
    spelled = " + ".join(spell_item(materials[id]["name"], units) for id, units in parts)
    ready = all(holds.get(id, 0) >= units for id, units in parts)
    result = materials[recipe["result"]]["name"]
    return text("    ", f"{spelled} = {result}", ("  ready" * ready, "green"))
