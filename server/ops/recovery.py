"""What to tell the host of a damaged database: the newest good backup, and how to restore it."""

from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tabletale.data.attachments import is_sound
from tabletale.data.store.backups.checking import (
    Damage,
    changed_since,
    damage_in,
    find_damage,
    gone_back,
    is_good,
)
from tabletale.data.store.backups.folder import Backup, BackupFolder
from tabletale.data.store.location import (
    Location,
    backup_folder,
    database_path,
    describe,
    open_reader,
    shared_address,
)
from tabletale.data.store.records import KEPT
from tabletale.data.store.sqlite.reader import SqliteReader
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.ops.command_line import command_line

_WITHOUT_BACKUP = {
    "log": "No good backup has that session. `tabletale fork` saves what came before the damage.",
    "pack": "No good backup has that pack. If you have a backup elsewhere, `tabletale restore` it.",
    "picture": "No good backup has that picture. Upload it again at the table.",
}


class Trouble(NamedTuple):
    sentences: str
    restore: str | None = None
    """The command line that mends it."""


def diagnose(location: Location) -> tuple[Damage, Trouble] | None:
    """Reads the whole database and, if that is damaged, its backups until one is good."""
    folder = backup_folder(location)
    if shared_address(location):
        damage = _damage_in_tables(location, folder)
    else:
        damage = find_damage(folder.database, folder)
    if damage is None:
        return None
    advice = _advice(damage, folder, location)
    return damage, advice._replace(sentences=_preface(damage, folder) + advice.sentences)


def lost_play(location: Location) -> Trouble | None:
    """What the newest backup lacks, of all that the one before it has."""
    for later, earlier in pairwise(backup_folder(location).undamaged()[:2]):
        if earlier.later_play and (sessions := gone_back(earlier.path, later.path)):
            titles = ", ".join(info.title for info in sessions)
            return Trouble(
                f"The database has gone back: {earlier.path.name} has later play of {titles}. "
                "If you did not mean that, this adds that play as a session of its own, with new "
                "links. Run:",
                _restore(earlier.path, location),
            )
    return None


def _damage_in_tables(location: Location, folder: BackupFolder) -> Damage | None:
    try:
        with closing(open_reader(location)) as reader:
            return next(damage_in(reader, folder), None)
    except Refusal as refusal:
        if refusal.code != "store_damaged":
            raise
        return Damage("file", refusal.message)


def _preface(damage: Damage, folder: BackupFolder) -> str:
    said = ""
    if folder.is_out_of_reach():
        said += f"Newer backups may be in {folder.path}, so first plug in its drive and try again. "
    if damage.kind == "file" and not folder.database.exists():
        said += f"If you meant to begin again with no sessions, rename the folder {folder.home}. "
    return said


def _advice(damage: Damage, folder: BackupFolder, location: Location) -> Trouble:
    backups = folder.backups()
    good = next((each for each in backups if _has(each, damage) and is_good(each)), None)
    if not good and damage.session:
        return Trouble(_WITHOUT_BACKUP[damage.kind])
    if not good:
        return Trouble(
            f"There is no good backup in {folder.path}.{_newer_but_damaged(backups)} If you have "
            "one elsewhere, stop Tabletale and run this, with its path in place of FILE:",
            _restore(Path("FILE"), location, *([] if shared_address(location) else ["--replace"])),
        )
    if how := _mending(damage, good, location):
        address = shared_address(location)
        password = ", with the password put in" if address and "password" in address.options else ""
        return Trouble(f"{_named(good)} {how} Run{password}:", _restore(good.path, location))
    later = "" if damage.session else _newer_but_damaged(backups[: backups.index(good)])
    kept = " The damaged file will be kept, under another name." if folder.database.exists() else ""
    how = "To go back to the backup, stop Tabletale if it is running, and run:"
    return Trouble(f"{_named(good)}{later}{kept} {how}", _restore(good.path, location, "--replace"))


def _mending(damage: Damage, good: Backup, location: Location) -> str:
    """What restoring into the database would do, unless it is better to replace it whole."""
    if damage.digest:
        return f"This puts the {damage.kind} back, and changes nothing else."
    adds = "adds that one as it was then, with new links. Afterwards, delete the damaged one."
    if shared_address(location) and not damage.session:
        return "This brings its sessions back, with their old links."
    if shared_address(location):
        return f"This leaves the other sessions alone, and {adds}"
    if damage.session and _played_since(good, database_path(location)) - {damage.session}:
        return f"Other sessions were played after it, so this leaves them alone, and {adds}"
    return ""


def _newer_but_damaged(backups: list[Backup]) -> str:
    for backup in backups:
        if backup.damaged:
            return (
                f" {backup.path.name} has later play, but a session in it is damaged; "
                "`restore` without --replace adds the others."
            )
    return ""


def _named(backup: Backup) -> str:
    return f"The newest good backup is {backup.path.name}, of {backup.made:%A %d %B, %H:%M}."


def _restore(backup: Path, location: Location, *options: str) -> str:
    return command_line("restore", backup, "--db", describe(location), *options)


def _has(backup: Backup, damage: Damage) -> bool:
    """Whether it has what is damaged. What lies in its bin was never checked."""
    if not damage.session:
        return True
    with suppress(Refusal), closing(SqliteReader(backup.path)) as reader:
        info = reader.session(damage.session)
        if damage.kind == "pack":
            return is_sound(damage.digest, reader.pack(damage.digest))
        if damage.kind == "picture":
            return is_sound(damage.digest, reader.attachment(damage.session, damage.digest))
        return bool(info and info.status in KEPT)
    return False


def _played_since(backup: Backup, database: Path) -> set[str]:
    with closing(SqliteReader(database)) as reader:
        return changed_since(backup, reader)
