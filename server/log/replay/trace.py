"""Every change to one character, or one item's path, each with who, when and why.

A trace compares what the seat could see before and after each entry. So it needs to know no rule,
misses no change, and can tell no secret.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tabletale.domain.model.combat import TurnBegan
from tabletale.domain.model.seats import seat_of
from tabletale.protocol.codecs import Frame
from tabletale.server.log.replay.playback import Transition
from tabletale.server.log.replay.viewpoint import Viewpoint

_REASONS = 6


class Subject(NamedTuple):
    id: str
    name: str
    kind: str
    changes: Callable[[Transition], list[Frame]]
    since: int = 1
    """No entry before this one concerns it."""


def steps(
    transitions: Iterable[Transition], viewpoint: Viewpoint, subject: Subject, what: str = ""
) -> Iterator[Frame]:
    for transition in transitions:
        if transition.before.game is transition.after.game:
            continue
        if changes := [each for each in subject.changes(transition) if what in ("", each["what"])]:
            step = {"seq": transition.seq, "time": transition.entry.time, "changes": changes}
            step["why"] = _why(transition, viewpoint, subject)
            sender, seat = (
                seat_of(transition.before, transition.entry.seat),
                viewpoint.at(transition.after),
            )
            # The victim of an unseen theft sees the purse grow lighter, and not whose hand it was.
            if sender and (seat.is_gm or seat.id == sender.id):
                step["by"] = sender.name
            yield step | {"void": True} if transition.void else step


def _why(transition: Transition, viewpoint: Viewpoint, subject: Subject) -> list[str]:
    told = [event for event in viewpoint.events(transition) if not isinstance(event, TurnBegan)]
    about = [event for event in told if any(who.id == subject.id for who in event.mentions())]
    return [event.tell() for event in (about or told)[:_REASONS]]


def change(what: str, label: str, old: object, new: object, text: str, delta: int = 0) -> Frame:
    fields = {"what": what, "label": label, "from": old, "to": new, "delta": delta or None}
    if delta:
        text += f" ({'+' if delta > 0 else '−'}{abs(delta):,})"
    return {key: value for key, value in fields.items() if value is not None} | {"text": text}


def in_words(step: Frame, when: str = "") -> str:
    changes = "; ".join(each["text"] for each in step["changes"])
    signed = ", ".join(filter(None, [step.get("by"), when]))
    first = f"{step['seq']}. {'(void) ' * ('void' in step)}{changes}"
    whys = (why.replace("\n", "\n      ") for why in step["why"])
    return "\n    ".join([f"{first}  [{signed}]" if signed else first, *whys])
