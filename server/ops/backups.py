"""Backs up a served database, at the start and during play, if anything has changed."""

import asyncio
import logging
import re
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf

from filelock import Timeout

from tabletale.data.store.backups.checking import (
    DAMAGE_CODES,
    changed_since,
    is_good,
    require_present,
)
from tabletale.data.store.backups.folder import backups_in
from tabletale.data.store.backups.making import back_up, clear_unfinished
from tabletale.data.store.interface import Reader
from tabletale.data.store.location import Location, backup_folder
from tabletale.data.store.sqlite.files import refusing
from tabletale.domain.kernel.checkpoint import HOOK
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.ops.recovery import Trouble, diagnose, lost_play

FIRST_LOOK_SECONDS = 2
LOOK_SECONDS = 60
STOP_SECONDS = 3
"""Windows ends a process five seconds after its console is closed."""
_RETRY_SECONDS = 5 * 60
_WORK_SECONDS = 0.002
"""A backup works this long and then rests as long, so that play seldom waits for a processor."""

log = logging.getLogger(__name__)


def seconds_between(size: int) -> float:
    """A quarter of an hour. A large database waits an hour for each 100 MB, up to a day."""
    return min(max(size / 1e8, 0.25), 24) * 3600


class _Stopped(Exception):
    """The server is stopping, and has waited long enough."""


class Backups:
    """Make one of its two kinds, on the event loop. Its work is on one thread, beside play."""

    def __init__(self, reader: Reader, location: Location) -> None:
        self.folder = backup_folder(location)
        self.trouble: Trouble | None = None
        """Why the last try failed, or what is damaged."""
        self._settings = self.folder.settings
        """As they were at the last look."""
        self._reader = reader
        self._location = location
        self._checked = False
        """Whether the database has been read through since the start, or since a sign of damage."""
        self._suspected = -inf
        self._rest = (0.0, time.monotonic(), time.time())
        """How long to wait for the next backup, and since when, by two clocks."""
        self._deadline = inf
        self._pause_at = 0.0
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()
        self._task = self._loop.create_task(self._watch())

    def notice(self, error: Exception) -> None:
        """Any thread may report an error. One that suggests damage has the database checked."""
        is_sign = isinstance(error, Refusal) and error.code in DAMAGE_CODES
        if is_sign and time.monotonic() - self._suspected > _RETRY_SECONDS:
            self._suspected = time.monotonic()
            self.check_again()

    def check_again(self) -> None:
        """From any thread."""
        self._checked = False
        self._loop.call_soon_threadsafe(self._woken.set)

    async def close(self) -> None:
        """Ends the watch. A backup that is under way has a moment to finish."""
        self._deadline = time.monotonic() + STOP_SECONDS
        self._woken.set()
        await self._task

    async def _watch(self) -> None:
        seconds = FIRST_LOOK_SECONDS
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), seconds)
            self._woken.clear()
            if self._deadline < inf:
                return
            if not self._checked or self._is_due() or self.folder.settings != self._settings:
                self._settings = self.folder.settings
                await asyncio.to_thread(self._attempt, self._look)
            seconds = LOOK_SECONDS

    def _is_due(self) -> bool:
        # The steady clock stands still while a laptop sleeps, and the other can be set back.
        seconds, steady, wall = self._rest
        return max(time.monotonic() - steady, time.time() - wall) >= seconds

    # The rest runs on the thread.

    def _attempt(self, work: Callable[[], object]) -> None:
        HOOK.pause = self._pause
        try:
            try:
                work()
            except Refusal as refusal:
                self._wait(_RETRY_SECONDS)
                if refusal.code not in DAMAGE_CODES or not self._report_damage():
                    self._report(_failure(refusal))
        except _Stopped:
            log.info("The backup was left for the next start")
        except Exception:
            log.exception("A fault in the backup")
            self._wait(_RETRY_SECONDS)
            self.trouble = Trouble("No backup was made. The server's log says why.")
        finally:
            HOOK.pause = None

    def _look(self) -> None:
        check, self._checked = not self._checked or bool(self.trouble), True
        if not self.folder.settings.on and self._suspected == -inf:
            self.trouble = None
        elif not self._back_up_changes() and check and not self._report_damage():
            self.trouble = None
            clear_unfinished(self.folder.path)
            newest = self.folder.backups()[:1]
            if self.folder.settings.on and newest and not is_good(newest[0]):
                self._back_up()

    def _back_up_changes(self) -> bool:
        if not self.folder.settings.on:
            return False
        newest = backups_in(self.folder.path)  # A folder that was just chosen gets one at once.
        if changed := changed_since(newest[0], self._reader) if newest else self._reader.sessions():
            self._back_up()
        return bool(changed)

    def _back_up(self) -> None:
        path = back_up(self._reader, self.folder)
        self._wait(self._interval())
        log.log(logging.WARNING if self.trouble else logging.INFO, "Backed up to %s", path)
        self.trouble = None
        if trouble := lost_play(self._location):
            self._report(trouble)

    def _report_damage(self) -> bool:
        if found := diagnose(self._location):
            damage, advice = found
            self._wait(self._interval())
            self._report(Trouble(f"{damage.sentence} {advice.sentences}", advice.restore))
        return bool(found)

    def _report(self, trouble: Trouble) -> None:
        if not self.trouble or _gist(self.trouble) != _gist(trouble):
            log.warning("%s", " ".join(filter(None, trouble)))
        self.trouble = trouble

    def _interval(self) -> float:
        with suppress(OSError):
            return seconds_between(sum(b.path.stat().st_size for b in self.folder.backups()[:1]))
        return _RETRY_SECONDS

    def _wait(self, seconds: float) -> None:
        self._rest = (seconds, time.monotonic(), time.time())

    def _pause(self) -> None:
        if time.perf_counter() < self._pause_at:
            return
        if time.monotonic() > self._deadline:
            raise _Stopped
        if self._deadline == inf:
            time.sleep(_WORK_SECONDS)
        self._pause_at = time.perf_counter() + _WORK_SECONDS


