"""Drawing piles, the stash, trades and shops."""

from collections.abc import Callable, Iterator
from typing import Any

from rich.text import Text

from tabletale.client import View
from tabletale.client.terminal.sheets import brief
from tabletale.client.terminal.text import joined, text
from tabletale.client.views import characters

HELP = {
    "piles": "Show the loot that is lying about.",
    "stash": "Show the party's stash. Add an item to put it there.",
    "trades": "Show the terms of your open trades.",
    "shops": "Show what the shops sell, and what they would pay for your things.",
}

_NOTHING = {
    "piles": "Nothing is lying about.",
    "stash": "The stash is empty.",
    "trades": "No trade is open. Start one with: trade with NAME",
    "shops": "No shop is open.",
}


def section(view: View, key: str) -> list[Text]:
    return list(_DRAWINGS[key](view)) or [text(_NOTHING[key])]


def at_a_glance(view: View) -> Iterator[Text]:
    """A line for each container and trade, for `look`."""
    for pile in view.get("piles", {}).values():
        yield text((pile["name"], "bold"), _marks(pile), "  ", _summary(pile))
    if _holds_any(view.get("stash", {})):
        yield text(("The stash", "bold"), "  ", _summary(view["stash"]))
    for each in view.get("shops", {}).values():
        wares = joined(ware["name"] for ware in each["wares"].values())
        yield text((each["name"], "bold"), _marks(each, "closed"), ("  sells ", "dim"), wares)
    yield from _trades(view)


def close_ups(view: View) -> dict[str, View]:
    """What `look NAME` can find here: each a `name`, and the `lines` to show."""
    found = [(each["name"], _pile(each)) for each in view.get("piles", {}).values()]
    found += [(each["name"], _shop(view, each)) for each in view.get("shops", {}).values()]
    found += [("The stash", _stash(view))] if _holds_any(view.get("stash", {})) else []
    return {f"loot {n}": {"name": name, "lines": lines} for n, (name, lines) in enumerate(found)}


def _piles(view: View) -> Iterator[Text]:
    for pile in view.get("piles", {}).values():
        yield from _pile(pile)


def _pile(pile: View) -> Iterator[Text]:
    value = f"  worth {pile['value']}" if "value" in pile else ""
    yield text((pile["name"], "bold"), _marks(pile), (value, "dim"))
    yield from _contents(pile)


def _stash(view: View) -> Iterator[Text]:
    if _holds_any(view.get("stash", {})):
        yield text("The stash", style="bold")
        yield from _contents(view["stash"])


def _trades(view: View) -> Iterator[Text]:
    for trade in view.get("trades", {}).values():
        yield text(
            ("Trade", "bold"), (f"  to agree to these terms: accept {trade['version']}", "dim")
        )
        for side in trade["sides"].values():
            accepted = ("  accepted" if side.get("accepted") else "", "green")
            yield text("  ", side["name"], " offers", accepted)
            yield from (text("  ", line) for line in _contents(side))


def _shops(view: View) -> Iterator[Text]:
    for each in view.get("shops", {}).values():
        yield from _shop(view, each)


def _shop(view: View, shop: View) -> Iterator[Text]:
    yield text((shop["name"], "bold"), _marks(shop, "closed"), (f"  pays {shop['pays']}%", "dim"))
    for ware in shop["wares"].values():
        left = f"  {ware['left']:,} left" if "left" in ware else ""
        yield text("  ", ware["name"], "  ", (ware["price"], "yellow"), left, _notes(ware))
    for character in characters(view).values():
        items = character.get("items", {})
        if bids := [
            f"{_counted(items[id])} {bid}" for id, bid in shop["bids"].items() if id in items
        ]:
            yield text(
                "  ", (f"It would pay {character['name']}: ", "dim"), joined(dict.fromkeys(bids))
            )


_DRAWINGS: dict[str, Callable[[View], Iterator[Text]]] = {
    "piles": _piles,
    "stash": _stash,
    "trades": _trades,
    "shops": _shops,
}


def _holds_any(goods: View) -> bool:
    return bool(goods.get("items") or goods.get("coins"))


def _marks(container: View, word: str = "hidden") -> Text:
    return text(f"  {word}" if container.get("hidden") else "", style="magenta")


def _contents(goods: View) -> Iterator[Text]:
    if goods["coins"]:
        yield text("  ", (_coins(goods), "yellow"))
    for item in _grouped(goods):
        yield text("  ", _counted(item), _notes(item))
    if not _holds_any(goods):
        yield text("  nothing", style="dim")


def _grouped(goods: View) -> list[View]:
    """Three potions that look alike make one line, though they do not stack."""
    groups: dict[str, dict[str, Any]] = {}
    for item in goods["items"].values():
        group = groups.setdefault(repr({**item, "quantity": 0}), {**item, "quantity": 0})
        group["quantity"] += item["quantity"]
    return list(groups.values())


def _summary(goods: View) -> Text:
    coins = [_coins(goods)] if goods["coins"] else []
    return joined([*coins, *map(_counted, _grouped(goods))] or ["nothing"])


def _coins(goods: View) -> str:
    return " ".join(f"{count:,} {coin}" for coin, count in goods["coins"].items())


def _counted(item: View) -> str:
    return str(item["name"]) + (f" ×{item['quantity']:,}" if item["quantity"] != 1 else "")


def _notes(item: View) -> Text:
    wanted = ("charges", "quality", "unidentified", *(() if "price" in item else ("value",)))
    facts = {**item.get("stats", {}), **item.get("use", {})}
    facts |= {key: item[key] for key in wanted if key in item}
    return text("  ", "; ".join(filter(None, [item["kind"], brief(facts)])), style="dim")
