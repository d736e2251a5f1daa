"""An entry as people name it: by number, by bookmark, or by what happened in it."""

import re

from tabletale.domain.features.undo.moments import moment_named
from tabletale.server.log.replay.playback import Playback
from tabletale.server.log.replay.viewpoint import Viewpoint


def entry_named(
    playback: Playback, viewpoint: Viewpoint, typed: str, near: int | None = None
) -> int:
    """`41`, `start`, `end`, `fight 2`, `death 1`, a bookmark, or `round 3` of the fight `near`."""
    if re.fullmatch("-?[0-9]{1,18}", typed.strip()):
        return playback.transition(int(typed)).seq
    return moment_named(playback.head, playback.history, viewpoint.at(playback.head), typed, near)
