"""The load generator's websocket. It does so little that the server is what sets the pace."""

import asyncio
from collections.abc import Callable
from typing import cast
from urllib.parse import urlsplit

TEXT, BINARY, PING, PONG = 1, 2, 9, 10

_UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    "Sec-WebSocket-Protocol: tabletale.v1.msgpack\r\n\r\n"
)


class Wire(asyncio.Protocol):
    """Counts every message, and hands on only the one that is expected."""

    def __init__(self) -> None:
        self.heard = 0
        self._unread = b""
        self._is_open = False
        self._wanted: Callable[[bytes], object] = bool
        self._answer: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()

    @classmethod
    async def open(cls, url: str) -> "Wire":
        parts = urlsplit(url)
        if parts.hostname != "127.0.0.1" or not parts.port:
            raise ValueError(f"Load goes to 127.0.0.1 only, not to {parts.netloc}.")
        loop = asyncio.get_running_loop()
        transport, wire = await loop.create_connection(cls, parts.hostname, parts.port)
        path = url.partition(parts.netloc)[2]
        transport.write(_UPGRADE.format(path=path, host=parts.netloc).encode())
        await wire._answer
        return wire

    def ask(
        self, message: bytes, is_answer: Callable[[bytes], object], opcode: int = BINARY
    ) -> "asyncio.Future[bytes]":
        answer = self.expect(is_answer)
        self.send(message, opcode)
        return answer

    def expect(self, is_answer: Callable[[bytes], object]) -> "asyncio.Future[bytes]":
        if self._transport.is_closing():
            raise ConnectionError("The server closed a socket.")
        self._wanted, self._answer = is_answer, asyncio.get_running_loop().create_future()
        return self._answer

    def send(self, message: bytes, opcode: int) -> None:
        size = len(message)
        length = bytes([128 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        # A mask of zeros costs the server as much as any other.
        self._transport.write(bytes([128 | opcode]) + length + bytes(4) + message)

    def hear(self, message: bytes) -> None:
        self.heard += 1
        if not self._answer.done() and self._wanted(message):
            self._answer.set_result(message)

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._answer.done():
            self._answer.set_exception(ConnectionError("The server closed a socket."))

    def data_received(self, data: bytes) -> None:
        data, at = self._unread + data, 0
        if not self._is_open and (end := data.find(b"\r\n\r\n")) > 0:
            if not data.startswith(b"HTTP/1.1 101"):
                raise ConnectionError(data[:end].decode())
            self._is_open, at = True, end + 4
            self._answer.set_result(b"")
        while self._is_open and at + 2 <= len(data):
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            opcode, message, at = data[at] & 15, data[start : start + size], start + size
            if opcode == PING:
                self.send(message, PONG)
            elif opcode in (TEXT, BINARY):
                self.hear(message)
        self._unread = data[at:]
