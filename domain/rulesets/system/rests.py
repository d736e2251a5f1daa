"""Rests, as the system has them."""

from typing import Annotated

from tabletale.domain.features.characters.rest import Rest, named_or_party
from tabletale.domain.kernel.audience import GM
from tabletale.domain.kernel.command import Choices, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, named
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import CHARACTERS
from tabletale.domain.model.combat import require_peace
from tabletale.domain.rulesets.system.acting import attempt, settle
from tabletale.domain.rulesets.system.book import book_of
from tabletale.domain.rulesets.system.costs import renew
from tabletale.domain.rulesets.system.repertoire import Held, rest_shelf


class TriesRenewed(Event, tag="tries_renewed"):
    character: str

    def evolve(self, state: State) -> State:
        return CHARACTERS.update(state, self.character, tried=())


def _kinds(state: State) -> dict[str, str]:
    return {id: play.name for id, play in rest_shelf(book_of(state)).plays.items()}


class TakeRest(Rest, tag="rest"):
    """Grant the heroes, or those named, a rest: `rest`, `rest short`, `rest short for Ana`.

    With no kind, it is the longest that the system has. It also allows fresh tries.
    """

    lines = ("rest <kind> for <targets>", "rest [targets]")

    kind: Annotated[Name, Choices(lambda state, seat, given: _kinds(state))] = ""

    def decide(self, now: Decision) -> None:
        require_peace(now.state)
        kinds, typed, targets = _kinds(now.state), self.kind, self.targets
        if not typed and len(targets) == 1 and named(targets[0].lower(), kinds):
            typed, targets = targets[0].lower(), ()
        ids = list(kinds)
        kind = find(typed, kinds, "rest") if typed else ids[-1]
        longer = ids[ids.index(kind) + 1 :]
        shelf = rest_shelf(book_of(now.state))
        for character in named_or_party(now, targets):
            now.emit(TriesRenewed(character.id), to=GM)
            renew(now, character.id, lambda period: period not in longer)
            attempt(now, Held(shelf.plays[kind], shelf), character.id)
            settle(now, character.id)
