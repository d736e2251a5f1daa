from tabletale.domain.turns.attacks import Attack
from tabletale.domain.turns.combat import current_turn
from tabletale.domain.turns.fights import EndFight, Fight
from tabletale.domain.turns.manoeuvres import Flee


def _turn(draft):
    turn = current_turn(draft.state)
    return turn and turn.id


FIELDS = {"turn": _turn}
WEIGHTS = {Attack: 10, Fight: 1.5, EndFight: 0.7, Flee: 0.5}
