"""Requests that use every part of the line grammar, and a table to try them at."""

from typing import Annotated, Literal

from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.command import (
    GM_ONLY,
    Amount,
    Choices,
    Count,
    Modifier,
    Name,
    Request,
    Text,
)
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.seats import SEATS
from tabletale.protocol.guide import with_guide

GM = Seat("s1", "GM", "gm")
ANA = Seat("s2", "Ana", "player")
BEN = Seat("s3", "Big Ben", "player")
BOOK = catalogue("swill")
STATE = SEATS.put(State("swill"), {seat.id: seat for seat in (GM, ANA, BEN)})


def _creatures(state, seat, given):
    names = {"c1": "Goblin", "c2": "Goblin 2", "c3": "Goblin Shaman", "c4": "Road to Ruin"}
    return names | ({"c5": "Gorgon"} if seat.is_gm else {})


def _things(state, seat, given):
    if given.get("actor", "").casefold() == "nobody":
        raise Refusal("not_found", "There is no such character.")
    return {"i1": "Fang"} if "actor" in given else {"i2": "Healing potion", "i3": "Rope"}


Creature = Annotated[Name, Choices(_creatures)]
Thing = Annotated[Name, Choices(_things)]


class Bop(Request, tag="bop"):
    """Bop someone.

    It stings.
    """

    lines = ("bop <target> [with <thing>]",)

    target: Creature
    thing: Thing = ""
    actor: Creature | None = None
    bonus: Modifier = 0
    full_force: bool = False


class Hatch(Request, tag="hatch"):
    """Hatch monsters."""

    lines = ("hatch <monster> [count]", "lurk <monster> [count] hidden=true")
    by = GM_ONLY

    monster: Creature
    count: Count = 1
    hidden: bool = False


class Lend(Request, tag="lend"):
    """Lend a thing."""

    lines = ("lend [count] <thing> to <target>",)

    thing: Thing
    target: Creature
    count: Count = 1


class Zap(Request, tag="zap"):
    """Zap some creatures."""

    lines = ("zap <spell> [at <targets>]",)

    spell: Name
    targets: tuple[Creature, ...] = ()


class Dare(Request, tag="dare"):
    """Try a skill."""

    lines = ("dare <skill> [target] [for <reason...>]",)

    skill: Literal["fight", "steal", "stealth"]
    target: Modifier | None = None
    reason: Text = ""


class Poke(Request, tag="poke"):
    """Poke someone with a thing."""

    lines = ("poke <thing> [target]",)

    thing: Thing
    target: Creature = ""


class Nick(Request, tag="nick"):
    """Take something."""

    lines = ("nick [what] from <target>", "nick <target>")

    target: Creature
    what: Literal["coins", "item"] = "coins"


class Mould(Request, tag="mould"):
    """Make a character."""

    lines = ("mould <name> [scores=]",)

    name: Name
    race: Name = ""
    scores: dict[str, Amount] = {}


class Halt(Request, tag="halt"):
    """Halt something."""

    lines = ("halt <what>",)

    what: Name


class HaltFight(Request, tag="halt_fight"):
    """Halt the fight."""

    lines = ("halt fight",)


EXTRA = with_guide(Bop, Hatch, Lend, Zap, Dare, Poke, Nick, Mould, Halt, HaltFight)
