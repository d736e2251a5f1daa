from tabletale.domain.features.turns.attacks import Attack
from tabletale.domain.features.turns.fights import EndFight, Fight
from tabletale.domain.features.turns.manoeuvres import Flee
from tabletale.domain.model.combat import current_turn


def _turn(draft):
    turn = current_turn(draft.state)
    return turn and turn.id


FIELDS = {"turn": _turn}
WEIGHTS = {Attack: 10, Fight: 1.5, EndFight: 0.7, Flee: 0.5}
