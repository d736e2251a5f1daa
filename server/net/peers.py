"""Every accepted TCP socket, counted against the limits until it closes."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import lru_cache

from websockets.http11 import Request
from websockets.protocol import Protocol, Side

from tabletale.server.net.admission import Admission, address_of
from tabletale.server.ops.counters import Counters
from tabletale.server.ops.limits import Limits
from tabletale.server.ops.loop_runtime import now

CLOSE_SECONDS = 1
"""How long a client has to answer a close frame."""
MAX_REFUSED = 64
"""How many peers over a limit may be waiting for their refusal. Any more are just dropped."""

log = logging.getLogger(__name__)

# The library's info records are noise, such as port scans, and its debug records show tokens.
library_log = logging.getLogger("tabletale.server.websockets")
library_log.setLevel(logging.WARNING)


def _framer(binary: bool) -> Callable[[bytes], bytes]:
    """Wraps a message in a WebSocket frame. One that goes to a whole table is wrapped once."""
    protocol = Protocol(Side.SERVER, logger=library_log)
    send = protocol.send_binary if binary else protocol.send_text

    @lru_cache(maxsize=4)
    def framed(message: bytes) -> bytes:
        send(message)
        return b"".join(protocol.data_to_send())

    return framed


class Peers:
    """What all of a server's sockets share."""

    def __init__(self, limits: Limits, counters: Counters) -> None:
        self.limits = limits
        self.counters = counters
        self.admission = Admission(limits, now)
        self.framers = {binary: _framer(binary) for binary in (False, True)}
        self.open: set[Peer] = set()
        self.is_stopping = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._batch: list[Callable[[], None]] = []

    def soon(self, callback: Callable[[], None]) -> None:
        """Runs it after this turn of the loop, in one batch with the others. Doing all reads, then
        all commands, then all writes keeps the CPU's caches warm."""
        if not self._batch:
            asyncio.get_running_loop().call_soon(self._run_batch)
        self._batch.append(callback)

    def _run_batch(self) -> None:
        batch, self._batch = self._batch, []
        for callback in batch:
            try:
                callback()
            except Exception:
                log.exception("A connection could not be served")

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        """Runs it as a task, which `stop` cancels."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def stop(self) -> None:
        """Asks every peer to leave, and aborts those that are still there a moment later."""
        self.is_stopping = True
        for peer in list(self.open):
            peer.on_stop()
        if waiting := [*self._tasks, *(peer.closed for peer in self.open)]:
            await asyncio.wait(waiting, timeout=CLOSE_SECONDS / 2)
            for peer in list(self.open):
                peer.abort()
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(waiting)


class Peer:
    """One TCP socket. A `Handshake` has it first, and then a `Connection` if it is upgraded."""

    __slots__ = ("_timer", "address", "closed", "ip", "on_stop", "peers", "refusal", "transport")

    def __init__(self, peers: Peers, transport: asyncio.Transport) -> None:
        loop = asyncio.get_running_loop()
        self.peers = peers
        self.transport = transport
        # There is no peer name if the client has gone already.
        self.ip: str = (transport.get_extra_info("peername") or ["0.0.0.0"])[0]
        self.address = address_of(self.ip)
        """The key for the limits on an address."""
        self.refusal = peers.admission.connect(self.address)
        """Set if it is over a limit on connections."""
        self.closed: asyncio.Future[None] = loop.create_future()
        self.on_stop: Callable[[], None] = self.abort
        peers.open.add(self)
        seconds = 2 * CLOSE_SECONDS if self.refusal else peers.limits.hello_seconds
        crowded = self.refusal and len(peers.open) - peers.admission.connections > MAX_REFUSED
        self._timer = loop.call_later(0 if crowded or peers.is_stopping else seconds, self.abort)

    def count_as_forwarded(self, request: Request) -> None:
        """Counts a trusted proxy's socket under the address of the client that it names."""
        admission = self.peers.admission
        if not self.refusal and (address := admission.forwarded_client(request)):
            admission.disconnect(self.address)
            self.address = address
            self.refusal = admission.connect(address)

    def set_timer(self, seconds: float, callback: Callable[[], None]) -> None:
        """Replaces its one timer, which at first is the deadline for the handshake."""
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, callback)

    def write(self, chunks: list[bytes]) -> None:
        """Writes the library's `data_to_send()`, where an empty chunk ends the stream."""
        transport = self.transport
        if not chunks or transport.is_closing():
            return
        transport.write(b"".join(chunks))
        if chunks[-1]:
            return
        if transport.can_write_eof():
            # Closing outright while the client still sends would reset it, and lose our answer.
            with suppress(OSError, RuntimeError):  # The write has found the client gone.
                transport.write_eof()
        else:
            transport.close()

    def abort(self) -> None:
        if not self.closed.done():
            self.transport.abort()

    def release(self) -> None:
        """Call it once the socket has closed."""
        self._timer.cancel()
        self.closed.set_result(None)
        self.peers.open.remove(self)
        if not self.refusal:
            self.peers.admission.disconnect(self.address)
