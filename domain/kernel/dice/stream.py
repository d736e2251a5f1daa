"""Where faces come from: a pure function of a key, a roll number and a draw number.

docs/programmers/dice-function.md specifies it, so that anyone with a key can check the dice without
this code.
"""

from hashlib import blake2b
from typing import Protocol

from tabletale.domain.kernel.record import Record

ALGORITHM = "blake2b-v1"

OPEN, SECRET, HIDDEN = 0, 1_000_000_000, 2_000_000_000
"""The first draw number of each lane. What players see is drawn in the open lane, so neither its
faces nor its draw numbers show how much was rolled in secret, or for things that are hidden."""

_WORDS = 1 << 64


class Die(Record):
    """One draw from the stream. `face` is always as drawn, from 1 to `sides`."""

    draw: int
    sides: int
    face: int
    dropped: bool = False
    fudge: bool = False
    exploded: bool = False  # The next die of the roll adds to this one.
    rerolled: bool = False  # The next die of the roll takes its place. It is `dropped` too.
    counts_as: int | None = None  # Where a rule, such as a floor, changes what it is worth.
    score: int = 0  # Where successes are counted: 1 for a success, and -1 for a failure.

    @property
    def value(self) -> int:
        """What the die is worth if it is kept. A Fudge die is a d3 read as -1, 0 or +1."""
        if self.counts_as is not None:
            return self.counts_as
        return self.face - 2 if self.fudge else self.face


class Dice(Protocol):
    """The dice that one command may draw."""

    number: int  # The roll number.
    drawn: int  # How many so far.
    lane: int  # Where the next is drawn.

    def draw(self, sides: int) -> Die: ...


class SeededDice:
    """The dice of roll `number` under `key`."""

    __slots__ = ("_key", "_next", "drawn", "lane", "number")

    def __init__(self, key: str, number: int) -> None:
        self._key = key
        self._next: dict[int, int] = {}
        self.number = number
        self.drawn = 0
        self.lane = OPEN

    def draw(self, sides: int) -> Die:
        draw = self._next.get(self.lane, self.lane)
        self._next[self.lane] = draw + 1
        self.drawn += 1
        return Die(draw, sides, face(self._key, self.number, draw, sides))


def derive_key(seed: str, epoch: int) -> str:
    """The dice key of one epoch, in hex. It tells nothing of the seed or of other epochs."""
    message = f"tabletale key:{epoch}:{seed}".encode(errors="surrogatepass")
    return blake2b(message, digest_size=32).hexdigest()


def key_hash(key: str) -> str:
    """What is announced before a key is used, to bind the GM to it."""
    return blake2b(bytes.fromhex(key), digest_size=32).hexdigest()


def face(key: str, roll: int, draw: int, sides: int) -> int:
    """A face from 1 to `sides`, each equally likely."""
    if not 1 <= sides <= _WORDS:
        raise ValueError(f"A die cannot have {sides} sides.")
    # Words past the last whole multiple of `sides` would favour the low faces.
    fair = _WORDS - _WORDS % sides
    attempt = 0
    while True:
        hashed = blake2b(b"%d:%d:%d" % (roll, draw, attempt), key=bytes.fromhex(key), digest_size=8)
        word = int.from_bytes(hashed.digest(), "big")
        if word < fair:
            return word % sides + 1
        attempt += 1
