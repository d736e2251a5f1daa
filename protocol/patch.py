"""Changes to a view, as JSON Merge Patches (RFC 7396).

In a patch, null removes a key, a map is merged, and anything else replaces what was there. A
patch therefore cannot set a null, which is why views hold none. A field keeps its type, so
values are compared as Python compares them.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.view_cache import Change, holder_of

Patch = dict[str, Any]
_Known = dict[tuple[int, int], Patch]
"""The patches already worked out, by the ids of both maps."""


def diff(old: Mapping[str, Any], new: Mapping[str, Any]) -> Patch:
    """The smallest patch that turns `old` into `new`: empty when they are equal."""
    return _diff(old, new, {})


def patches(changes: Sequence[Change], seats: Sequence[Seat]) -> list[Patch]:
    """What these changes come to for each seat. What several seats see is compared once."""
    made: list[Patch] = [{} for _ in seats]
    known: _Known = {}
    for path, before, after in changes:
        for seat, patch in zip(seats, made, strict=True):
            old, new = before.to(seat), after.to(seat)
            if old is new:
                continue
            if type(old) is dict and type(new) is dict:
                if not (new := _diff(old, new, known)):
                    continue
            elif old == new:
                continue
            holder_of(patch, path)[path[-1]] = new
    return made


def _diff(old: Mapping[str, Any], new: Mapping[str, Any], known: _Known) -> Patch:
    pair = id(old), id(new)
    if pair in known:
        return known[pair]
    patch = known[pair] = {}
    added = 0
    for key, value in new.items():
        before = old.get(key)
        if before is value or before == value:
            continue
        if type(before) is dict and type(value) is dict:
            patch[key] = _diff(before, value, known)
        else:
            patch[key] = value
            added += before is None
    if len(old) + added > len(new):
        patch |= dict.fromkeys(key for key in old if key not in new)
    return patch


def apply(view: Mapping[str, Any], patch: Mapping[str, Any]) -> dict[str, Any]:
    """A new view with `patch` applied. It shares its unchanged parts with `view`."""
    result = dict(view)
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        elif isinstance(value, dict):
            before = result.get(key)
            result[key] = apply(before if isinstance(before, dict) else {}, value)
        else:
            result[key] = value
    return result
