"""An entry as people name it: by number, by bookmark, or by what happened in it."""

import re
from itertools import islice

from tabletale.domain.kernel.names import find
from tabletale.domain.undo.moments import LANDMARK, no_landmark, no_moment
from tabletale.server.replay import timeline
from tabletale.server.replay.eyes import Eyes
from tabletale.server.replay.reel import Reel


def entry_named(reel: Reel, eyes: Eyes, typed: str, near: int | None = None) -> int:
    """`41`, `start`, `end`, `fight 2`, `death 1`, a bookmark, or `round 3` of the fight `near`."""
    typed = typed.strip()
    if re.fullmatch("-?[0-9]{1,18}", typed):
        return reel.scene(int(typed)).seq
    placed = {str(each["seq"]): each["name"] for each in timeline.bookmarks(reel, eyes)}
    if typed not in placed.values():
        if typed in ("start", "end"):
            return 1 if typed == "start" else reel.head.seq
        if found := LANDMARK.fullmatch(typed):
            return _numbered(reel, eyes, found[1].lower(), int(found[2]), near or reel.head.seq)
    if not placed:
        raise no_moment()
    return int(find(typed, placed, "bookmark"))


def _numbered(reel: Reel, eyes: Eyes, kind: str, number: int, near: int) -> int:
    if kind == "round":
        found = _round(reel, eyes, number, near)
    else:
        standing = (m["seq"] for m in timeline.marks(reel, eyes, only=kind) if "void" not in m)
        found = next(islice(standing, number - 1, None), None) if number else None
    if found is None:
        raise no_landmark(kind, number)
    return int(found)


def _round(reel: Reel, eyes: Eyes, number: int, near: int) -> int | None:
    fights = timeline.marks(reel, eyes, 1, near, only="fight", backward=True)
    began = next((fight for fight in fights if "void" not in fight), {"seq": 1})
    for mark in timeline.marks(reel, eyes, began["seq"]):
        if "void" not in mark:
            if mark.get("round") == number:
                return int(mark["seq"])
            if mark["kind"] == "fight_end":
                break
    return None
