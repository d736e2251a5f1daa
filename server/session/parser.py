"""From a connection's bytes to a request, within its seat's limits on size and rate."""

from collections import defaultdict
from functools import partial

from tabletale.domain.kernel.audience import SPECTATOR, Seat
from tabletale.domain.kernel.command import Request
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.place import place_names
from tabletale.domain.model.seats import seat_of
from tabletale.protocol.frames import BadFrame, CommandFrame, QueryFrame
from tabletale.protocol.lines import parse_line
from tabletale.protocol.requests import read_command, read_query
from tabletale.server.ops.limits import Limits, RateLimiter
from tabletale.server.ops.runtime import Runtime
from tabletale.server.requests.base import extra_requests
from tabletale.server.session.connection import SessionConnection, read_request_frame
from tabletale.server.session.journal import Journal


class Parser:
    def __init__(self, journal: Journal, runtime: Runtime, limits: Limits) -> None:
        self._journal = journal
        self._now = runtime.now
        self._frame_bytes = limits.frame_bytes
        self._rate_limiters: dict[str, RateLimiter] = defaultdict(limits.rate_limiter)
        self._rate_limiters[SPECTATOR.id] = limits.rate_limiter(limits.flood)

    def seat(self, connection: SessionConnection) -> Seat:
        # A removed seat's connections are rejected in the same step that removes it.
        seat = seat_of(self._journal.head.state, connection.seat)
        assert seat
        return seat

    def frame(self, connection: SessionConnection, data: bytes | str) -> CommandFrame | QueryFrame:
        most = self._frame_bytes
        if len(data) > most and not self.seat(connection).is_gm:
            raise BadFrame(f"A frame may have {most:,} bytes, and that has {len(data):,}.")
        return read_request_frame(data, connection.codec)

    def refuse_unseated(self, connection: SessionConnection, data: bytes | str) -> None:
        """Answers a frame from someone who is still waiting for a seat."""
        try:
            id = read_request_frame(data, connection.codec).id
        except BadFrame as refusal:
            connection.refuse(refusal.id, refusal)
        else:
            connection.refuse(id, Refusal("not_seated", "Wait until the GM has let you in."))

    def request(self, connection: SessionConnection, frame: CommandFrame | QueryFrame) -> Request:
        """Counts the frame against the rate limit, and reads the request in it."""
        now, book = self._now(), self._journal.book
        if connection.seat == SPECTATOR.id:
            connection.rate_limiter.require(now)
        self._rate_limiters[connection.seat].require(now)
        if frame.line is not None:
            places = partial(place_names, self._journal.head.state, self.seat(connection))
            return parse_line(frame.line, book, extra_requests(), places)
        if isinstance(frame, CommandFrame):
            return read_command(frame.command, book, extra_requests())
        return read_query(frame.query, book, extra_requests())
