"""Reading a whole database, or a backup, to learn whether anything in it is damaged."""

from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple

from tabletale.data.attachments import is_sound
from tabletale.data.chain import BrokenChain, checked
from tabletale.data.store.backups.folder import Backup, BackupFolder
from tabletale.data.store.interface import Reader
from tabletale.data.store.records import KEPT, SessionInfo
from tabletale.data.store.sqlite.backup import require_intact
from tabletale.data.store.sqlite.files import is_blank, is_ours, refusing
from tabletale.data.store.sqlite.reader import SqliteReader
from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.domain.kernel.refusal import Refusal

DAMAGE_CODES = ("store_damaged", "damaged", "broken_chain")
"""The refusals that can mean a damaged database."""


class Damage(NamedTuple):
    kind: Literal["file", "log", "pack", "picture"]
    sentence: str
    session: str = ""
    digest: str = ""


def find_damage(path: Path, folder: BackupFolder | None = None) -> Damage | None:
    """The worst that is wrong in that file. Its backups show what it should not have lost."""
    try:
        require_present(path)
        with closing(SqliteReader(path)) as reader:
            require_intact(path)
            return next(damage_in(reader, folder), None)
    except Refusal as refusal:
        if refusal.code != "store_damaged":
            raise
        return Damage("file", refusal.message)


def damage_in(reader: Reader, folder: BackupFolder | None = None) -> Iterator[Damage]:
    """The worst first. The bin is left out, so to delete a damaged session mends its database."""
    infos = [info for info in reader.sessions() if info.status in KEPT]
    for damage in chain(
        filter(None, (log_damage(reader, info) for info in infos)),
        _damaged_parts(reader, infos),
        _lost_pictures(reader, infos, folder) if folder else (),
    ):
        if reader.session(damage.session):  # Or else it was purged while it was being read.
            yield damage


def log_damage(reader: Reader, info: SessionInfo) -> Damage | None:
    """What is wrong with the session's entries, up to the head that `info` has."""
    try:
        for _ in checked(reader.rows(info.id, 1, info.head), last=max(info.head, 1)):
            checkpoint()
    except BrokenChain as broken:
        return Damage("log", f"{_named(info)} is damaged. {broken.message}", info.id)
    return None


def goes_on_from(reader: Reader, earlier: SessionInfo) -> bool:
    """Whether the session has the entry that was its last at that time."""
    checkpoint()
    last = reader.rows(earlier.id, earlier.head, earlier.head)
    return any(row.hash == earlier.head_hash for row in last)


def gone_back(earlier: Path, later: Path) -> list[SessionInfo]:
    """The sessions that have entries in the one backup, and lack them in the other."""
    with (
        suppress(Refusal),
        closing(SqliteReader(earlier)) as old,
        closing(SqliteReader(later)) as new,
    ):
        still_kept = {info.id for info in new.sessions() if info.status in KEPT}
        return [i for i in old.sessions() if i.id in still_kept and not goes_on_from(new, i)]
    return []


def require_present(path: Path) -> None:
    """For a path that is known to have had a database of ours."""
    with refusing("read", path):
        if is_blank(path):
            how = "is empty" if path.exists() else "is missing"
            raise Refusal("store_damaged", f"{path} {how}.")
        if path.is_file() and not is_ours(path):
            raise Refusal("store_damaged", f"{path} is damaged: its start has been overwritten.")


def is_good(backup: Backup) -> bool:
    """It was checked when it was made, but a disk can have spoiled it since."""
    with suppress(Refusal):
        return not backup.damaged and find_damage(backup.path) is None
    return False


def changed_since(backup: Backup, reader: Reader) -> set[str]:
    """The sessions that the backup does not have as they are now. All, if it cannot be read."""
    changed = {info.id: info for info in reader.sessions()}
    with suppress(Refusal), closing(SqliteReader(backup.path)) as old:
        for info in old.sessions():
            checkpoint()
            if (now := changed.get(info.id)) and _standing(old, info) == _standing(reader, now):
                del changed[info.id]
    return set(changed)


def _standing(reader: Reader, info: SessionInfo) -> object:
    return info.head_hash, info.title, info.status, reader.tokens(info.id)


def _damaged_parts(reader: Reader, infos: list[SessionInfo]) -> Iterator[Damage]:
    """Each is read once, and put down to one of the sessions that have it."""
    packs = {digest: info for info in infos for digest in reader.citations(info.id)}
    for digest, info in packs.items():
        checkpoint()
        if not is_sound(digest, reader.pack(digest)):
            yield Damage("pack", f"{_named(info)} has a lost or damaged pack.", info.id, digest)
    pictures = {digest: info for info in infos for digest in reader.attachments(info.id)}
    for digest, info in pictures.items():
        checkpoint()
        if not is_sound(digest, reader.attachment(info.id, digest)):
            yield Damage("picture", f"{_named(info)} has a damaged picture.", info.id, digest)


def _lost_pictures(
    reader: Reader, infos: list[SessionInfo], folder: BackupFolder
) -> Iterator[Damage]:
    """A session that went on from a backup has every picture that it had then."""
    for backup in folder.undamaged()[:1]:
        with suppress(Refusal), closing(SqliteReader(backup.path)) as old:
            for info in infos:
                if (earlier := old.session(info.id)) and goes_on_from(reader, earlier):
                    for lost in old.attachments(info.id).keys() - reader.attachments(info.id):
                        yield Damage(
                            "picture", f"{_named(info)} has lost a picture.", info.id, lost
                        )


def _named(info: SessionInfo) -> str:
    return f"Session {info.id} ({info.title})"
