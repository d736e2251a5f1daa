"""A connection that reconnects, repeats its hello, and resends unanswered requests."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from tabletale.client.errors import Disconnected, Refused
from tabletale.client.transport import (
    DROPPED,
    Socket,
    decode,
    delays,
    dial,
    encode,
    not_tabletale,
    unreachable,
)
from tabletale.protocol.codecs import Codec, Frame
from tabletale.protocol.links import Link

Status = Literal["connecting", "waiting", "connected", "reconnecting", "closed"]

_GREETING_SECONDS = 30
_GREETING_BYTES = 1024
"""A welcome gets more time for as long as this much of it arrives in each such period."""
_STEADY_SECONDS = 1


@dataclass(frozen=True)
class _Request:
    data: bytes
    reply: asyncio.Future[Frame | None]


class _TryLater(Exception):
    """The server refused this socket, but a new one may be accepted."""


class Channel:
    """`hello` builds each socket's first frame. `hear` receives every frame, in order."""

    def __init__(
        self,
        link: Link,
        codec: Codec,
        hello: Callable[[], Frame],
        hear: Callable[[Frame], None],
        on_status: Callable[[], None],
    ) -> None:
        self.status: Status = "connecting"
        self.error: Disconnected | None = None
        self._link, self._codec = link, codec
        self._hello, self._hear, self._on_status = hello, hear, on_status
        self._socket: Socket | None = None
        self._open: dict[str, _Request] = {}
        self._task: asyncio.Task[None] | None = None

    def start(self, patience: float | None) -> None:
        """Connect, and go on reconnecting until an outage has lasted `patience` seconds."""
        self._task = asyncio.create_task(self._run(patience))

    async def close(self) -> None:
        self._stop(Disconnected("closed", "This client is closed."))
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def request(self, frame: Frame) -> Frame:
        """The `ack` or `result` for this frame, however many sockets and tries that takes."""
        id = secrets.token_urlsafe(12)
        data = encode(frame | {"id": id}, self._codec)
        waits = delays()
        while True:
            reply = await self._exchange(id, data)
            if reply["type"] != "refused":
                return reply
            if not reply.get("retry"):
                raise Refused(reply["code"], reply["message"])
            await asyncio.sleep(next(waits))

    def check(self) -> None:
        """Raises `Disconnected` once the channel has stopped for good."""
        if error := self.error:
            raise Disconnected(error.code, error.message, error.seats) from error.__cause__

    async def _exchange(self, id: str, data: bytes) -> Frame:
        self.check()
        request = self._open[id] = _Request(data, asyncio.get_running_loop().create_future())
        try:
            if self._socket:
                with suppress(*DROPPED):  # The next socket will carry it.
                    await self._write(self._socket, data)
            reply = await request.reply
        finally:
            del self._open[id]
        if reply is None:
            self.check()
        assert reply is not None
        return reply

    async def _run(self, patience: float | None) -> None:
        try:
            await self._stay_connected(patience)
        except Disconnected as error:
            self._stop(error)
        except Refused as error:
            self._stop(Disconnected(error.code, error.message))
        except Exception as error:
            failure = Disconnected("fault", f"The client stopped on a fault: {error!r}.")
            failure.__cause__ = error
            self._stop(failure)

    async def _stay_connected(self, patience: float | None) -> None:
        clock = asyncio.get_running_loop().time
        waits, down_since = delays(), clock()
        while True:
            began, reached = clock(), False
            try:
                async with dial(self._link.socket_url, self._codec) as socket:
                    reached = True
                    await self._greet(socket)
                    await self._listen(socket)
            except (*DROPPED, _TryLater) as error:
                if self.status in ("waiting", "connected"):
                    down_since = clock()
                    if down_since - began > _STEADY_SECONDS:
                        waits = delays()
                    self._set("reconnecting")
                elif self.status == "connecting":
                    if not reached or clock() - down_since > _GREETING_SECONDS:
                        raise unreachable(self._link.base, error) from error
                elif patience is not None and clock() - down_since > patience:
                    message = f"The server has been out of reach for {patience:g} seconds."
                    raise Disconnected("unreachable", message) from error
            await asyncio.sleep(next(waits))

    async def _greet(self, socket: Socket) -> None:
        await self._write(socket, encode(self._hello(), self._codec))
        while True:
            before = socket.received
            try:
                async with asyncio.timeout(_GREETING_SECONDS):
                    frame = decode(await socket.recv(), self._codec)
                break
            except TimeoutError:
                if socket.received - before < _GREETING_BYTES:
                    raise
        while frame.get("type") == "waiting":
            self._hear(frame)
            self._set("waiting")
            frame = decode(await socket.recv(), self._codec)
        if frame.get("type") == "refused":
            seats = [seat["name"] for seat in frame.get("seats", ())]
            refusal = Disconnected(frame["code"], frame["message"], seats)
            raise _TryLater if frame.get("retry") else refusal
        if frame.get("type") != "welcome":
            raise not_tabletale()
        self._hear(frame)

    async def _listen(self, socket: Socket) -> None:
        """Ends only by raising."""
        token = self._hello()["token"]
        self._socket = socket
        socket.unanswered = lambda: sum(len(request.data) for request in self._open.values())
        self._set("connected")
        try:
            for request in list(self._open.values()):
                await self._write(socket, request.data)
            while True:
                self._route(decode(await socket.recv(), self._codec), token)
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == CloseCode.MESSAGE_TOO_BIG:
                self._refuse_largest("That is too large for the server. Send it in smaller parts.")
            raise
        finally:
            self._socket = None

    def _route(self, frame: Frame, token: str) -> None:
        self._hear(frame)
        if frame.get("type") not in ("ack", "result", "refused"):
            return
        if frame.get("id"):
            self._settle(frame["id"], frame)
        elif frame["code"] == "bad_frame":
            self._refuse_largest(frame["message"])
        elif frame.get("retry") or token != self._hello()["token"]:
            raise _TryLater
        else:
            raise Disconnected(frame["code"], frame["message"])

    def _refuse_largest(self, message: str) -> None:
        """The server does not read the id of a frame that is too large. It must not be resent."""
        if self._open:
            id = max(self._open, key=lambda id: len(self._open[id].data))
            self._settle(id, {"type": "refused", "code": "bad_frame", "message": message})

    async def _write(self, socket: Socket, data: bytes) -> None:
        await socket.send(data, text=not self._codec.binary)

    def _settle(self, id: str, reply: Frame | None) -> None:
        if (request := self._open.get(id)) and not request.reply.done():
            request.reply.set_result(reply)

    def _stop(self, error: Disconnected) -> None:
        self.error = self.error or error
        self._socket = None
        for id in self._open:
            self._settle(id, None)
        self._set("closed")

    def _set(self, status: Status) -> None:
        self.status = status
        self._on_status()
