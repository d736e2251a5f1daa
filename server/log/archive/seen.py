"""What one seat saw of a log, with the role that it had at each entry."""

from collections.abc import Iterator

from tabletale.domain.features.table.takedowns import TAKEN_DOWN
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.model.seats import seat_of
from tabletale.protocol.codecs import Frame
from tabletale.server.log.archive.log import Log
from tabletale.server.log.replay.eyes import Eyes, eyes_of
from tabletale.server.log.replay.reel import Reel, Scene


def seat_named(log: Log, typed: str, asker: Seat | None = None) -> Seat:
    """Only a GM may name a seat that is not their own."""
    return eyes_of(_reel(log), typed, asker).seat


def scenes_for(log: Log, seat: Seat, first: int = 1) -> Iterator[Scene]:
    """The scenes from `first` on, or up to the seat's removal."""
    # A seat's id is `s` and the entry at which it joined.
    joined = int(seat.id[1:]) if seat.id[1:].isdecimal() else 0
    for scene in _reel(log).scenes(first):
        if scene.seq > joined and seat_of(scene.before, seat.id) is None:
            return
        yield scene


def eyes_for(log: Log, seat: Seat, asker: Seat | None = None) -> Eyes:
    """That seat's eyes as the `asker` may use them, who is the seat itself unless given."""
    # From the very end: an export that began earlier stops at an earlier head.
    down = TAKEN_DOWN.of(log.history.state_at())
    if asker and asker.id != seat.id:
        return Eyes(seat, True, down, asker)
    return Eyes(seat, not seat.is_gm, down)


def seen_by(log: Log, seat: Seat, first: int = 1, asker: Seat | None = None) -> Iterator[Frame]:
    """A frame for each entry from `first` on, with no events if the seat was told none."""
    eyes, reached = eyes_for(log, seat, asker), first - 1
    for scene in scenes_for(log, seat, first):
        reached = scene.seq
        yield eyes.told(scene)
    for entry in log.history.entries(reached + 1, log.head):
        yield {"seq": entry.seq, "time": entry.time, "events": []}


def _reel(log: Log) -> Reel:
    return Reel(log.history, log.history.state_at(log.head))
