"""A live session on a real database, with no sockets, threads or clock: a test takes each step."""

import json
from collections import deque
from functools import partial

from tabletale.data.packs.loader import starter_pack
from tabletale.data.store.location import open_store
from tabletale.domain.features.table.open_session import Open
from tabletale.protocol.codecs import JSON
from tabletale.protocol.frames import Hello
from tabletale.protocol.links import Bases
from tabletale.server.log.opening import draft_opening, store_opening
from tabletale.server.ops.counters import Counters
from tabletale.server.ops.limits import Limits
from tabletale.server.session.journal import Journal
from tabletale.server.session.live import LiveSession


class FakeConnection:
    """A `Connection` that keeps what it hears."""

    def __init__(self, world, hello, codec=JSON):
        self.codec = codec
        self.world = world
        self.frames = []
        self.pages = [[]]
        """The encoded frames, split wherever the session waited for them to leave."""
        self.owed = 1
        self.reconnect = None
        self.stalled = False
        self.attached = world.session.connect(self, hello)

    def send(self, frame):
        self.pages[-1].append(frame)
        self.frames.append(self.codec.decode(frame))

    def answered(self):
        self.owed -= 1

    def allow_uploads(self, allowed):
        self.allows_uploads = allowed

    def when_drained(self, then):
        self.pages.append([])
        if not self.stalled:
            self.world.steps.append(then)

    def close(self, *, reconnect):
        self.reconnect = reconnect

    def post(self, line, id=None):
        self.owed += 1
        id = id or f"c{self.world.tick()}"
        frame = {"type": "command", "id": id, "line" if isinstance(line, str) else "command": line}
        self.world.session.receive(self.attached, json.dumps(frame))

    def do(self, line, id=None):
        self.post(line, id)
        self.world.run()
        return self.frames[-1]

    def ask(self, query):
        self.owed += 1
        frame = {"type": "query", "id": f"q{self.world.tick()}", "query": query}
        self.world.session.receive(self.attached, json.dumps(frame))
        self.world.run()
        return self.frames[-1]

    def heard(self, type):
        return [frame for frame in self.frames if frame["type"] == type]


class World:
    """A `Runtime`. `faults` holds, for the next commits, (the failure, whether it is stored)."""

    def __init__(self, db, ruleset):
        self.store = open_store(db)
        self.counters = Counters()
        self.time = 0
        self.steps = deque()
        self.timers = []
        self.pools = []
        self.faults = deque()
        self._ticks = 0
        opening = draft_opening(ruleset, Open("test", (starter_pack(ruleset),)), 0)
        store_opening(self.store, opening)
        self.id = opening.head.session
        self.load()

    def load(self, **limits):
        limits = Limits(**{"rate": 0, **limits})
        self.journal = Journal(self.store, self.id, self, limits, Bases.at("http://table.test"))
        self.session = LiveSession(self.journal, self, limits)

    def enter(self, holder="s1", codec=JSON, **fields):
        return FakeConnection(self, Hello(self.store.tokens(self.id)[holder], **fields), codec)

    def player(self, name):
        ear = self.enter("invite", name=name)
        self.run()
        return ear

    def tick(self):
        self._ticks += 1
        return self._ticks

    def step(self):
        self.steps.popleft()()

    def run(self):
        while self.steps:
            self.step()

    @property
    def head(self):
        return self.store.session(self.id).head

    def now(self):
        return self.time

    def later(self, seconds, then):
        self.timers.append(then)

    def commit(self, append, done):
        self.steps.append(partial(self._commit, append, done))

    def _commit(self, append, done):
        failure, stored = self.faults.popleft() if self.faults else (None, True)
        conflict = self.store.append([append])[0] if stored else None
        done(failure or conflict)

    def save(self, snapshot):
        self.store.save_snapshot(snapshot)

    def write_and_wait(self, job):
        return job(self.store)

    def offload(self, work, done, *, pool="quick", session=""):
        self.pools.append(pool)
        self.steps.append(partial(self._work, work, done))

    def _work(self, work, done):
        try:
            result = work()
        except Exception as error:
            result = error
        done(result)
