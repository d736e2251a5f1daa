"""The floor: the least that a durable server on websockets, uvloop and SQLite can do.

It unpacks a command, rolls one die, group-commits two small rows on a writer thread, and
broadcasts one shared frame. It has no rules, chain, retry check, views or acknowledgements.
"""

import asyncio
import json
import random
import sqlite3
import sys
from collections import defaultdict
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

import msgpack
import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

Roll = tuple[str, bytes, bytes]
"""The room, the command, and the frame that tells its outcome."""


class Relay:
    def __init__(self, path: str) -> None:
        self._loop = asyncio.get_running_loop()
        self._rooms: defaultdict[str, set[ServerConnection]] = defaultdict(set)
        self._waiting: list[Roll] = []
        self._committing = False
        self._batches: SimpleQueue[list[Roll]] = SimpleQueue()
        Thread(target=self._write, args=(path,), daemon=True).start()

    async def attend(self, socket: ServerConnection) -> None:
        assert socket.request
        room = socket.request.path
        self._rooms[room].add(socket)
        with suppress(ConnectionClosed):
            while True:
                data = await socket.recv(decode=False)
                rolled = {"id": msgpack.unpackb(data)["id"], "total": random.randint(1, 20)}
                self._waiting.append((room, data, msgpack.packb(rolled)))
                if not self._committing:
                    self._committing = True
                    self._loop.call_soon(self._send_batch)
        self._rooms[room].remove(socket)

    def _send_batch(self) -> None:
        self._committing = bool(self._waiting)
        if self._waiting:
            self._batches.put(self._waiting)
            self._waiting = []

    def _committed(self, batch: list[Roll]) -> None:
        for room, _, frame in batch:
            broadcast(self._rooms[room], frame)
        self._send_batch()

    def _write(self, path: str) -> None:
        db = sqlite3.connect(path, isolation_level=None)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("CREATE TABLE log (room TEXT, body BLOB)")
        while batch := self._batches.get():
            rows = [(room, body) for room, *bodies in batch for body in bodies]
            db.execute("BEGIN IMMEDIATE")
            db.executemany("INSERT INTO log VALUES (?, ?)", rows)
            db.execute("COMMIT")
            self._loop.call_soon_threadsafe(self._committed, batch)


async def main(path: str) -> None:
    async with serve(Relay(path).attend, "127.0.0.1", 0, compression=None) as server:
        print(json.dumps({"port": next(iter(server.sockets)).getsockname()[1]}), flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main(sys.argv[1]))
