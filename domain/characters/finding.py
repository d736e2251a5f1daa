"""Finding a character by what a seat typed, among those that it may know of."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta

from tabletale.domain.characters.character import CHARACTERS, Character
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import Choices, Name
from tabletale.domain.kernel.names import find, key_of, matching
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State

GROUP_WORDS = ("all", "everyone", "party", "heroes", "monsters", "bystanders")
"""What `find_several` takes for more than one character, so no hero may be called so."""


def visible_to(state: State, seat: Seat) -> list[Character]:
    return [each for each in CHARACTERS.of(state).values() if seat.is_gm or not each.hidden]


def living_heroes(state: State) -> list[Character]:
    return [each for each in CHARACTERS.of(state).values() if each.is_hero and not each.dead]


def names_of(characters: Iterable[Character]) -> dict[str, str]:
    """Those in plain sight come first, and so win when a hidden one has the same name."""
    return {each.id: each.name for each in sorted(characters, key=lambda each: each.hidden)}


def names_seen(state: State, seat: Seat) -> dict[str, str]:
    return names_of(visible_to(state, seat))


def find_character(state: State, seat: Seat, typed: str) -> Character:
    return CHARACTERS.of(state)[find(typed, names_seen(state, seat), "character")]


def find_living(
    state: State, seat: Seat, typed: str, likely: Sequence[Character] = ()
) -> Character:
    """Fallen monsters do not get in the way: with Goblin dead, `goblin` means Goblin 2.

    Nor does anyone else, if the name fits one of those who are `likely` meant.
    """
    if matching(typed, names_of(likely)):
        return CHARACTERS.of(state)[find(typed, names_of(likely), "character")]
    standing = names_of(c for c in visible_to(state, seat) if c.is_hero or not c.dead)
    if matching(typed, standing):
        character = CHARACTERS.of(state)[find(typed, standing, "character")]
    else:
        character = find_character(state, seat, typed)
    if character.dead:
        raise Refusal("dead", f"{character.name} is dead.")
    return character


def find_several(
    state: State, seat: Seat, typed: Iterable[str], likely: Sequence[Character] = ()
) -> list[Character]:
    """Living characters, each once. A side's name stands for all on it, and `all` for those who
    are `likely` meant, or else for the heroes."""
    found: dict[str, Character] = {}
    living = [each for each in visible_to(state, seat) if not each.dead]
    for name in typed:
        everyone = key_of(name) in ("all", "everyone")
        side = "heroes" if everyone or key_of(name) == "party" else key_of(name)
        on_side = [each for each in living if key_of(each.side) == side]
        group = likely if everyone and likely else on_side
        found |= {each.id: each for each in group or [find_living(state, seat, name, likely)]}
    return list(found.values())


def aimed(
    state: State, seat: Seat, typed: str, things: Mapping[str, str], targets: Sequence[str]
) -> tuple[str, Sequence[str]]:
    """One of these things and its targets, parted here if typed with no `on`: `mend Wren`.

    One side of the cut has to be in full, so that `fire wand` aims no flask at Wanda.
    """
    if targets or matching(typed, things):
        return typed, targets
    words, in_full = typed.split(), {key_of(name) for name in things.values()}
    names = [*GROUP_WORDS, *(each.name for each in visible_to(state, seat))]
    for cut in range(len(words) - 1, 0, -1):
        thing = " ".join(words[:cut])
        rest = [each.strip() for each in " ".join(words[cut:]).split(",")]
        if key_of(thing) in in_full or (
            matching(thing, things) and all(_is_among(each, names) for each in rest)
        ):
            return thing, rest
    return typed, ()


def _is_among(typed: str, names: Iterable[str]) -> bool:
    wanted = key_of(typed).removeprefix("the-")
    return any(f"-{wanted}-" in f"-{key_of(name)}-" for name in names)


def _living(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return names_of(each for each in visible_to(state, seat) if not each.dead)


CharacterName = Annotated[Name, Choices(_living)]
CharacterNames = Annotated[tuple[Name, ...], Meta(max_length=100), Choices(_living)]
AnyCharacterName = Annotated[Name, Choices(lambda state, seat, given: names_seen(state, seat))]
