"""`tabletale serve` as a real process."""

import asyncio
import json
import os
import socket
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, suppress

from tabletale.protocol.links import parse_link
from tests.serving import Wire


@asynccontextmanager
async def served(db, **settings):
    """The process and what it printed when it was ready. Leaving kills it, if it still runs."""
    settings = {"db": db, "port": 0, "rate_limit": 0, **settings}
    env = os.environ | {f"TABLETALE_{name.upper()}": str(value) for name, value in settings.items()}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tabletale", "serve", "--json", env=env, stdout=PIPE, stderr=PIPE
    )
    try:
        ready = await process.stdout.readline()
        assert ready, (await process.stderr.read()).decode()
        yield process, json.loads(ready)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()


async def enter(link):
    link = parse_link(link)
    wire = await Wire.open(link.socket_url)
    await wire.hello(link.token)
    return wire


async def enter_and_stall(link, port):
    """A client that has stopped reading, with as little room as the system will give it."""
    link, raw = parse_link(link), socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    raw.connect(("127.0.0.1", port))
    wire = await Wire.open(link.socket_url, sock=raw)
    await wire.hello(link.token)
    wire.socket.transport.pause_reading()
    return wire