class FileBackups(Backups):
    """Of a SQLite file, whose one server is often stopped."""

    async def close(self) -> None:
        """Call it after the last commit. A backup that is not quick is left for the next start."""
        await super().close()
        await asyncio.to_thread(self._attempt, self._back_up_changes)

    def _back_up(self) -> None:
        require_present(self.folder.database)
        super()._back_up()


class ClusterBackups(Backups):
    """Of PostgreSQL. The servers on a machine share a folder, and the first to look makes each."""

    def __init__(self, reader: Reader, location: Location) -> None:
        super().__init__(reader, location)
        self._checked = True  # Or each server would read the whole database when it starts.

    def _look(self) -> None:
        with (
            refusing("write to", self.folder.home.parent),
            suppress(Timeout),
            self.folder.turn(wait=False),
        ):
            if not self.trouble and any(each.damaged for each in self.folder.backups()[:1]):
                self._checked = False  # Another server found it, and the host may ask this one.
            super()._look()

    def _back_up_changes(self) -> bool:
        ages = (
            time.time() - each.path.stat().st_mtime for each in backups_in(self.folder.path)[:1]
        )
        return all(abs(age) >= self._interval() for age in ages) and super()._back_up_changes()


def _gist(trouble: Trouble) -> str:
    """The same trouble is told once, though the free room in it changes."""
    return re.sub(r"[\d,]+ MB", "", trouble.sentences)


def _failure(refusal: Refusal) -> Trouble:
    what_now = "Free some room, and" if refusal.code == "no_room" else "Once that is put right,"
    return Trouble(
        f"No backup was made. {refusal.message} Play goes on without it. {what_now} "
        "Tabletale will make the backup by itself."
    )
