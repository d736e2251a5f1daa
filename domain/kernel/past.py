"""How the state moves from one entry to the next, and back to an earlier one."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol

from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.state import Part, State

CHANGED_AT = Part("changed_at", "game", int, 0)
"""The entry that made the game what it is. It is restored with the game, so undo can repeat."""


class Past(Protocol):
    """The log so far, as the server and `verify` both hand it to a command about the past."""

    def game_at(self, seq: int) -> Mapping[str, Any]:
        """The game half of the state after that entry."""

    def events_at(self, seq: int) -> Sequence[Event]:
        """That entry's events."""


class Restored(Event, tag="restored"):
    """The game goes back, or forward again, to what it was after entry `to`."""

    to: int
    how: Literal["rewind", "undo", "redo"] = "rewind"
    entry: int = 0
    """The one action that is undone or redone, if it is only one."""
    what: str = ""
    """How that action began, in words that this audience has heard."""

    def tell(self) -> str:
        if self.entry:
            told = f"The GM {self.how}es entry {self.entry}"
            return f"{told}: {self.what}" if self.what else f"{told}."
        if self.how == "redo":
            return f"The GM takes back the rewind. The game is as it was at entry {self.to}."
        return f"The GM rewinds the game to entry {self.to}."


def evolve(state: State, event: Event, past: Past | None = None) -> State:
    if event.shadow:
        return state
    if isinstance(event, Restored):
        if past is None:
            raise RuntimeError("Restoring the game needs the log so far.")
        state = replace(state, game=past.game_at(event.to))
    return event.evolve(state)


def seal(before: State, after: State, events: Sequence[Event], roll: int) -> State:
    """Closes the entry whose `events` led from `before` to `after`."""
    seq = before.seq + 1
    if after.game is not before.game and not any(isinstance(e, Restored) for e in events):
        after = CHANGED_AT.put(after, seq)
    return State(after.ruleset, seq, roll or after.rolls, after.table, after.game)


def advance(state: State, events: Sequence[Event], roll: int, past: Past | None = None) -> State:
    """The state after one more stored entry. `roll` is its roll number, or 0 if it drew no dice."""
    after = state
    for event in events:
        after = evolve(after, event, past)
    return seal(state, after, events, roll)
