"""What is on its way to a connection. Nothing here waits: a session never waits for one client."""

import asyncio
from collections.abc import Callable, Iterable

from websockets.frames import Opcode

from tabletale.server.framing import header


class Outbox:
    __slots__ = ("_most", "_soon", "_too_slow", "_transport", "_unsent", "is_open")

    def __init__(
        self,
        transport: asyncio.Transport,
        soon: Callable[[Callable[[], None]], None],
        most: int,
        too_slow: Callable[[], None],
    ) -> None:
        """`too_slow` is called in place of a write, if the client has left `most` bytes unread."""
        self.is_open = False
        self._transport = transport
        self._soon = soon
        self._most = most
        self._too_slow = too_slow
        self._unsent: list[bytes] | None = None

    @property
    def is_behind(self) -> bool:
        return self._transport.get_write_buffer_size() > self._most

    def post(self, opcode: Opcode, messages: Iterable[bytes]) -> None:
        """Sends each as one frame, in one write with all else that this turn of the loop posts."""
        if self.is_open:
            unsent = self._unsent
            if unsent is None:
                unsent = self._unsent = []
                self._soon(self.flush)
            for message in messages:
                unsent.append(header(opcode, len(message)) + message)

    def flush(self) -> None:
        unsent, self._unsent = self._unsent, None
        if not unsent or self._transport.is_closing():
            return
        if self.is_behind:
            self._too_slow()
        else:
            self._transport.write(b"".join(unsent))
