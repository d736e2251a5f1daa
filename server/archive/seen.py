"""What one seat saw of a log, with the role that it had at each entry."""

from collections.abc import Iterator

from tabletale.domain.kernel.audience import SPECTATOR, Seat
from tabletale.domain.kernel.names import find
from tabletale.domain.kernel.record import replace
from tabletale.domain.table.seats import SEATS, Joined, seat_of
from tabletale.protocol.codecs import Frame
from tabletale.protocol.frames import entry_frame
from tabletale.protocol.story import story_for
from tabletale.server.archive.log import Log, Progress, unwatched


def seat_named(log: Log, typed: str) -> Seat:
    """A seat by its name or id. One that was removed is found if no present one has that name."""
    seats = {**SEATS.of(log.history.state_at(log.head)), SPECTATOR.id: SPECTATOR}
    if not any(typed.casefold() in (s.id, s.name.casefold()) for s in seats.values()):
        events = (event for entry in log.history.entries(1, log.head) for event in entry.events)
        ever = {event.seat.name: event.seat for event in events if isinstance(event, Joined)}
        seats = {seat.id: seat for seat in ever.values()} | seats
    return seats[find(typed, {id: seat.name for id, seat in seats.items()}, "seat")]


def seen_by(
    log: Log, seat: Seat, first: int = 1, progress: Progress = unwatched
) -> Iterator[Frame]:
    """A frame for each entry from `first` on. It has no events if the seat was told none.

    Of the time before it joined, a seat sees what `history` shows a newcomer: the public story.
    """
    before = log.history.state_at(first - 1)
    newcomer = replace(seat, role="player")
    # A seat's id holds the entry at which it joined.
    joined = int(seat.id[1:])
    for entry, after in log.history.fold(before, log.head):
        progress(entry.seq, log.head)
        then = seat_of(after, seat.id) or seat_of(before, seat.id)
        if then is None and entry.seq < joined:
            then = newcomer
        yield entry_frame(entry.seq, entry.time, story_for(then, entry.events) if then else [])
        before = after
