"""Tries that a rest renews. A summon's are kept by its caster, so a new summon brings none."""

from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character, character_in, note_try


def principal_of(state: State, actor: Character) -> Character:
    """The one for whom it acts: a summon's caster, or else itself."""
    return character_in(state, actor.master or actor.id)


def _entry(actor: Character, what: str) -> str:
    return f"summon {what}" if actor.master else what


def tries_made(state: State, actor: Character, what: str) -> int:
    return principal_of(state, actor).tried.count(_entry(actor, what))


def count_try(now: Decision, actor: Character, what: str) -> None:
    note_try(now, principal_of(now.state, actor), _entry(actor, what))
