"""Servers of one cluster inside the test's own process, on real sockets and a real PostgreSQL."""

from contextlib import AsyncExitStack, closing

import pytest

from tabletale.data.store.location import open_reader
from tabletale.protocol.links import Link
from tabletale.server.app import serving
from tabletale.server.host.operations.new import New
from tabletale.server.ops.limits import Limits
from tests.server.cluster.relay import Relay
from tests.serving import Wire


class Members:
    """The first server to start makes the one session."""

    def __init__(self, db):
        self.db = db
        self.made = None
        self._running = {}
        self._wires = []

    async def start(self, db=None, limits=None, **options):
        stack, limits = AsyncExitStack(), Limits(**{"rate": 0, **(limits or {})})
        server = await stack.enter_async_context(serving(db or self.db, limits=limits, **options))
        self._running[server.port] = stack
        self.made = self.made or await server.ask(New(seed="test"))
        return server

    async def stop(self, server):
        await self._running.pop(server.port).aclose()

    async def close(self):
        for wire in self._wires:
            wire.socket.transport.abort()
        for stack in self._running.values():
            await stack.aclose()

    @property
    def id(self):
        return self.made["session"]

    async def dial(self, server, encoding="json", session=None, **options):
        base = f"{'https' if 'ssl' in options else 'http'}://127.0.0.1:{server.port}"
        url = Link(base, session or self.id, "").socket_url
        self._wires.append(await Wire.open(url, encoding, **options))
        return self._wires[-1]

    async def gm(self, server, encoding="json", after=None, **options):
        wire = await self.dial(server, encoding, **options)
        await wire.hello(self.made["gm_token"], after=after)
        return wire

    async def player(self, server, name, encoding="json", **options):
        wire = await self.dial(server, encoding, **options)
        await wire.hello(self.made["invite_token"], name=name)
        return wire

    def logged(self):
        """The command ids in the log, after the opening."""
        with closing(open_reader(self.db)) as reader:
            return [row.command_id for row in reader.rows(self.id)][1:]


def tally(server):
    return server.hosting.runtime.counters


@pytest.fixture
async def members(postgres_url):
    members = Members(postgres_url)
    yield members
    await members.close()


@pytest.fixture
def relay(postgres, members):
    with closing(Relay(postgres)) as relay:
        yield relay
