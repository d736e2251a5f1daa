"""The `Runtime` of a server whose threads run in any order and whose database is unreliable."""

from functools import partial

from tabletale.data.store.failures import StoreFailure
from tabletale.data.store.location import open_store
from tabletale.server.ops.counters import Counters


class Machine:
    """Each piece of work is two steps, doing it and hearing of it, so a crash can fall between."""

    def __init__(self, db, luck, on_write):
        self.store = open_store(db)
        self.reader = _UnreliableReader(self)
        self.luck = luck
        self.counters = Counters()
        self.time = 0
        self.unreadable_until = 0
        self.steps = []
        self._db = db
        self._on_write = on_write

    def step(self):
        self.steps.pop(self.luck.randrange(len(self.steps)))()

    def reboot(self):
        self.steps.clear()
        self.store.close()
        self.store = open_store(self._db)

    def now(self):
        return self.time

    def later(self, seconds, then):
        self.steps.append(then)

    def commit(self, append, done):
        self.steps.append(partial(self._commit, append, done))

    def _commit(self, append, done):
        if self.luck.strikes("failed commit"):
            outcome = StoreFailure("store_full", "The disk is full.")
        elif self.luck.strikes("ambiguous commit, lost"):
            outcome = _unknown()
        else:
            (outcome,) = self.store.append([append])
            self._on_write()
            if self.luck.strikes("ambiguous commit, stored"):
                outcome = _unknown()
        self.steps.append(partial(done, outcome))

    def save(self, snapshot):
        self.steps.append(lambda: self.store.save_snapshot(snapshot))

    def write_and_wait(self, job):
        return job(self.store)

    def offload(self, work, done, *, pool="quick", session=""):
        self.steps.append(partial(self._work, work, done))

    def _work(self, work, done):
        try:
            result = work()
        except Exception as error:
            result = error
        self.steps.append(partial(done, result))


class _UnreliableReader:
    def __init__(self, machine):
        self._machine = machine

    def __getattr__(self, name):
        def read(*arguments, **options):
            if self._machine.time < self._machine.unreadable_until:
                raise StoreFailure("store_failed", "The database cannot be read.")
            return getattr(self._machine.store, name)(*arguments, **options)

        return read


def _unknown():
    return StoreFailure("store_failed", "The database went away.", outcome_unknown=True)
