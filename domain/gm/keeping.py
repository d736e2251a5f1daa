"""What bookmarks, notes, handouts and encounters share: names, and a limit on how many."""

from collections.abc import Mapping
from typing import Protocol

from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.names import key_of
from tabletale.domain.kernel.refusal import Refusal

MAX_KEPT = 200


class Named(Protocol):
    @property
    def name(self) -> str: ...


def names_in(kept: Mapping[str, Named]) -> dict[str, str]:
    return {id: each.name for id, each in kept.items()}


def require_room(kept: Mapping[str, object], noun: str) -> None:
    if len(kept) >= MAX_KEPT:
        raise Refusal("too_many", f"There is room for {MAX_KEPT}. Make some with: /forget {noun}")


def id_for(now: Decision, kept: Mapping[str, Named], name: str, noun: str) -> str:
    """The id of the one that has this name, which is to be replaced; or else a new id."""
    for id, each in kept.items():
        if key_of(each.name) == key_of(name):
            return id
    require_room(kept, noun)
    return now.new_id(noun[0])


def written(text: str, noun: str) -> str:
    if words := text.strip():
        return words
    raise Refusal("empty", f"The {noun} needs some text.")
