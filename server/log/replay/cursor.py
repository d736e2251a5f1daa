"""A place in a replay, and every way of moving it. A screen draws it and presses its buttons."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from tabletale.domain import engine
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.view import View
from tabletale.protocol.codecs import Frame
from tabletale.server.log.replay import timeline
from tabletale.server.log.replay.eyes import Eyes, eyes_of
from tabletale.server.log.replay.landmarks import entry_named
from tabletale.server.log.replay.reel import Reel
from tabletale.server.log.replay.sieve import Sieve, sieve_for

_RECENT = 100
_LOOK_BACK = 2000
_STRIDE = 20_000
"""One step or search reads at most this many entries, so that a key never hangs the screen."""


class Cursor:
    """A move that cannot be made raises a `Refusal`."""

    def __init__(self, reel: Reel, eyes: Eyes, character: str = "", kind: str = "") -> None:
        self.reel = reel
        self.eyes = eyes
        self.character = character
        self.kind = kind
        self.recent: deque[Frame] = deque(maxlen=_RECENT)
        """The told entries that lead up to here and pass the filters."""
        self._viewer = engine.view_cache(reel.head.ruleset)
        self._keeps = self._sieve()
        self.go(1)

    @property
    def seq(self) -> int:
        return self.scene.seq

    @property
    def view(self) -> View:
        return self._viewer.see(*self.eyes.viewed(self.scene.after))

    def go(self, seq: int) -> None:
        self.scene = self.reel.scene(seq)
        scenes = self.reel.scenes(seq - _LOOK_BACK, seq, backward=True)
        self.recent.clear()
        self.recent.extendleft(islice(filter(self._keeps, map(self.eyes.told, scenes)), _RECENT))

    def go_to(self, typed: str) -> None:
        self.go(entry_named(self.reel, self.eyes, typed, self.seq))

    def step(self, by: int) -> None:
        """Moves over this many entries of those that pass the filters, or as many as there are."""
        found = list(islice(self._beyond(self._keeps, by), abs(by)))
        if not found:
            self._run_out(by, "That is the end." if by > 0 else "That is the beginning.")
        elif by > 0:
            self.scene = self.reel.scene(found[-1]["seq"])
            self.recent.extend(found)
        else:
            self.go(found[-1]["seq"])

    def search(self, words: str, way: int = 1) -> None:
        if found := next(self._beyond(self._sieve(words), way), None):
            self.go(found["seq"])
        else:
            other_way = "N looks back" if way > 0 else "n looks ahead"
            self._run_out(way, f"No {_side(way)} entry has those words; {other_way}.")

    def leap(self, kind: str, way: int) -> None:
        """To the next or previous fight, round, death, undo or bookmark."""
        if kind == "bookmark":
            found = iter(timeline.bookmarks(self.reel, self.eyes)[::way])
        else:
            first, last = (self.seq + 1, None) if way > 0 else (1, self.seq - 1)
            found = timeline.marks(self.reel, self.eyes, first, last, only=kind, backward=way < 0)
        seq = next((each["seq"] for each in found if (each["seq"] - self.seq) * way > 0), None)
        if seq is None:
            raise Refusal("not_found", f"There is no {_side(way)} {kind}.")
        self.go(seq)

    def filter(self, character: str, kind: str) -> None:
        self._keeps = sieve_for(self.reel, self.eyes, character, kind, "")
        self.character, self.kind = character, kind
        self.go(self.seq)

    def look_as(self, seat: str) -> None:
        self.eyes = eyes_of(self.reel, seat or None)
        self.filter(self.character, self.kind)

    def _sieve(self, words: str = "") -> Sieve:
        return sieve_for(self.reel, self.eyes, self.character, self.kind, words)

    def _beyond(self, keeps: Sieve, way: int) -> Iterator[Frame]:
        if way > 0:
            scenes = self.reel.scenes(self.seq + 1, self.seq + _STRIDE)
        else:
            scenes = self.reel.scenes(self.seq - _STRIDE, self.seq - 1, backward=True)
        return filter(keeps, map(self.eyes.told, scenes))

    def _run_out(self, way: int, why: str) -> None:
        reached = self.seq + (_STRIDE if way > 0 else -_STRIDE)
        if 1 < reached < self.reel.head.seq:
            self.go(reached)
            why = f"Nothing in those {_STRIDE:,} entries. Press it again to look further."
        raise Refusal("not_found", why)


def _side(way: int) -> str:
    return "later" if way > 0 else "earlier"
