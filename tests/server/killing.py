"""Kills a loaded server, again and again: python -m tests.server.killing --kills 200

After each kill, every acknowledged command must be in the log, once, at the entry that its
acknowledgement named, and `verify` must pass. What had no answer is sent again to the next server.
"""

import asyncio
import random
import tempfile
from argparse import ArgumentParser
from collections import Counter
from contextlib import closing, suppress
from itertools import cycle
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from tabletale.data.store.location import open_reader
from tabletale.domain.kernel.catalogue import ruleset_packages
from tabletale.server.app import serving
from tabletale.server.host.operations.new import New
from tabletale.server.log.archive.log import stored_log
from tabletale.server.log.archive.verifying import verify
from tests.server.processes import served
from tests.serving import Wire

_KILLS_A_SESSION = 10
"""Then new sessions begin in the same database, so that `verify` stays quick."""
_IN_FLIGHT = 8
_TALK = ("roll 3d6", "say Onward.", "gmroll d20")
_OPENING = ("pick Brakka", "pick Wren", "pick Osric")
_SPLIT = ("add 10 cc to stash", "split coins from stash")


class _Sender:
    """One socket's worth of commands, which outlives any server."""

    def __init__(self, made, name, lines, opening=()):
        self.session = made["session"]
        self.acknowledged = {}
        self.unanswered = {}
        self._token = made["gm_token"]
        self._name = name
        self._lines = enumerate(line for part in (opening, cycle(lines)) for line in part)

    async def play(self, port, on_ack):
        wire = await Wire.open(f"ws://127.0.0.1:{port}/ws/{self.session}", "msgpack")
        await wire.send(type="hello", token=self._token)
        with suppress(ConnectionClosed):
            for id, line in self.unanswered.items():
                await wire.send(type="command", id=id, line=line)
            while True:
                while len(self.unanswered) < _IN_FLIGHT:
                    number, line = next(self._lines)
                    self.unanswered[id := f"{self._name}{number}"] = line
                    await wire.send(type="command", id=id, line=line)
                frame = await wire.read()
                if frame["type"] in ("ack", "refused"):
                    assert frame["type"] == "ack", frame
                    del self.unanswered[frame["id"]]
                    self.acknowledged[frame["id"]] = frame["seq"]
                    on_ack()


async def _new_tables(db):
    async with serving(db) as server:
        made = {name: await server.ask(New(ruleset=name)) for name in ruleset_packages()}
    talkers = [_Sender(each, name, _TALK) for each in made.values() for name in "ab"]
    return [*talkers, _Sender(made["swill"], "loot", _SPLIT, _OPENING)]


async def _kill_under_load(db, senders, chance):
    enough, due, acks = asyncio.Event(), chance.randrange(1, 200), Counter()

    def on_ack():
        acks["all"] += 1
        if acks["all"] >= due:
            enough.set()

    async with served(db) as (process, ready), asyncio.TaskGroup() as group:
        for sender in senders:
            group.create_task(sender.play(ready["port"], on_ack))
        async with asyncio.timeout(60):
            await enough.wait()
        # Otherwise every kill would come just after a commit.
        await asyncio.sleep(chance.random() / 50)
        process.kill()
        await process.wait()
    return acks["all"]


def _audit(db, senders):
    """Counts what was checked, and the commands whose answer the kill took after their commit."""
    seen = Counter()
    with closing(open_reader(db)) as reader:
        for session in {sender.session for sender in senders}:
            rows = list(reader.rows(session))
            stored = {row.command_id: row.seq for row in rows}
            assert len(stored) == len(rows), "a command was applied twice"
            for sender in senders:
                if sender.session == session:
                    assert sender.acknowledged.items() <= stored.items(), "a command was lost"
                    seen["stored but unanswered"] += len(sender.unanswered.keys() & stored.keys())
            verdict = verify(stored_log(reader, session))
            assert verdict["ok"], verdict["text"]
    return seen


async def kill_repeatedly(db, kills, seed=0):
    chance, seen = random.Random(seed), Counter()
    for kill in range(kills):
        if kill % _KILLS_A_SESSION == 0:
            senders = await _new_tables(db)
        seen["acknowledged"] += await _kill_under_load(db, senders, chance)
        seen += _audit(db, senders)
        seen["kills"] += 1
    return seen


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m tests.server.killing", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        seen = asyncio.run(kill_repeatedly(Path(folder) / "killed.db", given.kills, given.seed))
    print("Nothing was lost:", ", ".join(f"{count:,} {what}" for what, count in seen.items()))
