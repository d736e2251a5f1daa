from tabletale.domain.rulesets.fudge.creation import Create
from tabletale.domain.rulesets.fudge.levels import Raise, Train


def _skills(draft):
    skills = {skill: draft.chance.randint(0, 1) for skill in ("fighting", "athletics")}
    return skills | {"physique": draft.chance.randint(1, 2), "investigation": 0}


COMMANDS = {
    Create: _skills,
    Train: lambda draft: {"count": 1},
    Raise: lambda draft: {"levels": draft.chance.choice((1, 1, 2, -1))},
}
WEIGHTS = {Create: 0.6}
