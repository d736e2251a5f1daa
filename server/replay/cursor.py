"""A place in a replay, and every way of moving it. A screen draws it and presses its buttons."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from tabletale.domain import engine
from tabletale.domain.kernel.names import find
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.view import View
from tabletale.protocol.codecs import Frame
from tabletale.server.replay import timeline
from tabletale.server.replay.eyes import Eyes, eyes_of
from tabletale.server.replay.reel import Reel
from tabletale.server.replay.sieve import Sieve, sieve_for

_RECENT = 100
_LOOK_BACK = 2000
_STRIDE = 20_000
"""One step or search reads at most this many entries, so that a key never hangs the screen."""

_LANDMARK = re.compile(r"(fight|round|death)\s+([0-9]{1,9})", re.IGNORECASE)


def entry_named(reel: Reel, eyes: Eyes, typed: str, near: int | None = None) -> int:
    """`41`, `start`, `end`, `fight 2`, `death 1`, a bookmark, or `round 3` of the fight `near`."""
    typed = typed.strip()
    if re.fullmatch("-?[0-9]{1,18}", typed):
        return reel.scene(int(typed)).seq
    placed = {str(each["seq"]): each["name"] for each in timeline.bookmarks(reel, eyes)}
    if typed not in placed.values():
        if typed in ("start", "end"):
            return 1 if typed == "start" else reel.head.seq
        if found := _LANDMARK.fullmatch(typed):
            return _numbered(reel, eyes, found[1].lower(), int(found[2]), near or reel.head.seq)
    if not placed:
        raise Refusal("not_found", "Give an entry's number, `fight 2`, `round 3` or a bookmark.")
    return int(find(typed, placed, "bookmark"))


def _numbered(reel: Reel, eyes: Eyes, kind: str, number: int, near: int) -> int:
    if kind == "round":
        found = _round(reel, eyes, number, near)
    else:
        standing = (m["seq"] for m in timeline.marks(reel, eyes, only=kind) if "void" not in m)
        found = next(islice(standing, number - 1, None), None) if number else None
    if found is None:
        raise Refusal(
            "not_found", f"There is no {kind} {number}{' in this fight' * (kind == 'round')}."
        )
    return int(found)


def _round(reel: Reel, eyes: Eyes, number: int, near: int) -> int | None:
    began = next(timeline.marks(reel, eyes, 1, near, only="fight", backward=True), {"seq": 1})
    for mark in timeline.marks(reel, eyes, began["seq"]):
        if "void" not in mark:
            if mark.get("round") == number:
                return int(mark["seq"])
            if mark["kind"] == "fight_end":
                break
    return None


class Cursor:
    """A move that cannot be made raises a `Refusal`."""

    def __init__(self, reel: Reel, eyes: Eyes, character: str = "", kind: str = "") -> None:
        self.reel = reel
        self.eyes = eyes
        self.character = character
        self.kind = kind
        self.recent: deque[Frame] = deque(maxlen=_RECENT)
        """The told entries that lead up to here and pass the filters."""
        self._viewer = engine.viewer(reel.head.ruleset)
        self._keeps = self._sieve()
        self.go(1)

    @property
    def seq(self) -> int:
        return self.scene.seq

    @property
    def view(self) -> View:
        return self._viewer.see(self.scene.after, self.eyes.at(self.scene.after))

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
