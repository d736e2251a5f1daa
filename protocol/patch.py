"""Changes to a view, as JSON Merge Patches (RFC 7396).

In a patch, null removes a key, a map is merged, and anything else replaces what was there. A
patch therefore cannot set a null, which is why views hold none.
"""

from collections.abc import Mapping
from typing import Any

Patches = dict[tuple[int, int], tuple[dict[str, Any], object, object]]
"""Those already worked out, by the ids of both maps, which are held so that the ids stay theirs."""


def diff(
    old: Mapping[str, Any], new: Mapping[str, Any], known: Patches | None = None
) -> dict[str, Any]:
    """The smallest patch that turns `old` into `new`: empty when they are equal.

    Parts that are the same object are not looked into, so the cost follows what changed. Views that
    share their parts can share what is `known`.
    """
    known = {} if known is None else known
    pair = id(old), id(new)
    if pair in known:
        return known[pair][0]
    patch: dict[str, Any] = {}
    added = 0
    for key, value in new.items():
        before = old.get(key)
        if before is value:
            continue
        if type(before) is dict and type(value) is dict:
            if inner := diff(before, value, known):
                patch[key] = inner
        elif before is None or not _same(before, value):
            patch[key] = value
            added += before is None
    if len(old) + added > len(new):
        patch |= dict.fromkeys(key for key in old if key not in new)
    known[pair] = patch, old, new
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


def _same(a: object, b: object) -> bool:
    """Equality as the wire sees it: True is not 1, and a tuple is a list."""
    if type(a) in (str, int):
        return type(a) is type(b) and a == b
    if isinstance(a, (list, tuple)) and isinstance(b, (list, tuple)):
        return len(a) == len(b) and all(map(_same, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_same(value, b[key]) for key, value in a.items())
    return isinstance(a, bool) == isinstance(b, bool) and a == b
