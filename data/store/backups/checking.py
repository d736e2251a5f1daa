"""Reading a whole database, or a backup, to learn whether anything in it is damaged."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from tabletale.data.attachments import attachment_digest
from tabletale.data.chain import BrokenChain, checked
from tabletale.data.store.backups.folder import Backup, BackupFolder
from tabletale.data.store.interface import Reader
from tabletale.data.store.records import Row, SessionInfo
from tabletale.data.store.sqlite.backup import require_intact
from tabletale.data.store.sqlite.files import is_blank, is_ours, refusing
from tabletale.data.store.sqlite.reader import SqliteReader
from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.domain.kernel.refusal import Refusal

DAMAGE_CODES = ("store_damaged", "damaged", "broken_chain")
"""The refusals that can mean a damaged database."""


class Damage(NamedTuple):
    kind: Literal["file", "log", "picture"]
    sentence: str
    session: str = ""
    digest: str = ""


def find_damage(path: Path, folder: BackupFolder | None = None) -> Damage | None:
    """The worst that is wrong in that file. Its backups show what it should not have lost."""
    try:
        require_present(path)
        with closing(SqliteReader(path)) as reader:
            require_intact(path)
            return (
                next(_damaged_logs(reader), None)
                or next(_damaged_pictures(reader), None)
                or (_lost_picture(reader, folder) if folder else None)
            )
    except Refusal as refusal:
        if refusal.code != "store_damaged":
            raise
        return Damage("file", refusal.message)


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


def _wanted(reader: Reader) -> list[SessionInfo]:
    """To delete a damaged session is one way to make its database sound again."""
    return [info for info in reader.sessions() if info.status != "deleted"]


def _damaged_logs(reader: Reader) -> Iterator[Damage]:
    for info in _wanted(reader):
        try:
            last = deque(checked(_pausing(reader.rows(info.id, 1, info.head))), maxlen=1)
            if (reached := last[0].seq if last else 0) < info.head:
                raise BrokenChain(reached + 1, "is missing")
        except BrokenChain as broken:
            yield Damage("log", f"{_named(info)} is damaged. {broken.message}", info.id)
    for digest in reader.packs():
        checkpoint()
        if attachment_digest(reader.pack(digest) or b"") != digest:
            yield Damage("log", "One of the packs that the sessions use is damaged.")


def _damaged_pictures(reader: Reader) -> Iterator[Damage]:
    sound: set[str] = set()
    for info in _wanted(reader):
        for digest in reader.attachments(info.id).keys() - sound:
            checkpoint()
            if attachment_digest(reader.attachment(info.id, digest) or b"") == digest:
                sound.add(digest)
            else:
                yield Damage("picture", f"{_named(info)} has a damaged picture.", info.id, digest)


def _lost_picture(reader: Reader, folder: BackupFolder) -> Damage | None:
    """A session that went on from a backup has every picture that it had then."""
    wanted = {info.id for info in _wanted(reader)}
    for backup in [backup for backup in folder.backups() if not backup.damaged][:1]:
        with suppress(Refusal), closing(SqliteReader(backup.path)) as old:
            for info in filter(lambda info: info.id in wanted, old.sessions()):
                checkpoint()
                then = next(reader.rows(info.id, info.head, info.head), None)
                if then and then.hash == info.head_hash:
                    for lost in old.attachments(info.id).keys() - reader.attachments(info.id):
                        sentence = f"{_named(info)} has lost a picture."
                        return Damage("picture", sentence, info.id, lost)
    return None


def _pausing(rows: Iterator[Row]) -> Iterator[Row]:
    for row in rows:
        checkpoint()
        yield row


def _named(info: SessionInfo) -> str:
    return f"Session {info.id} ({info.title})"
