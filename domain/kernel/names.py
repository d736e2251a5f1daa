"""Names as people type them, and as sentences list them."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches

from tabletale.domain.kernel.refusal import Refusal

_LISTED = 8
_GAP = re.compile(r"[\s_-]+")
_ARTICLE = re.compile(r"(?:an?|the|my)-(.+)")
_PLURALS = (("s", ""), ("ies", "y"), ("ves", "f"), ("es", ""))
_HALF_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}


def key_of(name: str) -> str:
    """A name without regard to case, spaces, hyphens or underscores: `healing-potion`."""
    return _GAP.sub("-", name.strip().casefold())


def half_width(text: str) -> str:
    """`１２` as `12`, which is what an East Asian keyboard meant. Unlike NFKC, it leaves `5²`."""
    return text.translate(_HALF_WIDTH)


def matching(typed: str, names: Mapping[str, str]) -> list[str]:
    """The ids that fit best: by id, whole name, the name's start, or a later word's start.

    Failing those, an article is passed over: `the goblin`.
    """
    if typed in names:
        return [typed]
    wanted = key_of(typed)
    if not wanted:
        return []
    keys = {id: key_of(name) for id, name in names.items()}
    found = (
        [id for id, key in keys.items() if wanted in (key, key_of(id))]
        or [id for id, key in keys.items() if key.startswith(wanted)]
        or [id for id, key in keys.items() if f"-{wanted}" in key]
    )
    bare = None if found else _ARTICLE.fullmatch(wanted)
    return matching(bare[1], names) if bare else found


def singular(typed: str, names: Mapping[str, str]) -> str:
    """`arrows` means Arrow, and `wolves` Wolf, unless something is called that."""
    key = key_of(typed)
    forms = (key.removesuffix(end) + stem for end, stem in _PLURALS if key.endswith(end))
    return next((form for form in (typed, *forms) if matching(form, names)), typed)


def find(typed: str, names: Mapping[str, str], noun: str) -> str:
    """The one id that `typed` means. Of several with the very same name, the first.

    `names` holds only what the asker may know, and the refusal does not repeat what was typed, so
    a hidden thing and a missing one get the same answer.
    """
    found = matching(typed, names)
    if len({key_of(names[id]) for id in found}) == 1:
        return found[0]
    if found:
        options = listed(list(dict.fromkeys(names[id] for id in found))[:_LISTED], "or")
        raise Refusal("ambiguous", f"Which {noun} do you mean: {options}?")
    known = list(dict.fromkeys(names.values()))
    if len(known) > _LISTED:
        known = get_close_matches(typed, known, 3, 0.4) or known[:_LISTED]
    hint = f" Try {listed(known, 'or')}." if known else ""
    raise Refusal("not_found", f"There is no such {noun}.{hint}")


def proper(name: str, noun: str) -> str:
    """A new name, with its spaces tidied."""
    if tidy := " ".join(name.split()):
        return tidy
    raise Refusal("bad_name", f"The {noun} needs a name.")


def numbered(name: str, taken: Iterable[str]) -> str:
    """`Goblin`, or else the first of `Goblin 2`, `Goblin 3`, … that is free."""
    keys = {key_of(other) for other in taken}
    free, number = name, 1
    while key_of(free) in keys:
        number += 1
        free = f"{name} {number}"
    return free


def unveiled(name: str, seen: Collection[str], unseen: Iterable[str]) -> str:
    """The name under which a hidden thing appears: `Goblin 3` would betray two more in hiding."""
    stem = _stem(name)
    betrays = any(key_of(_stem(other)) == key_of(stem) for other in unseen)
    return numbered(stem, seen) if betrays or numbered(name, seen) != name else name


def _stem(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def listed(things: Iterable[object], joiner: str = "and") -> str:
    *most, last = [str(thing) for thing in things] or ["nothing"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
