from tabletale.domain.rulesets.sla.advancement import Train
from tabletale.domain.rulesets.sla.armour import Repair
from tabletale.domain.rulesets.sla.attack import Injure
from tabletale.domain.rulesets.sla.creation import WholeHero
from tabletale.domain.rulesets.sla.drafts import Build
from tabletale.domain.rulesets.sla.fear import Fear
from tabletale.domain.rulesets.sla.specials import UseSpecial
from tabletale.domain.rulesets.sla.stats import STATS


def _ranks(draft, field):
    return {draft.one_of(draft.choices(field)): draft.chance.randint(0, 3) for _ in range(2)}


def _hero(draft):
    stats = {stat: draft.chance.randint(7, 11) for stat in STATS}
    return stats | {field: _ranks(draft, field) for field in ("skills", "traits")}


COMMANDS = {
    WholeHero: _hero,
    Build: lambda draft: {"ranks": _ranks(draft, "ranks")},
    Train: lambda draft: {"count": 1},
    Injure: lambda draft: {"amount": draft.chance.randint(1, 8)},
}
WEIGHTS = {WholeHero: 0.6, Build: 0.6, Fear: 0.4, Injure: 0.6, Repair: 3, UseSpecial: 5}
