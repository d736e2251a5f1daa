from tabletale.domain.characters.arrival import Dismiss
from tabletale.domain.characters.awards import Award
from tabletale.domain.characters.heroes import Pick
from tabletale.domain.characters.monsters import Bystander, Spawn
from tabletale.domain.ruleset import rules_of


def _bystander(draft):
    skill = draft.one_of(rules_of(draft.state).skills(draft.state))
    return {"skills": {skill: draft.chance.randint(1, 4)}}


COMMANDS = {
    Award: lambda draft: {"amount": draft.one_of((1, 5, 3000, 9000))},
    Bystander: _bystander,
    Spawn: lambda draft: {"count": draft.one_of((1, 1, 2)), "hidden": draft.chance.random() < 0.4},
}
WEIGHTS = {Bystander: 0.5, Dismiss: 0.6, Pick: 0.6}
