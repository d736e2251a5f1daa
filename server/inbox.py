"""From a connection's bytes to its messages, read no faster than they are taken or than is fair."""

import asyncio
from collections.abc import Callable

from websockets.frames import Frame

from tabletale.server.framing import extent, lone_message

SLICE_BYTES = 1024
"""One read can bring 40,000 tiny frames. So much of it is parsed in each turn of the loop."""
_MOST_WAITING = 4
_END_OF_REQUEST = b"\r\n\r\n"


def unheeded() -> None:
    pass


class Inbox:
    """Nearly every read is one short message, which is taken as it is. Any other goes to `parse`,
    the library's parser, whose frames come back through `add`."""

    __slots__ = (
        "_fragments",
        "_is_paused",
        "_next_slice",
        "_owed",
        "_parse",
        "_rest",
        "_transport",
        "_unread",
        "is_open",
        "messages",
        "on_news",
    )

    def __init__(self, transport: asyncio.Transport, parse: Callable[[bytes], None]) -> None:
        self.is_open = False
        """Before the handshake ends and once closing begins, only the parser reads."""
        self.messages: list[bytes] = []
        self.on_news: Callable[[], object] = unheeded
        """Called when a message has come, or the connection is lost."""
        self._transport = transport
        self._parse = parse
        self._is_paused = False
        self._unread = bytearray()
        self._next_slice: asyncio.Handle | None = None
        self._rest = 0.0
        self._fragments: bytearray | None = None
        self._owed: int | None = None
        """The bytes that the parser lacks of its present frame, or None if that is unknown."""

    def feed(self, data: bytes) -> None:
        if self._is_paused or len(data) > SLICE_BYTES:
            self._unread += data
            self._pause()
            self._read_on()
        elif self._is_between_messages() and (message := lone_message(data)) is not None:
            self._put(message)
        else:
            self._hand_over(data)
            if self._is_paused:
                self._read_on()

    def add(self, frame: Frame) -> None:
        """Takes a frame of data. The parser has checked its order, and its message's size."""
        if frame.fin and self._fragments is None:
            self._put(bytes(frame.data))
            return
        self._fragments = self._fragments or bytearray()
        self._fragments += frame.data
        if frame.fin:
            message, self._fragments = bytes(self._fragments), None
            self._put(message)

    def rest(self, seconds: float) -> None:
        """Reads nothing for so long, once the parser has finished with what it has."""
        self._rest = seconds
        self._pause()

    def take(self) -> bytes:
        message = self.messages.pop(0)
        if self._is_paused:
            self._read_on()
        return message

    def _is_between_messages(self) -> bool:
        return self.is_open and self._owed == 0 and self._fragments is None

    def _put(self, message: bytes) -> None:
        self.messages.append(message)
        if len(self.messages) > _MOST_WAITING:
            self._pause()
        self.on_news()

    def _hand_over(self, data: bytes) -> None:
        if self.is_open:
            self._owed = _owed_after(data, self._owed)
        else:
            self._owed = 0 if data.endswith(_END_OF_REQUEST) else None
        self._parse(data)

    def _pause(self) -> None:
        self._is_paused = True
        if not self._transport.is_closing():
            self._transport.pause_reading()

    def _read_on(self) -> None:
        if self._next_slice or len(self.messages) > _MOST_WAITING or self._transport.is_closing():
            return
        if self._unread or self._rest:
            rest, self._rest = self._rest, 0
            self._next_slice = asyncio.get_running_loop().call_later(rest, self._parse_a_slice)
        else:
            self._is_paused = False
            self._transport.resume_reading()

    def _parse_a_slice(self) -> None:
        self._next_slice = None
        if not self._transport.is_closing():
            data = bytes(self._unread[:SLICE_BYTES])
            del self._unread[:SLICE_BYTES]
            if data:
                self._hand_over(data)
            self._read_on()


def _owed_after(data: bytes, owed: int | None) -> int | None:
    """Once a read has ended inside a frame's length, the place is lost for good."""
    end = owed
    while end is not None and end < len(data):
        payload = extent(data, end)
        end = payload[1] if payload else None
    return None if end is None else end - len(data)
