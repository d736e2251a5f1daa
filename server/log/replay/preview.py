"""What an undo, redo or rewind would do, worked out without doing it."""

from collections.abc import Iterator
from itertools import islice

from tabletale.domain.kernel.past import CHANGED_AT
from tabletale.server.log.replay.reel import Reel, Scene

MAX_LISTED = 50


def crossed(reel: Reel, to: int) -> tuple[list[Scene], list[Scene], bool]:
    """The latest actions that a jump to that entry would void, those that it would restore, and
    whether there are more."""
    found = list(islice(_apart(reel, to), MAX_LISTED + 1))
    listed = found[:MAX_LISTED][::-1]
    voids = [scene for scene, stands in listed if stands]
    restores = [scene for scene, stands in listed if not stands]
    return voids, restores, len(found) > MAX_LISTED


def _apart(reel: Reel, to: int) -> Iterator[tuple[Scene, bool]]:
    """Follows both games back, action by action, to the last one that they share."""
    ours, theirs = CHANGED_AT.of(reel.head), CHANGED_AT.of(reel.state_at(to))
    while ours != theirs:
        scene = reel.scene(max(ours, theirs))
        yield scene, ours > theirs
        if ours > theirs:
            ours = CHANGED_AT.of(scene.before)
        else:
            theirs = CHANGED_AT.of(scene.before)
