"""Finding out what an unidentified item is."""

from collections.abc import Mapping
from typing import Annotated, Any

from tabletale.domain.features.goods.inventory import item_names
from tabletale.domain.features.loot.containers import outlines
from tabletale.domain.features.turns.moves import Move, actor_for
from tabletale.domain.kernel.audience import EVERYONE, Seat, Who
from tabletale.domain.kernel.command import GM_ONLY, Choices, Command, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import CHARACTERS, Character, note_try, owners_of, roster
from tabletale.domain.model.goods import CONTAINERS, Container, change_item
from tabletale.domain.model.item import Item
from tabletale.domain.model.ruleset import rules_of

EXAMINE_CHECK = Option(
    "examine_check", False, "Whether examining an item needs a research check, one between rests."
)


class Examined(Event, tag="examined"):
    """Without a `name`, the check failed."""

    who: Who
    guise: str
    name: str = ""

    def tell(self) -> str:
        outcome = f": it is {self.name}" if self.name else ", and is none the wiser"
        return f"{self.who} examines {self.guise}{outcome}."


class Unmasked(Event, tag="unmasked"):
    holder: Who
    guise: str
    name: str

    def tell(self) -> str:
        return f"{self.guise} ({self.holder}) proves to be {self.name}."


def _unidentified(actor: Character, seat: Seat) -> dict[str, str]:
    return item_names(actor, seat, lambda item: not item.is_known_to(actor.id))


def _choices(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return _unidentified(actor_for(state, seat, given.get("actor", "")), seat)


class Examine(Move, tag="examine"):
    """Study an unidentified item that you carry. Only you learn what it is."""

    lines = ("examine <item>",)
    timing = "peace"

    item: Annotated[Name, Choices(_choices)]

    def act(self, now: Decision, actor: Character) -> None:
        names = _unidentified(actor, now.seat)
        noun = f"unidentified item on {actor.name}"
        item = actor.goods.items[find(self.item, names, noun, item_names(actor, now.seat))]
        owners = owners_of(now.state, actor)
        if EXAMINE_CHECK.of(now.state):
            # By guise, since a stack that is split or handed round gets new ids.
            attempt, rules = f"examine {item.guise}", rules_of(now.state)
            if attempt in actor.tried:
                message = f"{actor.name} has already tried {item.guise}, and must rest first."
                raise Refusal("already_tried", message)
            if not rules.test(now, actor, rules.task(now.state, "research"), owners):
                note_try(now, actor, attempt)
                now.emit(Examined(actor.who, item.guise), to=owners)
                return
        now.emit(Examined(actor.who, item.guise, item.name), to=owners)
        change_item(now, actor.id, replace(item, known_by=(*item.known_by, actor.id)))

    @classmethod
    @reads()
    def open_to(cls, state: State, actor: Character) -> bool:
        return any(not item.is_known_to(actor.id) for item in actor.goods.disguised)


def _disguised(state: State) -> dict[str, tuple[Character | Container, Item]]:
    holders: list[Character | Container] = [
        *CHARACTERS.of(state).values(),
        *CONTAINERS.of(state).values(),
    ]
    return {
        id: (holder, item)
        for holder in holders
        for id, item in holder.goods.items.items()
        if item.guise
    }


def _labels(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    """Labels that match the guise, the true name, or `NAME on HOLDER`."""
    found = _disguised(state).items() if seat.is_gm else ()
    return {id: f"{item.guise} = {item.name} on {holder.name}" for id, (holder, item) in found}


class Identify(Command, tag="identify"):
    """Reveal what an item is, wherever it lies: `identify warm sword`."""

    lines = ("identify <item>",)
    by = GM_ONLY

    @classmethod
    @reads(roster, outlines)
    def offered(cls, state: State, seat: Seat) -> bool:
        carried = any(each.holds_a_guise for each in roster.of(state).values())
        return carried or any(each.holds_a_guise for each in outlines.of(state).values())

    item: Annotated[Name, Choices(_labels)]

    def decide(self, now: Decision) -> None:
        id = find(self.item, _labels(now.state, now.seat, {}), "unidentified item")
        holder, item = _disguised(now.state)[id]
        to = owners_of(now.state, holder) if isinstance(holder, Character) else EVERYONE
        now.emit(Unmasked(holder.who, item.guise, item.name), to=to)
        change_item(now, holder.id, replace(item, guise="", known_by=()))
