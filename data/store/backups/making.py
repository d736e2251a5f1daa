"""Making an automatic backup. Only the holder of the database's lock, or of a `turn`, may."""

import logging
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from tabletale.data.store.backups.checking import find_damage, gone_back
from tabletale.data.store.backups.folder import BackupFolder
from tabletale.data.store.backups.pruning import prune
from tabletale.data.store.interface import Reader
from tabletale.data.store.sqlite.backup import flush_folder
from tabletale.data.store.sqlite.files import refusing
from tabletale.domain.kernel.refusal import Refusal

_UNFINISHED = "unfinished.partial"

log = logging.getLogger(__name__)


def back_up(reader: Reader, folder: BackupFolder, upgrading: int = 0) -> Path:
    """Copies, checks the copy, names it, and only then prunes.

    If one session is damaged, the copy still saves the play of the others. It is kept, marked
    as damaged, and then `damaged` is raised.
    """
    folder.keep_apart()
    path, damaged = _copy(reader, folder, folder.path, upgrading)
    if damaged:
        raise Refusal("damaged", damaged)
    return path


def back_up_before_upgrade(reader: Reader, folder: BackupFolder, version: int) -> None:
    """Refuses only a damaged file. An upgrade is all or nothing, so it can do without a backup."""
    if not folder.settings.on or not reader.sessions():
        return
    cause, places = "", [folder.home]
    with suppress(Refusal):
        folder.keep_apart()
        places.insert(0, folder.path)
    for into in dict.fromkeys(places):
        try:
            path, _ = _copy(reader, folder, into, version)
        except Refusal as refusal:
            if refusal.code == "store_damaged":
                raise
            cause = cause or refusal.message
        else:
            log.warning("Upgrading the database. A backup of it as it was is in %s", path)
            return
    log.warning(
        "Upgrading the database without a backup. %s The upgrade loses nothing, even if it is "
        "interrupted, but the earlier Tabletale will not open the result.",
        cause,
    )


def clear_unfinished(into: Path) -> None:
    shutil.rmtree(into / _UNFINISHED, ignore_errors=True)


def _copy(reader: Reader, folder: BackupFolder, into: Path, upgrading: int) -> tuple[Path, str]:
    """The new backup, and what is damaged in it, if anything."""
    draft = into / _UNFINISHED / "copy"
    clear_unfinished(into)
    try:
        with refusing("write to", into):
            into.mkdir(mode=0o700, exist_ok=True)  # Not its parents: a drive may be unplugged.
            draft.parent.mkdir(mode=0o700, exist_ok=True)
            try:
                reader.backup(draft)
            except Refusal as refusal:
                message = refusal.message.replace(str(draft), f"a backup in {into}")
                raise Refusal(refusal.code, message) from refusal
            damage = find_damage(draft, folder)
            if damage and damage.kind == "file":
                if original := folder.database.exists() and find_damage(folder.database):
                    raise Refusal("store_damaged", original.sentence)
                raise Refusal("bad_copy", f"The disk of {into} did not keep the backup whole.")
            if not damage:
                _save_later_play(folder, draft)
            path = into / folder.next_name(datetime.now(), upgrading, bool(damage))
            draft.rename(path)
            flush_folder(into)
    finally:
        clear_unfinished(into)
    prune([backup for backup in folder.backups() if backup.path.parent == into])
    return path, damage.sentence if damage else ""


def _save_later_play(folder: BackupFolder, copy: Path) -> None:
    """A log that lost its end is still a whole chain, as in a file that was copied without its WAL.

    The host may have meant to go back, so that is no damage. But what was lost must not be pruned.
    """
    for earlier in folder.undamaged()[:1]:
        if not earlier.later_play and gone_back(earlier.path, copy):
            with suppress(OSError):  # Windows does not rename a file that a program has open.
                earlier.mark_later_play()
