"""Runs the host's operations for the command line: through the store's server, or else directly.

PostgreSQL takes any number of writers, so there it is always directly.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Subprotocol

from tabletale.data.store.failures import StoreLocked
from tabletale.data.store.host_file import Host, cluster_base, find_host
from tabletale.data.store.interface import Store
from tabletale.data.store.location import Location, open_store, shared_address
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.codecs import MSGPACK, Frame
from tabletale.protocol.frames import CommandFrame, Hello
from tabletale.protocol.links import Bases, HostLink, base_url
from tabletale.server.host.context import JobContext
from tabletale.server.host.operation import Hosting, Operation, read_operation
from tabletale.server.log.archive.log import Progress, unwatched
from tabletale.server.ops.limits import DEFAULT_HOST, DEFAULT_PORT, Limits
from tabletale.server.ops.loop_runtime import LoopRuntime

Ask = Callable[[Operation], Awaitable[dict[str, Any]]]

DEFAULT_BASE = base_url(DEFAULT_HOST, DEFAULT_PORT)
"""Links that are made while no server runs point to where `serve` will listen by default."""

_LOCK_WAIT_SECONDS = 10
_POLL_SECONDS = 0.05


@asynccontextmanager
async def host_client(
    location: Location, progress: Progress = unwatched, *, restoring: bool = False
) -> AsyncIterator[Ask]:
    """Gives a function that runs an operation and returns its result, or raises its `Refusal`."""
    writer = await _find_writer(location, restoring)
    if isinstance(writer, Host):
        way = _through(writer, progress)
    else:
        way = _directly(writer, location, progress)
    async with way as ask:
        yield ask


async def ask_host(location: Location, operation: Operation) -> dict[str, Any]:
    async with host_client(location) as ask:
        return await ask(operation)


async def _find_writer(location: Location, restoring: bool) -> Host | Store:
    """Waits while the store is locked by another command, or by a server that is starting."""
    if shared_address(location):
        return open_store(location, restoring=restoring)
    loop = asyncio.get_running_loop()
    deadline = loop.time() + _LOCK_WAIT_SECONDS
    while True:
        try:
            return find_host(location) or open_store(location)
        except StoreLocked:
            if loop.time() > deadline:
                raise
        await asyncio.sleep(_POLL_SECONDS)


@asynccontextmanager
async def _directly(store: Store, location: Location, progress: Progress) -> AsyncIterator[Ask]:
    with closing(store):
        base = cluster_base(location) or DEFAULT_BASE
        runtime = LoopRuntime(store)
        hosting = Hosting(store, runtime, Bases.at(base))
        context = JobContext()
        context.report = progress
        try:
            # Read back as if it had been sent, so that it is validated the same way.
            yield lambda operation: read_operation(_plain(operation)).run_in(context, hosting)
        finally:
            context.close()
            await runtime.close()


@asynccontextmanager
async def _through(host: Host, progress: Progress) -> AsyncIterator[Ask]:
    async with AsyncExitStack() as stack:
        dialling = connect(
            HostLink(host.address, host.token).socket_url,
            subprotocols=[Subprotocol(MSGPACK.subprotocol)],
            compression=None,
            proxy=None,
            max_size=None,
        )
        try:
            connection = await stack.enter_async_context(dialling)
        except (OSError, WebSocketException) as error:
            message = f"The server of this database, at {host.address}, does not answer."
            raise Refusal("unavailable", message) from error
        await _exchange(connection, Hello(host.token), progress)
        yield partial(_ask_over, connection, progress)


async def _ask_over(
    connection: ClientConnection, progress: Progress, operation: Operation
) -> dict[str, Any]:
    reply = await _exchange(connection, CommandFrame("host", _plain(operation)), progress)
    result: dict[str, Any] = reply["result"]
    return result


async def _exchange(
    connection: ClientConnection, frame: Hello | CommandFrame, progress: Progress
) -> Frame:
    data, most = MSGPACK.encode(frame), Limits().upload_bytes
    if len(data) > most:
        raise Refusal("bad_frame", f"A server takes {most:,} bytes at once, not {len(data):,}.")
    try:
        await connection.send(data)
        while (reply := MSGPACK.decode(await connection.recv()))["type"] == "progress":
            progress(reply["done"], reply["total"])
    except WebSocketException as error:
        message = "The server stopped before it answered; `tabletale sessions` shows what it kept."
        raise Refusal("unavailable", message) from error
    if reply["type"] == "refused":
        raise Refusal(reply["code"], reply["message"])
    return reply


def _plain(operation: Operation) -> dict[str, Any]:
    try:
        return MSGPACK.decode(msgspec.msgpack.encode(operation))
    except UnicodeError as error:
        raise Refusal("bad_text", "One of the values is not valid Unicode text.") from error
