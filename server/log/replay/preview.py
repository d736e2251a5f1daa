"""What an undo, redo or rewind would do, worked out without doing it."""

from collections.abc import Iterator
from itertools import islice

from tabletale.domain.kernel.past import CHANGED_AT
from tabletale.server.log.replay.playback import Playback, Transition

MAX_LISTED = 50


def crossed(playback: Playback, to: int) -> tuple[list[Transition], list[Transition], bool]:
    """The latest actions that a jump to that entry would void, those that it would restore, and
    whether there are more."""
    found = list(islice(_apart(playback, to), MAX_LISTED + 1))
    listed = found[:MAX_LISTED][::-1]
    voids = [transition for transition, stands in listed if stands]
    restores = [transition for transition, stands in listed if not stands]
    return voids, restores, len(found) > MAX_LISTED


def _apart(playback: Playback, to: int) -> Iterator[tuple[Transition, bool]]:
    """Follows both games back, action by action, to the last one that they share."""
    ours, theirs = CHANGED_AT.of(playback.head), CHANGED_AT.of(playback.state_at(to))
    while ours != theirs:
        transition = playback.transition(max(ours, theirs))
        yield transition, ours > theirs
        if ours > theirs:
            ours = CHANGED_AT.of(transition.before)
        else:
            theirs = CHANGED_AT.of(transition.before)
