"""Choices for a field that names something of the acting character's."""

from collections.abc import Callable, Mapping

from tabletale.domain.features.turns.moves import actor_for
from tabletale.domain.kernel.command import Choices
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character


def of_actor(names: Callable[[State, Character], Mapping[str, str]]) -> Choices:
    return Choices(
        lambda state, seat, given: names(state, actor_for(state, seat, given.get("actor", "")))
    )
