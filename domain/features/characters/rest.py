"""Rests."""

from typing import ClassVar

from tabletale.domain.kernel.audience import Seat, Who
from tabletale.domain.kernel.command import GM_ONLY, Command
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import CHARACTERS, Character, Pool, alive, character_in
from tabletale.domain.model.combat import fighting, require_peace
from tabletale.domain.model.lookup import CharacterNames, find_several, living_heroes


class Rested(Event, tag="rested"):
    who: Who

    card_tone = "heal"

    def evolve(self, state: State) -> State:
        pools = character_in(state, self.who.id).pools
        full = {name: Pool(pool.max, pool.max) for name, pool in pools.items()}
        return CHARACTERS.update(state, self.who.id, pools=full, conditions={}, tried=())

    def tell(self) -> str:
        return f"{self.who} rests, and is fully restored."


def named_or_party(now: Decision, typed: tuple[str, ...]) -> list[Character]:
    """A side leaves out its summons, which have no share in what the party gains."""
    named = find_several(now.state, now.seat, typed, only=lambda each: not each.master)
    characters = named or living_heroes(now.state)
    if not characters:
        raise Refusal("nobody", "No hero is in play.")
    return characters


class Rest(Command, tag="rest"):
    """Grant the heroes, or those named, a rest. It restores everything and allows fresh tries."""

    lines: ClassVar[tuple[str, ...]] = ("rest [targets]",)
    by = GM_ONLY

    targets: CharacterNames = ()

    def decide(self, now: Decision) -> None:
        require_peace(now.state)
        for character in named_or_party(now, self.targets):
            if alive(now.state, character.id):  # A summon leaves when its caster rests.
                now.emit(Rested(character.who))

    @classmethod
    @reads(fighting)
    def offered(cls, state: State, seat: Seat) -> bool:
        return not fighting.of(state)
