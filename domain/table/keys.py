"""The secret that the dice come from, and the public promise about it."""

from tabletale.domain.dice.stream import ALGORITHM, derive_key, key_hash
from tabletale.domain.kernel.audience import GM, Seat
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.state import Part, State
from tabletale.domain.kernel.view import View, section


class DiceKey(Record):
    seed: str = ""
    epoch: int = 0
    key: str = ""


KEY = Part("dice", "table", DiceKey, DiceKey())


class Seeded(Event, tag="seeded"):
    """It has no sentence, so it stays in the log and reaches no socket, not even the GM's."""

    key: DiceKey

    def evolve(self, state: State) -> State:
        return KEY.put(state, self.key)


class KeyAnnounced(Event, tag="key_announced"):
    epoch: int
    key_hash: str
    algorithm: str

    def tell(self) -> str:
        return f"The dice are sealed under key {self.epoch}, whose hash is {self.key_hash[:16]}…"


def begin_epoch(now: Decision, seed: str) -> None:
    """Moves the dice to their next key, and announces its hash."""
    epoch = KEY.of(now.state).epoch + 1
    key = derive_key(seed, epoch)
    now.emit(Seeded(DiceKey(seed, epoch, key)), to=GM)
    now.emit(KeyAnnounced(epoch, key_hash(key), ALGORITHM))


@section("dice")
def _view(state: State, seat: Seat) -> View:
    key = KEY.of(state)
    return {"epoch": key.epoch, "key_hash": key_hash(key.key), "algorithm": ALGORITHM}
