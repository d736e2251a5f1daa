"""Kills a loaded server, again and again: python -m tests.server.killing --kills 200

After each kill, every acknowledged command must be in the log, once, at the entry that its
acknowledgement named, and `verify` must pass. What had no answer is sent again to the next server,
which must hold no half-written file, and must serve every picture and map that was acknowledged.
"""

import asyncio
import random
import tempfile
from argparse import ArgumentParser
from collections import Counter, defaultdict
from contextlib import closing, suppress
from itertools import chain, cycle
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from tabletale.client import connect
from tabletale.data.store.backups.checking import find_damage
from tabletale.data.store.location import backup_folder, open_reader
from tabletale.domain.kernel.catalogue import ruleset_packages
from tabletale.protocol.links import Link
from tabletale.server.app import serving
from tabletale.server.host.operations.new import New
from tabletale.server.log.archive.log import stored_log
from tabletale.server.log.archive.verifying import verify
from tests.server import touring
from tests.server.processes import served
from tests.serving import Wire

_KILLS_A_SESSION = 10
"""Then new sessions begin in the same database, so that `verify` stays quick."""
_IN_FLIGHT = 8
_PART = 32 * 1024
_TALK = ("roll 3d6", "say Onward.", "gmroll d20")
_OPENING = ("pick Brakka", "pick Wren", "pick Osric")
_SPLIT = ("add 10 cc to stash", "split coins from stash")
AIMS = (
    "storing a picture",
    "sending a map",
    "playing",
    "reading a map",
    "sending a picture",
    "storing a map",
    "reading a picture",
    "backing up",
)
"""What the server is doing when it is killed. Each kill takes the next."""


class _Sender:
    """One socket's worth of commands, which outlives any server."""

    def __init__(self, made, name, lines=()):
        self.session = made["session"]
        self.acknowledged = {}
        self.unanswered = {}
        self._token = made["gm_token"]
        self._name = name
        self._lines = enumerate(lines)

    async def play(self, wire, run):
        with suppress(ConnectionClosed):
            await wire.hello(self._token)
            await self._play(wire, run)

    async def _play(self, wire, run):
        await run.under_way.wait()
        for id, line in self.unanswered.items():
            await wire.send(type="command", id=id, line=line)
        while True:
            while len(self.unanswered) < _IN_FLIGHT:
                number, line = next(self._lines)
                self.unanswered[id := f"{self._name}{number}"] = line
                await wire.send(type="command", id=id, line=line)
            frame = await wire.read()
            if frame["type"] in ("ack", "refused"):
                self._answered(frame, run)

    def _answered(self, frame, run):
        assert frame["type"] == "ack", (frame, self.unanswered[frame["id"]])
        del self.unanswered[frame["id"]]
        self.acknowledged[frame["id"]] = frame["seq"]
        run.count(self)


class _Uploader(_Sender):
    """Makes one room after another. As the client does, it sends a file only when asked for it."""

    def __init__(self, made):
        super().__init__(made, "upload")
        self.tour = touring.Tour()
        self._room = self.tour.new_room()

    async def _play(self, wire, run):
        while True:
            room = self._room
            await self._do(wire, run, "place", {"type": "place", "name": room.name})
            await self._do(wire, run, "picture", room.set_picture, room.picture)
            await self._do(wire, run, "map", room.set_map, room.map)
            self.tour.rooms.append(room)
            self._room = self.tour.new_room()
            await run.reach("playing")

    async def _do(self, wire, run, kind, command, file=b""):
        if (id := f"{kind} of {self._room.name}") in self.acknowledged:
            return
        self.unanswered[id] = command = command | ({"upload": id} if file else {})
        reply = await wire.do(command, id)
        if reply.get("code") == "no_upload":
            await run.reach(f"sending a {kind}")
            for offset in range(0, len(file), _PART):
                part = {"size": len(file), "offset": offset, "data": file[offset : offset + _PART]}
                assert "received" in await wire.ask("upload_part", upload=id, **part)
                run.parts += 1
            await run.reach(f"reading a {kind}")
            await run.reach(f"storing a {kind}")
            reply = await wire.do(command, id)
        self._answered(reply, run)


