"""Restore: copying the sessions of a backup that a store lacks. It blocks, as all copying does."""

from functools import partial
from operator import methodcaller
from typing import NamedTuple

from tabletale.data.attachments import is_sound
from tabletale.data.entries import Damaged
from tabletale.data.store.backups.checking import goes_on_from, log_damage
from tabletale.data.store.interface import Reader, Store
from tabletale.data.store.pieces import in_batches
from tabletale.data.store.records import SessionInfo
from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.log.archive.attachments import BadAttachment, picture_body
from tabletale.server.log.archive.copying import Copied, Write, copying
from tabletale.server.log.archive.log import Progress, log_of, unwatched
from tabletale.server.log.archive.references import References
from tabletale.server.log.finding import put_away


class Restoration(NamedTuple):
    restored: list[Copied]
    present: list[str]
    """The sessions of which the store had every entry already."""
    failed: dict[str, str]
    """Why, by session."""
    put_away: dict[str, str]
    """Those of the backup that are archived or in the bin here, each with how to bring it back."""


def restore_sessions(
    backup: Reader, reader: Reader, write: Write, progress: Progress = unwatched
) -> Restoration:
    """Copies the backup's sessions, links and all. A damaged one does not hold back the others.

    A copy has the status that it had in the backup, and a session that is here keeps its own.
    """
    infos = backup.sessions()
    total, done = sum(info.head for info in infos), 0
    result = Restoration([], [], {}, {})
    _mend_packs(backup, reader, write)
    for info in reversed(infos):
        if is_here := goes_on_from(reader, info):
            _mend_attachments(backup, reader, write, info.id)
        if is_here and _has_all(reader, backup, info):
            result.present.append(info.id)
        else:
            try:
                result.restored.append(
                    _restore(backup, info, write, _within(progress, done, total))
                )
            except Refusal as refusal:
                if refusal.code not in ("broken_chain", "damaged", "unknown_ruleset"):
                    raise
                result.failed[info.id] = refusal.message
        done += info.head
    for id in (*result.present, *(copied.session for copied in result.restored)):
        if (here := reader.session(id)) and here.status != "active":
            result.put_away[id] = put_away(here).message
    return result


def _mend_packs(backup: Reader, reader: Reader, write: Write) -> None:
    for digest in backup.packs():
        checkpoint()
        if not is_sound(digest, reader.pack(digest)) and is_sound(
            digest, body := backup.pack(digest)
        ):
            write(methodcaller("save_pack", digest, body))


def _mend_attachments(backup: Reader, reader: Reader, write: Write, session: str) -> None:
    for digest in backup.attachments(session):
        checkpoint()
        if not is_sound(digest, reader.attachment(session, digest)):
            body = backup.attachment(session, digest) or b""
            if is_sound(digest, body):
                write(partial(_attach, session, digest, body))


def _attach(session: str, digest: str, body: bytes, store: Store) -> None:
    if store.session(session):
        for pieces in in_batches([(digest, body)]):
            store.stage(session, pieces)
        store.commit_staged(session, digest)


def _has_all(reader: Reader, backup: Reader, info: SessionInfo) -> bool:
    """Whether the store has every entry of a backup's session, and their pictures, unharmed."""
    if log_damage(reader, info):
        return False
    if backup.attachments(info.id, most=1):
        history = log_of(reader, info).history
        references = References(history)
        try:
            for row in history.rows(1, info.head):
                for picture in references.of(row).pictures:
                    picture_body(history, row.seq, picture)
        except (BadAttachment, Damaged):
            return False
    return True


def _restore(backup: Reader, info: SessionInfo, write: Write, progress: Progress) -> Copied:
    log = log_of(backup, info)
    with copying(log, write, info.id, info.created, info) as copy:
        copy.take(info.head, progress)
        if copy.head.session != info.id:
            return copy.finish()
        return copy.finish(backup.tokens(info.id), backup.joins(info.id))


def _within(progress: Progress, before: int, total: int) -> Progress:
    return lambda done, _: progress(before + done, total)
