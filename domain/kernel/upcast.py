"""How an event that an earlier release logged is read today. Stored rows are never rewritten."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Plain = dict[str, Any]


@dataclass(frozen=True)
class Upcast:
    tag: str
    run: Callable[[Plain], Plain]


def upcasts(tag: str) -> Callable[[Callable[[Plain], Plain]], Upcast]:
    """Declares, beside an event, one step from an old shape of it towards the present one.

    Steps run in the order declared, and only on a stored event that does not fit as it is. So a
    step must leave alone a shape that is newer than its own, and an event whose meaning changes
    while its shape does not needs a new tag.
    """
    return lambda run: Upcast(tag, run)
