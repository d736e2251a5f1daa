"""Messages: the free text that a seat shows to others, and what is left when it is taken down.

A message is a line of talk, a whisper, or the labels of a roll. The roll itself always stands.
"""

from collections.abc import Set

from tabletale.domain.features.gm.revealed_rolls import RollRevealed
from tabletale.domain.features.table.chat import Said, Whispered
from tabletale.domain.features.table.rolls import Rolled, unlabelled
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.past import Restored
from tabletale.domain.kernel.record import replace

Message = Said | Whispered | Rolled


def left_of(event: Event, seq: int, down: Set[int]) -> Event | None:
    """This event of entry `seq`, less the text of entries in `down`. None if nothing is left."""
    match event:
        case Said() | Whispered() if seq in down:
            return None
        case Rolled() if seq in down:
            return replace(event, roll=unlabelled(event.roll))
        case RollRevealed() if event.entry in down:
            return replace(event, roll=unlabelled(event.roll))
        case Restored() if event.entry in down:
            return replace(event, what="")
    return event


def is_message(event: Event) -> bool:
    if isinstance(event, Rolled):
        return event.roll != unlabelled(event.roll)
    return isinstance(event, Said | Whispered)
