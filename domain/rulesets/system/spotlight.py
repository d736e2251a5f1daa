"""Where nobody waits for a turn, the GM says who is in the spotlight."""

from tabletale.domain.features.turns.fights import InFight, find_combatant
from tabletale.domain.features.turns.turn_order import begin_turn, end_turn, takes_turns
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import character_in
from tabletale.domain.model.combat import fighting
from tabletale.domain.model.lookup import CharacterName
from tabletale.domain.model.packs import LAYERS


class Spotlight(InFight, tag="spotlight"):
    """Pass the spotlight to someone in the fight. Their conditions act, as at a turn's start.

    It needs a system that has a spotlight in place of turns, such as `moves` or `pool`.
    """

    lines = ("spotlight <target>",)

    target: CharacterName

    def decide(self, now: Decision) -> None:
        if takes_turns(now.state):
            raise Refusal("takes_turns", "This system takes turns. To change their order: /move")
        target = find_combatant(now, self.target)
        end_turn(now)
        begin_turn(now, character_in(now.state, target.id))

    @classmethod
    @reads(fighting, LAYERS)
    def offered(cls, state: State, seat: Seat) -> bool:
        return fighting.of(state) and not takes_turns(state)
