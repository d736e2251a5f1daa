"""Attempts that are limited between rests. A summon's are counted on its caster."""

from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character, character_in, note_try


def principal_of(state: State, actor: Character) -> Character:
    """The one for whom it acts: a summon's caster, or else itself."""
    return character_in(state, actor.master or actor.id)


def _key(actor: Character, what: str) -> str:
    return f"summon {what}" if actor.master else what


def tries_made(state: State, actor: Character, what: str) -> int:
    return principal_of(state, actor).tried.count(_key(actor, what))


def count_try(now: Decision, actor: Character, what: str) -> None:
    note_try(now, principal_of(now.state, actor), _key(actor, what))
