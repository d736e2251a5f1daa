"""The dice that a seat saw rolled, and whose they were."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import astuple

from tabletale.domain.kernel.audience import Who
from tabletale.domain.kernel.dice.stream import Die
from tabletale.domain.kernel.event import Event

_ROLLERS = ("by", "attacker", "thief", "who")


def dice_in(value: object) -> Iterator[Die]:
    """Every die in an event, at any depth."""
    if isinstance(value, Die):
        yield value
    elif isinstance(value, Struct | tuple):
        for each in value if isinstance(value, tuple) else astuple(value):
            if isinstance(each, Struct | tuple):
                yield from dice_in(each)


def rolled_in(events: Iterable[Event]) -> Iterator[tuple[Who | None, Die]]:
    """Each die of one entry once, with who rolled it.

    Dice that name no roller, such as a spell's damage, belong to whoever began the entry.
    """
    first, seen = None, set()
    for event in events:
        named = (getattr(event, field, None) for field in _ROLLERS)
        roller = next((who for who in named if isinstance(who, Who)), None)
        first = first or roller
        for die in dice_in(event):
            if die.draw not in seen:
                seen.add(die.draw)
                yield roller or first, die
