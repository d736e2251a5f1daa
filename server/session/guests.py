"""One socket at a session, and the backlog that it may have to hear before live play."""

from collections.abc import Callable
from functools import partial

from tabletale.domain.features.table.takedowns import TAKEN_DOWN
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.protocol.codecs import Frame
from tabletale.protocol.frames import entry_frame, refused_frame
from tabletale.protocol.story import story_for
from tabletale.server.log.history import History
from tabletale.server.ops.faults import refusal_for
from tabletale.server.ops.limits import KIB, Limits
from tabletale.server.ops.runtime import Runtime
from tabletale.server.session.ports import Listener

_PAGE = 100
_PAGE_BYTES = 256 * KIB
"""Well below what a socket may leave unread, or one page could get its reader cut off."""

Page = tuple[list[bytes], int]
"""Frames, and the entry that the next page starts with."""


class Guest:
    """Everything for a listener goes through its guest, which keeps it behind the backlog."""

    __slots__ = (
        "_cap",
        "_held",
        "_held_bytes",
        "_leave",
        "_runtime",
        "allowance",
        "codec",
        "dismissed",
        "gone",
        "listener",
        "seat",
        "session",
    )

    def __init__(
        self,
        session: str,
        listener: Listener,
        runtime: Runtime,
        limits: Limits,
        leave: Callable[["Guest"], None],
    ) -> None:
        self.session = session
        self.listener = listener
        self.codec = listener.codec
        self.seat = ""
        """Empty until the welcome."""
        self.allowance = limits.allowance()
        self.gone = False
        self.dismissed = False
        """Whether it was the session that ended it, in which case its waiting commands lapse."""
        self._runtime = runtime
        self._leave = leave
        self._cap = limits.unsent_bytes
        self._held: list[bytes] | None = None
        self._held_bytes = 0

    def send(self, *frames: bytes) -> None:
        if self.gone:
            return
        if self._held is None:
            self.listener.send(*frames)
        elif self._held_bytes <= self._cap:
            self._held += frames
            self._held_bytes += sum(map(len, frames))
        else:
            # The room may be in the middle of a broadcast, so it hears of this from the socket.
            self.gone, self._held = True, None
            self._runtime.counters.slow_readers += 1
            self.listener.close(come_back=True)

    def answer(self, frame: Frame, *after: bytes) -> None:
        """The one reply to a frame from this guest, in the same write as the entry `after`."""
        self.send(*after, self.codec.encode(frame))
        self.listener.answered()

    def refuse(self, id: str | None, error: Exception) -> None:
        refusal = refusal_for(error, "a request", session=self.session, seat=self.seat)
        self._runtime.counters.refusals[refusal.code] += 1
        self.answer(refused_frame(id, refusal))

    def dismiss(self, why: Refusal) -> None:
        """Says why, ahead of any backlog, and closes."""
        if not self.gone:
            self._runtime.counters.refusals[why.code] += 1
            frame = refused_frame(None, why)
            self.listener.send(self.codec.encode(frame))
            self.listener.close(come_back="retry" in frame)
        self.dismissed = True
        self._leave(self)

    def catch_up(self, history: History, seat: Seat, first: int, state: State) -> None:
        """Sends the entries from `first` to this state, each page once the one before has left."""
        last, down = state.seq, TAKEN_DOWN.of(state)

        def read(start: int) -> Page:
            frames, size = [], 0
            for entry in history.entries(start, min(last, start + _PAGE - 1)):
                if story := story_for(seat, entry.events, entry.seq, down):
                    frames.append(self.codec.encode(entry_frame(entry.seq, entry.time, story)))
                    size += len(frames[-1])
                    if size > _PAGE_BYTES:
                        return frames, entry.seq + 1
            return frames, start + _PAGE

        def fetch(start: int) -> None:
            if self.gone:
                return
            if start <= last:
                self._runtime.offload(partial(read, start), deliver)
            else:
                held, self._held = self._held or [], None
                self.listener.send(*held)

        def deliver(page: Page | Exception) -> None:
            if isinstance(page, Exception):
                self.dismiss(refusal_for(page, "a backlog", session=self.session))
            elif not self.gone:
                frames, next_start = page
                self.listener.send(*frames)
                self.listener.when_drained(partial(fetch, next_start))

        self._held = []
        fetch(first)
