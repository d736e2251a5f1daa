"""Where a database's automatic backups are, and what their names say."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

import msgspec

from tabletale.data.store.sqlite.files import beside, refusing, writers_lock
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.refusal import Refusal

_NAME = re.compile(
    r"backup-([0-9]{4,})-([0-9-]{15})(?:-before-upgrading-([0-9]+))?(-damaged)?(-later-play)?\.db",
    re.ASCII,
)
_TIME = "%Y-%m-%d-%H%M"


class Backup(Record):
    path: Path
    number: int
    """One more than that of the backup before. It gives the order, since a clock can be wrong."""
    made: datetime
    upgrading: int
    """The version of the tables that were about to be upgraded, or 0."""
    damaged: bool
    """It is a true copy of a database in which something was already lost."""
    later_play: bool = False
    """It has entries that the database no longer had when the next one was made."""

    def mark_later_play(self) -> None:
        self.path.rename(self.path.with_stem(f"{self.path.stem}-later-play"))


class Settings(Record):
    on: bool = True
    folder: str = ""
    """Where the host has sent the backups, if anywhere."""
    database: str = ""
    """The one that was given that folder. These settings may have been copied along with it."""


class BackupFolder:
    """The settings are read at each use, so a running server follows a change."""

    def __init__(self, database: Path) -> None:
        self.database = database
        self.home = beside(database, "backups")
        """Holds the settings, and the backups too unless they were sent elsewhere."""
        self._settings = self.home / "settings.json"

    @property
    def settings(self) -> Settings:
        try:
            return msgspec.json.decode(self._settings.read_bytes(), type=Settings)
        except (OSError, ValueError, msgspec.DecodeError):
            return Settings()

    @property
    def path(self) -> Path:
        """Where the next backup goes."""
        return Path(self.settings.folder or self.home)

    def backups(self) -> list[Backup]:
        """The newest first. Those from before a move still count."""
        return backups_in(*{self.path, self.home})

    def undamaged(self) -> list[Backup]:
        return [backup for backup in self.backups() if not backup.damaged]

    def is_out_of_reach(self) -> bool:
        """As on a drive that is unplugged."""
        return bool(self.settings.folder) and not self.path.exists()

    def has_any(self) -> bool:
        return bool(self.backups()) or self.is_out_of_reach()

    def next_name(self, made: datetime, upgrading: int, damaged: bool) -> str:
        number = max((backup.number for backup in self.backups()), default=0) + 1
        why = f"-before-upgrading-{upgrading}" if upgrading else ""
        return f"backup-{number:04}-{made:{_TIME}}{why}{'-damaged' if damaged else ''}.db"

    def switch(self, on: bool) -> None:
        self._save(replace(self.settings, on=on))

    def move_into(self, parent: Path) -> None:
        if parent in (self.home, self.home.parent):
            self._save(Settings())
        elif parent in (self.path, self.path.parent):
            self.switch(True)
        elif not parent.is_dir():  # To make it would hide a slip of the finger.
            raise Refusal("bad_option", f"There is no folder {parent}; make it, or check its name.")
        else:
            self._take_folder_in(parent)

    def keep_apart(self) -> None:
        """A copy of a database leaves the original its folder. One that was moved keeps it."""
        settings = self.settings
        if settings.database in ("", str(self.database)) or self.is_out_of_reach():
            return
        original = Path(settings.database)
        if original.exists() and not original.samefile(self.database):
            self._take_folder_in(self.path.parent)
        else:
            self._save(replace(settings, database=str(self.database)))

    @contextmanager
    def turn(self, *, wait: bool) -> Iterator[None]:
        """The right to make a backup. A file's server always has it. Raises `filelock.Timeout`."""
        self.database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with writers_lock(self.database).acquire(blocking=wait):
            yield

    def _take_folder_in(self, parent: Path) -> None:
        """A new one, so that no database ever prunes another's backups."""
        names = (self.home.name + (f"-{n}" if n > 1 else "") for n in count(1))
        folder = next(parent / name for name in names if not (parent / name).exists())
        with refusing("make a folder in", parent):
            folder.mkdir(mode=0o700)
        self._save(Settings(folder=str(folder), database=str(self.database)))

    def _save(self, settings: Settings) -> None:
        with refusing("write", self._settings):
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = beside(self._settings, "draft")
            draft.write_bytes(msgspec.json.encode(settings))
            draft.replace(self._settings)


def backups_in(*folders: Path) -> list[Backup]:
    """The newest first."""
    found: list[Backup | None] = []
    for folder in folders:
        with suppress(OSError):
            found += map(_backup_at, folder.iterdir())
    return sorted(filter(None, found), key=lambda backup: backup.number, reverse=True)


def _backup_at(path: Path) -> Backup | None:
    """None for a file under any name that was not given here."""
    if named := _NAME.fullmatch(path.name):
        with suppress(ValueError):
            made = datetime.strptime(named[2], _TIME)
            number, upgrading = int(named[1]), int(named[3] or 0)
            return Backup(path, number, made, upgrading, bool(named[4]), bool(named[5]))
    return None