class _Run:
    """The life of one server. The other senders wait until the uploader nears the aim, which
    keeps the logs short."""

    def __init__(self, db, aim, chance):
        self.under_way = asyncio.Event()
        self.parts = 0
        self.acks = Counter()
        self._db, self._aim, self._chance = db, aim, chance
        self._reached = asyncio.Event()
        self._loaded = asyncio.Event()
        self._due = chance.randrange(40, 200)
        self._attachments = 0
        self._backups = backup_folder(db).path
        self._backups_changed = self._backups.stat().st_mtime_ns

    def count(self, sender):
        self.acks[sender] += 1
        if self.acks.total() >= self._due:
            self._loaded.set()

    def has_begun_backup(self):
        return self._backups.stat().st_mtime_ns != self._backups_changed

    async def reach(self, stage):
        """The uploader is about to begin this."""
        if stage == self._aim and not self._reached.is_set():
            self.under_way.set()
            await self._loaded.wait()
            self.parts, self._attachments = 0, touring.attachment_rows(self._db)
            self._reached.set()

    async def time_to_kill(self):
        if self._aim == "backing up":  # As a server does soon after it starts.
            self.under_way.set()
            await _spin(self.has_begun_backup)
            await asyncio.sleep(self._chance.random() / 20)
            return
        await self._reached.wait()
        match self._aim.split()[0]:
            case "sending":
                parts = self._chance.randrange(1, 4)
                await _spin(lambda: self.parts >= parts)
            case "storing":
                await _spin(lambda: touring.attachment_rows(self._db) > self._attachments)
            case "reading":
                await asyncio.sleep(self._chance.random() / 5)
            case "playing":  # Otherwise every kill would come just after a commit.
                await asyncio.sleep(self._chance.random() / 50)


async def _spin(holds):
    while not holds():  # noqa: ASYNC110
        await asyncio.sleep(0.001)


def _has_unfinished_backup(db):
    return any(backup_folder(db).path.glob("*.partial"))


async def _new_tables(db, rulesets):
    """The senders, with the uploader first, and the session that it uploads to."""
    async with serving(db) as server:
        made = {name: await server.ask(New(ruleset=name)) for name in rulesets}
    toured = made[touring.RULESET]
    uploader = _Uploader(toured)
    return toured, [
        uploader,
        _Sender(toured, "walk", chain(touring.OPENING, uploader.tour.journey())),
        _Sender(made["swill"], "loot", chain(_OPENING, cycle(_SPLIT))),
        *(_Sender(each, name, cycle(_TALK)) for each in made.values() for name in "ab"),
    ]


async def _kill_under_load(db, senders, run):
    async with served(db) as (process, ready), asyncio.TaskGroup() as group:
        assert not touring.is_half_written(db), "a half-written file outlived a restart"
        urls = (f"ws://127.0.0.1:{ready['port']}/ws/{sender.session}" for sender in senders)
        wires = await asyncio.gather(*(Wire.open(url, "msgpack") for url in urls))
        for sender, wire in zip(senders, wires, strict=True):
            group.create_task(sender.play(wire, run))
        async with asyncio.timeout(60):
            await run.time_to_kill()
        process.kill()
        await process.wait()
        run.under_way.set()


def _audit(db, senders):
    """Counts the commands whose answer the kill took after their commit, and files cut short."""
    seen, tables = Counter(), defaultdict(list)
    for sender in senders:
        tables[sender.session].append(sender)
    with closing(open_reader(db)) as reader:
        for session, table in tables.items():
            rows = list(reader.rows(session))
            stored = {row.command_id: row.seq for row in rows}
            assert len(stored) == len(rows), "a command was applied twice"
            for sender in table:
                assert sender.acknowledged.items() <= stored.items(), "a command was lost"
                seen["stored but unanswered"] += len(sender.unanswered.keys() & stored.keys())
            verdict = verify(stored_log(reader, session))
            assert verdict["ok"], verdict["text"]
    seen["files cut short in the store"] += touring.is_half_written(db)
    newest, *_ = backup_folder(db).backups()
    assert not newest.damaged
    assert not find_damage(newest.path), "a backup was named before it was whole"
    return seen


async def _fetch(db, made, tour):
    async with (
        serving(db) as server,
        connect(Link(server.base, made["session"], made["gm_token"])) as gm,
    ):
        assert not touring.is_half_written(db), "a half-written file outlived a restart"
        await tour.fetch(gm)
    assert not _has_unfinished_backup(db), "a half-written backup outlived a restart"


async def kill_repeatedly(db, kills, seed=0, rulesets=None):
    chance, seen, aims = random.Random(seed), Counter(), cycle(AIMS)
    for first in range(0, kills, _KILLS_A_SESSION):
        toured, senders = await _new_tables(db, rulesets or ruleset_packages())
        uploader, walker, *_ = senders
        for _ in range(min(_KILLS_A_SESSION, kills - first)):
            run = _Run(db, next(aims), chance)
            await _kill_under_load(db, senders, run)
            seen.update(kills=1, acknowledged=run.acks.total())
            seen.update(_audit(db, senders))
            seen["backups cut short"] += run.has_begun_backup() and _has_unfinished_backup(db)
        await _fetch(db, toured, uploader.tour)
        seen["steps of travel"] += len(walker.acknowledged)
        seen["places with a picture and a map"] += len(uploader.tour.rooms)
    return seen


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m tests.server.killing", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        seen = asyncio.run(kill_repeatedly(Path(folder) / "killed.db", given.kills, given.seed))
    print("Nothing was lost:", "; ".join(f"{count:,} {what}" for what, count in seen.items()))
