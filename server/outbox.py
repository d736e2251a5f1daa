"""What is on its way to a connection. Nothing here waits: a session never waits for one client."""

import asyncio
from collections.abc import Callable

from websockets.frames import Opcode

from tabletale.server.framing import header


class Outbox:
    __slots__ = ("_most", "_soon", "_too_slow", "_transport", "_unsent", "is_open", "opcode")

    def __init__(
        self,
        transport: asyncio.Transport,
        soon: Callable[[Callable[[], None]], None],
        most: int,
        too_slow: Callable[[], None],
    ) -> None:
        """`too_slow` is called in place of a write, if the client has left `most` bytes unread."""
        self.is_open = False
        self.opcode = Opcode.TEXT
        self._transport = transport
        self._soon = soon
        self._most = most
        self._too_slow = too_slow
        self._unsent: tuple[bytes, ...] = ()

    @property
    def is_behind(self) -> bool:
        return self._transport.get_write_buffer_size() > self._most

    def post(self, messages: tuple[bytes, ...]) -> None:
        """Sends each as one frame, in one write with all else that this turn of the loop posts."""
        if not self._unsent:
            self._soon(self.flush)
        self._unsent += messages

    def flush(self) -> None:
        unsent, self._unsent, transport = self._unsent, (), self._transport
        if not unsent or not self.is_open or transport.is_closing():
            return
        if self.is_behind:
            self._too_slow()
        elif len(unsent) == 1:
            transport.write(header(self.opcode, len(unsent[0])) + unsent[0])
        else:
            transport.write(b"".join([header(self.opcode, len(each)) + each for each in unsent]))
