"""Records the goldens that are missing, with real servers. It never replaces one."""

import asyncio
import gzip
import json
import os
import re
import sys
from argparse import ArgumentParser
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tabletale.client import connect
from tabletale.data.store.location import open_reader
from tabletale.data.store.records import INVITE
from tabletale.protocol.links import Link
from tests.golden.formats import FOLDER, SUFFIXES, VERSIONS, games, seen_by
from tests.server.cluster.postgres import Postgres

FIRST_VERSIONS = {"sqlite": 1, "postgres": 2, "log": 1}


class Program:
    """The `tabletale` of a checkout, on one database."""

    def __init__(self, checkout, db):
        self.db = db
        self._where = {"cwd": checkout, "env": os.environ | {"PYTHONPATH": str(checkout)}}

    async def _start(self, *arguments):
        command = map(str, (sys.executable, "-m", "tabletale", *arguments, "--db", self.db))
        return await asyncio.create_subprocess_exec(*command, stdout=PIPE, **self._where)

    async def run(self, *arguments):
        process = await self._start(*arguments)
        printed, _ = await process.communicate()
        assert process.returncode == 0, arguments
        return printed

    @asynccontextmanager
    async def serving(self):
        """Gives its address, and its one session."""
        process = await self._start("serve", "--json", "--port=0", "--rate-limit=0")
        try:
            ready = json.loads(await process.stdout.readline())
            (made,) = ready["sessions"]
            yield f"http://127.0.0.1:{ready['port']}", made
        finally:
            process.terminate()
            await process.wait()


async def what_is_shown(db, base):
    with closing(open_reader(db)) as reader:
        sessions = {
            info.id: {
                "title": info.title,
                "status": "active",
                "head": info.head,
                "hash": info.head_hash.hex(),
                "attachments": reader.attachments(info.id),
                "tokens": reader.tokens(info.id),
                "seats": {},
            }
            for info in reader.sessions()
        }
    for id, session in sessions.items():
        for holder in sorted(session["tokens"].keys() - {INVITE}):
            async with connect(Link(base, id, session["tokens"][holder])) as client:
                session["seats"][holder] = await seen_by(client)
    return sessions


async def play_the_first_release(program, scratch):
    (scratch / "monsters.yml").write_text(games.FIRST_RELEASE_PACK)
    await program.run("new", "--seed=golden", "--title=Märsh", "--pack", scratch / "monsters.yml")
    async with program.serving() as (base, made):
        await games.play(made, games.FIRST_RELEASE)
        return made["session"], await what_is_shown(program.db, base)


async def play_today(program, scratch):
    await program.run("new", "--seed=golden", "--pack", FOLDER / "pack")
    async with program.serving() as (base, made):
        await games.play_the_bell(made)
        await program.run("rename", made["session"], "Märl")
        forks = {}
        for command, at in ("archive", 9), ("delete", 16):
            fork = await program.run("fork", made["session"], "--at", at, "--json")
            forks[command] = json.loads(fork)["session"]
        sessions = await what_is_shown(program.db, base)
        await program.run("archive", forks["archive"])
        await program.run("delete", forks["delete"], "--yes")
    for command, id in forks.items():
        sessions[id]["status"] = f"{command}d"
    if not (FOLDER / "pack.zip").exists():
        await program.run("export", made["session"], "-o", FOLDER / "pack.zip")
    return made["session"], sessions


def keep(format, version, data, sessions):
    name = f"{format}-{version}"
    if not (FOLDER / f"{name}.json.gz").exists():
        for suffix, body in (SUFFIXES[format], data), ("json", json.dumps(sessions).encode()):
            (FOLDER / f"{name}.{suffix}.gz").write_bytes(gzip.compress(body, mtime=0))
        print(f"Recorded {name}.")


async def record(checkout, play, versions, scratch):
    program = Program(checkout, scratch / "golden.db")
    id, sessions = await play(program, scratch)
    keep("sqlite", versions["sqlite"], program.db.read_bytes(), sessions)
    keep("log", versions["log"], await program.run("export", id), {id: sessions[id]})
    with closing(Postgres()) as postgres:
        program = Program(checkout, postgres.new_database())
        _, sessions = await play(program, scratch)
        # An older psql does not know these two lines.
        dump = re.sub(rb"(?m)^\\(un)?restrict .*\n", b"", postgres.dump(program.db))
        keep("postgres", versions["postgres"], dump, sessions)


parser = ArgumentParser(prog="python -m tests.golden.formats", description=__doc__)
parser.add_argument("--first-release", type=Path, metavar="CHECKOUT")
first = parser.parse_args().first_release
with TemporaryDirectory() as folder:
    if first:
        asyncio.run(record(first.resolve(), play_the_first_release, FIRST_VERSIONS, Path(folder)))
    else:
        asyncio.run(record(FOLDER.parents[2], play_today, VERSIONS, Path(folder)))
