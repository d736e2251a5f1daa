from tabletale.domain.rulesets.swill.cast import Cast, Unleash
from tabletale.domain.rulesets.swill.creation import Create
from tabletale.domain.rulesets.swill.experience import Train
from tabletale.domain.rulesets.swill.summons import DismissSummon


def _skills(draft):
    return {skill: draft.chance.randint(0, 12) for skill in ("fight", "steal", "cast")}


COMMANDS = {Create: _skills, Train: lambda draft: {"count": 1}}
WEIGHTS = {Cast: 3, Unleash: 5, Create: 0.6, DismissSummon: 5}
