"""What to tell the host of a damaged database: the newest good backup, and how to restore it."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from tabletale.data.store.backups.checking import Damage, changed_since, find_damage, is_good
from tabletale.data.store.backups.folder import Backup, BackupFolder
from tabletale.data.store.location import open_reader
from tabletale.server.ops.command_line import command_line


class Trouble(NamedTuple):
    sentences: str
    restore: str | None = None
    """The command line that mends it."""


def diagnose(folder: BackupFolder) -> tuple[Damage, Trouble] | None:
    """Reads the whole database and, if that is damaged, its backups until one is good."""
    damage = find_damage(folder.database, folder)
    return damage and (damage, _advice(damage, folder))


def _advice(damage: Damage, folder: BackupFolder) -> Trouble:
    database, backups = folder.database, folder.backups()
    afresh = ""
    if not database.exists():
        afresh = f"To begin again with no sessions, rename the folder {folder.home}. "
    good = next(filter(is_good, backups), None)
    if damage.kind == "picture":
        if not (good and _has_picture(good, damage)):
            return Trouble("No good backup has that picture. Upload it again at the table.")
        how = "This puts the picture back, and changes nothing else:"
        return Trouble(f"{_named(good)} {how}", _restore(good.path, database))
    if not good:
        return Trouble(
            f"{afresh}There is no good backup in {folder.path}. If you have one elsewhere, stop "
            "Tabletale and run this, with its path in place of FILE:",
            _restore(Path("FILE"), database, "--replace"),
        )
    if damage.session and _played_since(good, database) - {damage.session}:
        how = (
            "Other sessions were played after it, so this leaves them alone, and adds that one "
            "as it was then, with new links. Afterwards, delete the damaged one. Run:"
        )
        return Trouble(f"{_named(good)} {how}", _restore(good.path, database))
    kept = " The damaged file is kept, under another name." if database.exists() else ""
    how = "To go back to it, stop Tabletale if it is running, and run:"
    return Trouble(
        f"{afresh}{_named(good)}{kept} {how}", _restore(good.path, database, "--replace")
    )


def _named(backup: Backup) -> str:
    return f"The newest good backup is {backup.path.name}, of {backup.made:%A %d %B, %H:%M}."


def _restore(backup: Path, database: Path, *options: str) -> str:
    return command_line("restore", backup, "--db", database, *options)


def _has_picture(backup: Backup, damage: Damage) -> bool:
    with closing(open_reader(backup.path)) as reader:
        return damage.digest in reader.attachments(damage.session)


def _played_since(backup: Backup, database: Path) -> set[str]:
    with closing(open_reader(database)) as reader:
        return changed_since(backup, reader)
