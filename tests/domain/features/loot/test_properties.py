"""What holds of any sequence of moves by which goods change hands, in every ruleset."""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from tabletale.data.packs.loader import starter_content
from tabletale.domain.kernel.catalogue import catalogue, ruleset_packages
from tabletale.domain.kernel.event import tag_of
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.character import CHARACTERS
from tabletale.domain.model.goods import CONTAINERS
from tabletale.domain.model.money import read_value, worth
from tabletale.domain.model.packs import content_of
from tabletale.domain.model.ruleset import rules_of
from tabletale.protocol.completion import choices_for
from tabletale.protocol.fields import fields_of
from tabletale.protocol.story import story_for
from tests.random_play.draft import Draft
from tests.table import Table

MOVING = ("take", "give", "drop", "stash", "split", "steal", "trade", "offer", "retract", "accept")
CONVERTING = ("buy", "sell", "combine")
PLAYERS = ("Ana", "Ben", "Cy")
MYSTERIES = 12
ITEMS = "bolt: {kind: ammunition, value: 0.3}\nbrick: {value: 0.7}\n" + "".join(
    f"truth{n}x: {{kind: {('ornament', 'gem', 'junk')[n % 3]}, guise: Thing {n}, value: {n + 1}, "
    f"description: truth{n}x}}\n"
    for n in range(MYSTERIES)
)


def market(ruleset, seed):
    table = Table(ruleset, PLAYERS, {"items.yml": ITEMS}, seed=f"seed {seed}")
    for name, hero in zip(PLAYERS, starter_content(ruleset).entries["heroes"], strict=False):
        table.do(name, f"pick {hero} named {name}")
        for material in ("dirt", "stone"):
            table.gm(f"grant 30 {material} to {name}")
        with suppress(Refusal):
            while True:
                table.gm(f"grant brick to {name}")
    for name, gem in zip(PLAYERS, (1, 4, 7), strict=True):
        table.gm(f"grant 5 truth{gem}x to {name}")
    lots = ["40 bolt", "20 brick", "9 ruby", *(f"truth{n}x" for n in range(MYSTERIES))]
    setting = ["hoard plunder", *(f"add {lot} to Hoard" for lot in lots), "reveal pile"]
    setting += ["shop Mart", "stock bolt", "stock 9 brick for 1.1", "stock dirt"]
    for line in [*setting, "bystander Odo money=77 items=brick,bolt,ruby"]:
        table.gm(line)
    return table


def moves(table, tags, seed, steps):
    """Random moves by the players, each with its `Outcome` or `Refusal` and the state before."""
    chance, commands = random.Random(seed), catalogue(table.state.ruleset).commands
    for step in range(steps):
        if step % 40 == 0:
            table.gm("rest")
        seat, before = table.seat(chance.choice(PLAYERS)), table.state
        command = commands[chance.choice(tags)]
        own = {"actor": seat.name, "turn": None} if "actor" in fields_of(command) else {}
        try:
            command = Draft(command, before, seat, chance, table.seat("GM"), own).finished()
            yield before, seat, command, table.send(seat, command)
        except Refusal as refusal:
            yield before, seat, command, refusal


def census(state):
    """All the coins and items in the world."""
    coins, items, ids = Counter(), Counter(), []
    for holder in (*CHARACTERS.of(state).values(), *CONTAINERS.of(state).values()):
        assert all(count > 0 for count in holder.goods.coins.values())
        coins.update(holder.goods.coins)
        for item in holder.goods.items.values():
            assert item.quantity > 0
            items[item.ref] += item.quantity
            ids.append(item.id)
    assert len(ids) == len(set(ids))
    return coins, items


def check_conversion(before, after, command, told):
    """Shops and benches make and use up goods, by just as much as their rules say."""
    content = content_of(after)
    (coins, items), (coins_after, items_after) = census(before), census(after)
    gain = worth(content, coins_after) - worth(content, coins)
    made, used = items_after - items, items - items_after
    match tag_of(command):
        case "buy":
            count, name = command.count or 1, told["bought"].what.partition(" ×")[0]
            assert gain == -worth(content, told["bought"].price)
            if price := {"Bolt": "0.3", "Brick": "1.1"}.get(name):
                assert gain == -count * read_value(content, price)
            endless = name in ("Bolt", "Dirt")
            assert (made, used) == (Counter({name.lower(): count} if endless else {}), Counter())
        case "sell":
            was, left = (CHARACTERS.of(s)[told["sold"].who.id].goods.items for s in (before, after))
            sold = [
                (i, i.quantity - (left[id].quantity if id in left else 0)) for id, i in was.items()
            ]
            assert gain == sum(item.value * count // 2 for item, count in sold) > 0
            endless = Counter()
            for item, count in sold:
                endless[item.ref] += count if item.ref in ("bolt", "dirt") else 0
            assert (made, used) == (Counter(), +endless)
        case "combine":
            items.subtract({each.material.id: each.units for each in told["combined"].ingredients})
            items[told["combined"].result.material.id] += 1
            assert (coins_after, items_after) == (coins, +items)


@pytest.mark.parametrize("ruleset", ruleset_packages())
def test_no_coin_or_item_is_made_or_lost_and_no_pack_is_overfilled(ruleset):
    accepted = set()
    for seed in range(3):
        table = market(ruleset, seed)
        tags = (*MOVING, *CONVERTING, "examine", "take", "offer", "accept")
        for before, _, command, outcome in moves(table, tags, seed, 500):
            if isinstance(outcome, Refusal):
                accepted.add(outcome.code)
                continue
            told = {tag_of(event): event for event in outcome.events}
            accepted |= {tag_of(command), *told}
            if tag_of(command) in CONVERTING:
                check_conversion(before, outcome.state, command, told)
            else:
                assert census(outcome.state) == census(before), command
            for each in map(table.__getitem__, PLAYERS):
                assert each.goods.load <= rules_of(before).capacity(outcome.state, each), command
    assert accepted >= {*MOVING, *CONVERTING, "traded", "stole", "pack_full"}


def truths(told):
    return set(re.findall(r"truth\d+x", repr(told).lower()))


@pytest.mark.parametrize("ruleset", ruleset_packages())
def test_no_seat_is_told_an_identity_that_it_has_not_learned(ruleset):
    table, book = market(ruleset, 0), catalogue(ruleset)
    learned = {name: set() for name in (*PLAYERS, "Spectator")}
    secrets = 0
    tags = (*MOVING, "take", "examine", "buy", "sell", "examine", "equip")
    for _, seat, command, outcome in moves(table, tags, 0, 200):
        if isinstance(outcome, Refusal):
            assert truths(outcome.message) <= learned[seat.name], command
            continue
        for event in outcome.events:
            if tag_of(event) == "examined":
                learned[seat.name] |= truths(event)
            elif tag_of(event) in ("identified", "sold"):
                learned = {name: known | truths(event) for name, known in learned.items()}
        for name, known in learned.items():
            assert truths((story_for(table.seat(name), outcome.events), table.view(name))) <= known
        for request in (
            book.commands[tag] for tag in {*tags} - {"split", "steal", "trade", "accept"}
        ):
            offered = choices_for(request, fields_of(request)["item"], {}, table.state, seat)
            assert truths(offered) <= learned[seat.name]
        secrets += any(known - learned["Spectator"] for known in learned.values())
    assert secrets > 10, "too few moves were made while a player knew more than the others"
