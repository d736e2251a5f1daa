"""A moment as people name it, found with no more than the rules are handed of the log."""

import re
from collections.abc import Iterator

from tabletale.domain.characters.health import Died
from tabletale.domain.gm.bookmarks import BOOKMARKS, find_bookmark
from tabletale.domain.gm.keeping import names_in
from tabletale.domain.kernel.audience import HOST
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.past import Past, Restored
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.turns.combat import FightBegan, RoundBegan

LANDMARK = re.compile(r"(fight|round|death)\s+([0-9]{1,9})", re.IGNORECASE)


def no_landmark(kind: str, number: int) -> Refusal:
    where = " in this fight" if kind == "round" else ""
    return Refusal("not_found", f"There is no {kind} {number}{where}.")


def no_moment() -> Refusal:
    return Refusal("not_found", "Give an entry's number, `fight 2`, `round 3` or a bookmark.")


def moment_named(state: State, past: Past, typed: str) -> int:
    """The entry of a bookmark, `start`, `end`, `fight 2`, `death 1` or the last fight's `round 3`.

    A bookmark of that very name comes first.
    """
    typed, names = typed.strip(), names_in(BOOKMARKS.of(state))
    if typed not in names.values():
        if typed in ("start", "end"):
            return 1 if typed == "start" else state.seq
        if found := LANDMARK.fullmatch(typed):
            return _numbered(_standing(state, past), found[1].lower(), int(found[2]))
    if not names:
        raise no_moment()
    return find_bookmark(state, HOST, typed).seq


def _numbered(events: Iterator[tuple[int, Event]], kind: str, number: int) -> int:
    if kind == "round":
        for seq, event in events:
            if isinstance(event, RoundBegan) and event.round == number:
                return seq
            if isinstance(event, FightBegan):
                break
    else:
        wanted = FightBegan if kind == "fight" else Died
        found = [seq for seq, event in events if isinstance(event, wanted)]
        if 1 <= number <= len(found):
            return found[-number]
    raise no_landmark(kind, number)


def _standing(state: State, past: Past) -> Iterator[tuple[int, Event]]:
    """The events that are not void, each with its entry, the latest first."""
    seq = state.seq
    while seq:
        events = past.events_at(seq)
        yield from ((seq, event) for event in reversed(events) if not event.shadow)
        seq = next((event.to for event in events if isinstance(event, Restored)), seq - 1)
