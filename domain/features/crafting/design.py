"""Guided recipes: ingredients that would add up to a given material."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b
from itertools import count, islice, product
from typing import NamedTuple

from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.domain.kernel.names import key_of, proper
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.attributes import Attributes, Signature, signature
from tabletale.domain.model.material import Material

MOST_DESIGNED = 12
_ATTEMPTS = 200


class Design(NamedTuple):
    existing: tuple[Material, ...]
    new: tuple[Material, ...]


class _SeededChoices:
    """Pseudo-random choices, repeatable from a seed and separate from the game's dice."""

    def __init__(self, seed: str) -> None:
        self._draws = (blake2b(f"{seed} {n}".encode(), digest_size=16).digest() for n in count())

    def below(self, limit: int) -> int:
        return int.from_bytes(next(self._draws)) % limit


def design(
    target: Material,
    materials: Mapping[str, Material],
    size: int,
    mixed: bool = False,
    using: Sequence[Material] = (),
    seed: str = "",
    names: Sequence[str] = (),
) -> Design:
    """`size` ingredients: those that it is `using`, some more that exist if `mixed`, and at least
    one new one, or one for each of `names`. The new ones differ from every other material."""
    rest = target.attributes
    for each in using:
        if not _fits(each.attributes, rest):
            message = f"{target.name} has too little of some attribute to be made with {each.name}."
            raise Refusal("no_design", message)
        rest = _less(rest, each.attributes)
    least = len(using) + max(1, len(names))
    if size < least:
        reason = "so that each name has a new one" if names else "so one is new"
        raise Refusal("no_design", f"Ask for more than {least - 1} ingredients, {reason}.")
    names = _names_for(size, names, materials)
    choices, taken = (
        _SeededChoices(seed),
        {signature(each.attributes) for each in materials.values()},
    )
    fitting = [m for m in materials.values() if m.attributes and _fits(m.attributes, rest)]
    fitting.sort(key=lambda each: -sum(each.attributes.values()))
    for attempt in range(_ATTEMPTS):
        checkpoint()
        most = size - least if mixed else 0
        picked, left = _pick(fitting, rest, most - attempt % most if most else 0, attempt, choices)
        pieces = size - len(using) - len(picked)
        last_resort = attempt >= _ATTEMPTS - MOST_DESIGNED
        parts = _least(left, pieces, taken) if last_resort else _split(left, pieces, choices)
        fresh = {signature(part) for part in parts if part} - taken
        if len(fresh) == pieces and (picked or using or not mixed):
            existing = (*using, *picked)
            return Design(existing, _as_materials(parts, names, target, existing))
    among = "new and existing" if mixed else "new"
    message = f"No way was found to make {target.name} from {size} {among} materials."
    raise Refusal("no_design", f"{message} Try fewer{', or new ones only' * mixed}.")


def _names_for(size: int, chosen: Sequence[str], materials: Mapping[str, Material]) -> list[str]:
    """The chosen ones, and then `Reagent 1` and so on, which tell players nothing."""
    names = [proper(name, "ingredient") for name in chosen]
    taken = {key_of(name) for id, each in materials.items() for name in (id, each.name)}
    for name in names:
        if key_of(name) in taken:
            raise Refusal("name_taken", f"Another material is called {name}. Choose a new name.")
        taken.add(key_of(name))
    free = (name for number in count(1) if key_of(name := f"Reagent {number}") not in taken)
    return [*names, *islice(free, size - len(names))]


def _fits(part: Attributes, whole: Attributes) -> bool:
    return part != whole and all(value <= whole.get(id, 0) for id, value in part.items())


def _less(whole: Attributes, part: Attributes) -> Attributes:
    return {id: left for id, value in whole.items() if (left := value - part.get(id, 0))}


def _pick(
    largest_first: Sequence[Material],
    rest: Attributes,
    most: int,
    attempt: int,
    choices: _SeededChoices,
) -> tuple[list[Material], Attributes]:
    """Large ones are preferred, and less so with each attempt that fails."""
    picked: list[Material] = []
    while len(picked) < most:
        fitting = (each for each in largest_first if _fits(each.attributes, rest))
        if not (best := list(islice(fitting, 3 + attempt))):
            break
        picked.append(best[choices.below(len(best))])
        rest = _less(rest, picked[-1].attributes)
    return picked, rest


def _split(whole: Attributes, pieces: int, choices: _SeededChoices) -> list[Attributes]:
    """Each attribute goes mostly to one piece, in turn, so that the pieces differ."""
    parts: list[Attributes] = [{} for _ in range(pieces)]
    first = choices.below(pieces)
    for turn, (id, value) in enumerate(whole.items(), first):
        lead, left = turn % pieces, value
        for index, part in enumerate(parts):
            if index != lead and (len(whole) < pieces or choices.below(2)):
                part[id] = choices.below(min(left, value // pieces + 1) + 1)
                left -= part[id]
        parts[lead][id] = left
    return [{id: value for id, value in part.items() if value} for part in parts]


def _least(whole: Attributes, pieces: int, taken: set[Signature]) -> list[Attributes]:
    """The fallback for a small total: the smallest unused pieces, and then the remainder."""
    parts: list[Attributes] = []
    for part in sorted(islice(_small_parts(whole), 2000), key=lambda part: sum(part.values())):
        if len(parts) < pieces - 1 and signature(part) not in taken and _fits(part, whole):
            parts.append(part)
            whole = _less(whole, part)
    return [*parts, whole]


def _small_parts(whole: Attributes) -> Iterator[Attributes]:
    for values in product(*(range(min(value, 40) + 1) for value in whole.values())):
        if any(values):
            yield {id: value for id, value in zip(whole, values, strict=True) if value}


def _as_materials(
    parts: Sequence[Attributes], names: list[str], target: Material, existing: Sequence[Material]
) -> tuple[Material, ...]:
    """They share the target's value by size, so that crafting it makes no profit."""
    value = max(0, target.value - sum(each.value for each in existing))
    total = sum(sum(part.values()) for part in parts)
    return tuple(
        Material("", name, part, -(-value * sum(part.values()) // total))
        for name, part in zip(names, parts, strict=False)
    )
