"""A GM who travels, walks and uploads through the Python client, at a table of the crowd's."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from io import BytesIO

from tabletale.client import connect
from tabletale.protocol.links import Link
from tabletale.server.host.client import ask_host
from tabletale.server.host.operations.new import New
from tests.server import touring
from tests.server.cluster.crowd import PATIENCE, crowd, new_sessions


class _File(BytesIO):
    def __init__(self, data):
        super().__init__(data)
        self.is_begun = asyncio.Event()

    def read(self, size=-1):
        if self.tell():  # The server has taken the first part.
            self.is_begun.set()
        return super().read(size)


class Guide:
    """Has three connections: for the journey, for pictures and for maps."""

    def __init__(self, made):
        self.session = made["session"]
        self.token = made["gm_token"]
        self.tour = touring.Tour()
        self.entries = {}
        """Each acknowledged entry, and whether the players are told of it."""
        self.clients = []
        self.is_travelling = True

    def _note(self, reply, *, is_told):
        assert reply.seq not in self.entries, "two commands were given one entry"
        self.entries[reply.seq] = is_told

    async def prepare(self):
        for line in touring.OPENING:
            self._note(await self.clients[0].send(line), is_told=line.startswith("pick"))

    async def travel(self):
        for line in self.tour.journey():
            self._note(await self.clients[0].send(line), is_told=True)
            if not self.is_travelling:
                return
            await asyncio.sleep(0.05)

    @asynccontextmanager
    async def uploading(self):
        """The block begins with a picture and a map on their way. Leaving waits for both."""
        room, (_, pictures, maps) = self.tour.new_room(), self.clients
        self._note(await pictures.send(f"place {room.name}"), is_told=False)
        picture, map = _File(room.picture), _File(room.map)
        async with asyncio.timeout(2 * PATIENCE), asyncio.TaskGroup() as group:
            sending = [group.create_task(maps.send_file(room.set_map, map))]
            await map.is_begun.wait()
            sending.append(group.create_task(pictures.send_file(room.set_picture, picture)))
            await picture.is_begun.wait()
            yield
        for task in sending:
            self._note(task.result(), is_told=False)
        self.tour.rooms.append(room)


@asynccontextmanager
async def guided_crowd(db, tables, bases):
    """Gives the players of so many tables, and the first table's guide, who comes by the first
    of `bases`. Leaving audits the logs, and fetches every picture and map."""
    made = [await ask_host(db, New(ruleset=touring.RULESET)), *await new_sessions(db, tables - 1)]
    guide = Guide(made[0])
    async with AsyncExitStack() as stack:
        link = Link(bases[0], guide.session, guide.token)
        guide.clients = [await stack.enter_async_context(connect(link)) for _ in range(3)]
        await guide.prepare()
        async with (
            crowd(db, made, bases, others=guide.entries) as players,
            asyncio.TaskGroup() as group,
        ):
            group.create_task(guide.travel())
            yield players, guide
            guide.is_travelling = False
        await guide.tour.fetch(guide.clients[0])
    assert not touring.is_half_written(db)
