from tabletale.domain.features.characters.arrival import Dismiss
from tabletale.domain.features.characters.awards import Award
from tabletale.domain.features.characters.heroes import Pick
from tabletale.domain.features.characters.monsters import Bystander, Spawn
from tabletale.domain.model.ruleset import rules_of


def _bystander(draft):
    skill = draft.one_of(rules_of(draft.state).skills(draft.state))
    return {"skills": {skill: draft.chance.randint(1, 4)}}


COMMANDS = {
    Award: lambda draft: {"amount": draft.one_of((1, 5, 3000, 9000))},
    Bystander: _bystander,
    Spawn: lambda draft: {"count": draft.one_of((1, 1, 2)), "hidden": draft.chance.random() < 0.4},
}
WEIGHTS = {Bystander: 0.5, Dismiss: 0.6, Pick: 0.6}
