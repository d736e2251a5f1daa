"""A real server for any test: the `table` fixture, and a client that shows every frame.

To use the fixture in a folder, import it in its conftest.py.
"""

import asyncio
import json
from contextlib import AsyncExitStack
from itertools import count

import msgpack
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tabletale.protocol.links import Link
from tabletale.protocol.patch import apply
from tabletale.server.app import serving
from tabletale.server.host.operations.new import New
from tabletale.server.ops.limits import Limits

PATIENCE = 15
_ids = count(1)


async def eventually(holds):
    """Waits for a condition that nothing announces."""
    async with asyncio.timeout(PATIENCE):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class Wire:
    """One socket. `frames` holds all that it has read, and `view` follows the changes."""

    def __init__(self, socket, encoding):
        self.socket = socket
        self.encoding = encoding
        self.frames = []
        self.view = None

    @classmethod
    async def open(cls, url, encoding="json", **options):
        offered = [f"tabletale.v1.{encoding}"] if encoding else None
        socket = await connect(url, subprotocols=offered, proxy=None, max_size=None, **options)
        return cls(socket, encoding)

    @property
    def first(self):
        return self.frames[0]

    @property
    def entries(self):
        return [frame for frame in self.frames if frame["type"] == "entry"]

    @property
    def events(self):
        return [event for entry in self.entries for event in entry["events"]]

    async def send(self, **frame):
        binary = self.encoding == "msgpack"
        await self.socket.send(msgpack.packb(frame) if binary else json.dumps(frame))

    async def read(self):
        async with asyncio.timeout(PATIENCE):
            data = await self.socket.recv()
        assert isinstance(data, bytes) == (self.encoding == "msgpack")
        frame = msgpack.unpackb(data) if isinstance(data, bytes) else json.loads(data)
        self.frames.append(frame)
        if "view" in frame:
            self.view = frame["view"]
        elif "changes" in frame:
            self.view = apply(self.view, frame["changes"])
        return frame

    async def until(self, **wanted):
        """The next frame that has these fields."""
        while True:
            frame = await self.read()
            if all(key in frame and frame[key] == value for key, value in wanted.items()):
                return frame

    async def hello(self, token, **fields):
        await self.send(type="hello", token=token, **fields)
        return await self.read()

    async def do(self, command, id=None):
        """The reply to a line or a command."""
        id = id or f"c{next(_ids)}"
        field = "line" if isinstance(command, str) else "command"
        await self.send(type="command", id=id, **{field: command})
        return await self.until(id=id)

    async def ask(self, type, **fields):
        """The result of a query, or its refusal."""
        id = f"q{next(_ids)}"
        await self.send(type="query", id=id, query={"type": type, **fields})
        reply = await self.until(id=id)
        return reply.get("result", reply)

    async def sync(self):
        """Reads all that the server has sent so far."""
        await self.ask("options")

    async def closed(self):
        """Reads to the end, and gives the last frame."""
        try:
            while True:
                await self.read()
        except ConnectionClosed:
            return self.frames[-1]


async def accepted(wire, *lines):
    for line in lines:
        reply = await wire.do(line)
        assert reply["type"] == "ack", reply


class Table:
    """One session on a server that can be restarted."""

    def __init__(self, db):
        self.db = db
        self.server = None
        self.made = None
        self.running = AsyncExitStack()
        self._wires = []

    async def start(self, files=None, **limits):
        """Starts the server, or restarts it on the same port. These `Limits` replace the last."""
        port = self.server.port if self.server else 0
        await self.stop()
        options = {"limits": Limits(**{"rate": 0, **limits}), "files": files or {}}
        started = serving(self.db, port=port, **options)
        self.server = await self.running.enter_async_context(started)

    async def stop(self):
        while self._wires:
            self._wires.pop().socket.transport.abort()
        await self.running.aclose()

    async def new(self, **fields):
        """Makes a session, which later calls then use."""
        self.made = await self.server.ask(New(**fields))

    @property
    def id(self):
        return self.made["session"]

    async def dial(self, encoding="json", url=None, **options):
        url = url or Link(self.server.base, self.id, "").socket_url
        self._wires.append(await Wire.open(url, encoding, **options))
        return self._wires[-1]

    async def enter(self, token, encoding="json", **fields):
        wire = await self.dial(encoding)
        await wire.hello(token, **fields)
        return wire

    async def gm(self, encoding="json", **fields):
        return await self.enter(self.made["gm_token"], encoding, **fields)

    async def player(self, name, encoding="json", **fields):
        return await self.enter(self.made["invite_token"], encoding, name=name, **fields)

    async def spectator(self, encoding="json", **fields):
        return await self.enter(self.made["spectator_token"], encoding, **fields)


@pytest.fixture
async def table(tmp_path):
    """A Swill session with the seed `test`, on a free loopback port, with no rate limit."""
    table = Table(tmp_path / "table.db")
    await table.start()
    await table.new(seed="test")
    yield table
    await table.stop()
