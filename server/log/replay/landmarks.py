"""An entry as people name it: by number, by bookmark, or by what happened in it."""

import re

from tabletale.domain.features.undo.moments import moment_named
from tabletale.server.log.replay.eyes import Eyes
from tabletale.server.log.replay.reel import Reel


def entry_named(reel: Reel, eyes: Eyes, typed: str, near: int | None = None) -> int:
    """`41`, `start`, `end`, `fight 2`, `death 1`, a bookmark, or `round 3` of the fight `near`."""
    if re.fullmatch("-?[0-9]{1,18}", typed.strip()):
        return reel.scene(int(typed)).seq
    return moment_named(reel.head, reel.history, eyes.at(reel.head), typed, near)
