"""A websocket as a `Listener`, and how its frames reach a session."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode, Opcode
from websockets.protocol import State

from tabletale.data.store.records import INVITE
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.codecs import CODECS, JSON
from tabletale.protocol.frames import BadFrame, Hello, read_frame, refused_frame
from tabletale.server.door import CLOSE_SECONDS, Connection, Door
from tabletale.server.faults import bad_token, refusal_for
from tabletale.server.gate import Gate
from tabletale.server.inbox import unheeded
from tabletale.server.live import LiveSession
from tabletale.server.runtime import now
from tabletale.server.sessions import Sessions

_FLOOD_SECONDS = 0.05

log = logging.getLogger(__name__)


class Socket:
    """Writes without waiting: a session must never wait for one client."""

    def __init__(self, connection: Connection) -> None:
        self.address = connection.address
        self.codec = CODECS.get(connection.subprotocol or "", JSON)
        self._inbox = connection.inbox
        self._outbox = connection.outbox
        self._outbox.opcode = Opcode.BINARY if self.codec.binary else Opcode.TEXT
        self._connection = connection
        self._protocol = connection.protocol
        self._transport = connection.transport
        self._limits = connection.door.limits
        self._tally = connection.door.tally
        self._frames = connection.frames if self._limits.rate else None
        self._unanswered = 0
        self._is_resting = False
        self._draining: asyncio.Task[None] | None = None
        # asyncio sets this only on sockets that it made itself.
        if raw := self._transport.get_extra_info("socket"):
            with suppress(OSError):
                raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

    @property
    def is_open(self) -> bool:
        return self._protocol.state is State.OPEN and not self._transport.is_closing()

    def send(self, *frames: bytes) -> None:
        self._outbox.post(frames)

    def answered(self) -> None:
        self._unanswered -= 1
        if self._inbox.messages:
            self._inbox.on_news()

    def forget_handshake(self) -> None:
        """Its headers would take 3 KiB or more for as long as the socket lasts."""
        for message in (self._connection.request, self._connection.response):
            if message:
                message.headers.clear()

    def take_uploads(self, allowed: bool) -> None:
        limits = self._limits
        self._protocol.max_message_size = limits.upload_bytes if allowed else limits.oversize_bytes

    @property
    def is_full(self) -> bool:
        return self._connection.paused

    async def drained(self) -> None:
        with suppress(OSError):
            await self._connection.drain()

    def when_drained(self, then: Callable[[], None]) -> None:
        async def drain() -> None:
            await self.drained()
            if self.is_open:
                then()

        self._draining = asyncio.create_task(drain())

    def close(self, *, come_back: bool) -> None:
        self.close_with(CloseCode.SERVICE_RESTART if come_back else CloseCode.POLICY_VIOLATION)

    def close_with(self, code: int) -> None:
        if self.is_open:
            self._protocol.send_close(code)
            self._connection.send_data()
            asyncio.get_running_loop().call_later(CLOSE_SECONDS, self._connection.cut_off)

    def turn_away(self, why: Refusal) -> None:
        self._tally.refusals[why.code] += 1
        frame = refused_frame(None, why)
        self.send(self.codec.encode(frame))
        self.close(come_back="retry" in frame)

    async def hello(self) -> Hello:
        """The first frame, or a `Refusal`."""
        seconds = self._limits.hello_seconds
        try:
            async with asyncio.timeout(seconds):
                data = await self.receive()
        except TimeoutError:
            raise Refusal("hello_needed", f"Send hello within {seconds:g} seconds.") from None
        if len(data) > self._limits.frame_bytes:
            raise BadFrame(f"A hello may have {self._limits.frame_bytes:,} bytes.")
        frame = read_frame(data, self.codec)
        if not isinstance(frame, Hello):
            raise Refusal("hello_needed", 'The first frame is {"type": "hello", "token": "…"}.')
        return frame

    async def receive(self) -> bytes:
        """The next frame, once the last has been answered, or `ConnectionClosed`."""
        while (data := self._next(1)) is None:
            if self._connection.connection_lost_waiter.done():
                raise self._protocol.close_exc
            news = asyncio.Event()
            self._inbox.on_news = news.set
            await news.wait()
        return data

    async def pass_on(self, take: Callable[[bytes], None]) -> None:
        """Hands each frame to `take` until the socket closes, with no task to wake for it."""
        unanswered = self._limits.unanswered

        def deliver() -> None:
            while self._inbox.messages and (data := self._next(unanswered)) is not None:
                take(data)

        self._inbox.on_news = partial(self._connection.door.soon, deliver)
        try:
            deliver()
            await self._connection.wait_closed()
            deliver()
        finally:
            self._inbox.on_news = unheeded

    def _next(self, unanswered: int) -> bytes | None:
        """A frame, if one is there, and fewer than so many wait for an answer."""
        if not self._inbox.messages or self._unanswered >= unanswered or self._is_resting:
            return None
        # Refusals and retries are outside the seat's rate, but answering them is not free.
        if self._frames and not self._frames.spend(now()):
            self._is_resting = True
            self._connection.loop.call_later(_FLOOD_SECONDS, self._end_rest)
            return None
        self._unanswered += 1
        return self._inbox.take()

    def _end_rest(self) -> None:
        self._is_resting = False
        self._inbox.on_news()


async def play(link: Socket, id: str, sessions: Sessions, door: Door) -> None:
    """Serves one socket of the session `id` until it closes."""
    try:
        hello = await link.hello()
        session = await session_for(hello, id, link.address, sessions, door.gate)
    except ConnectionClosed:
        return
    except Exception as error:
        link.turn_away(refusal_for(error, "loading a session", session=id))
        return
    await sit(link, hello, session)


async def sit(link: Socket, hello: Hello, session: LiveSession) -> None:
    link.forget_handshake()
    guest = session.greet(link, hello)
    fields = {"session": session.id, "address": link.address}
    log.info("Socket opened", extra=fields)
    try:
        # Until the hello itself is answered, there is no seat for a frame to come from.
        session.receive(guest, await link.receive())
        await link.pass_on(partial(session.receive, guest))
    except ConnectionClosed:
        pass
    finally:
        session.part(guest)
        log.info("Socket closed", extra={**fields, "seat": guest.seat})


async def session_for(
    hello: Hello, id: str, address: str, sessions: Sessions, gate: Gate
) -> LiveSession:
    if id not in sessions:
        gate.look_up(address)
    try:
        session = await sessions.get(id)
    except Refusal as refusal:
        if refusal.code == "unknown_session":
            raise gate.guessed(address, refusal) from None
        raise
    holder = session.tokens.holder(hello.token)
    if holder is None:
        raise gate.guessed(address, bad_token())
    if holder == INVITE and hello.name and not session.tokens.joined_with(hello.join):
        gate.join(address)
    return session
