"""Copying all that one store holds into another, of either kind. Nothing is ever overwritten."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import zip_longest
from pathlib import Path

from tabletale.data.attachments import is_sound
from tabletale.data.store.citations import digests_in
from tabletale.data.store.failures import StoreFailure
from tabletale.data.store.interface import Reader, Store
from tabletale.data.store.pieces import in_batches
from tabletale.data.store.records import Effects, NewSession, Row, SessionInfo
from tabletale.data.store.sqlite.backup import require_free, require_room
from tabletale.data.store.sqlite.files import refusing, require_folder
from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.domain.kernel.refusal import Refusal

Progress = Callable[[int, int], None]
"""Told how many entries are done, and of how many."""

_BATCH_BYTES = 2**19


def copy_store(
    source: Reader, target: Store, progress: Progress = lambda done, total: None
) -> list[SessionInfo]:
    """Gives the sessions that both now hold. The source must not change meanwhile.

    Each session shows only once it is whole, and those that are there already are passed over,
    so a copy that was interrupted is finished by making it again.
    """
    infos = source.sessions()
    missing = [info for info in reversed(infos) if not _holds(target, source, info)]
    known = set(source.packs())
    for digest in known - set(target.packs()):
        target.save_pack(digest, source.pack(digest) or b"")
    done, total = 0, sum(info.head for info in missing)
    for info in missing:
        id, cited = info.id, set[str]()
        new = NewSession(
            id, info.title, info.ruleset, info.created, info.played, info.status, info.since
        )
        target.begin_import(new)
        try:
            for rows in _batches(source.rows(id, 1, info.head)):
                target.import_rows(id, rows)
                cited.update(digest for row in rows for digest in digests_in(row.body))
                progress(done := done + len(rows), total)
            for snapshot in source.snapshots(id):
                checkpoint()
                target.save_snapshot(snapshot)
            for pieces in in_batches(_attachments(source, target, id)):
                target.stage(id, pieces)
            packs = {digest: source.pack(digest) or b"" for digest in cited & known}
            target.finish_import(id, Effects(source.tokens(id), source.joins(id), packs))
        except BaseException:
            with suppress(StoreFailure):
                target.abandon_import(id)
            raise
    return infos


def compare_stores(source: Reader, target: Reader) -> None:
    """Reads every entry and attachment back from the target, and refuses at a difference."""
    for info in source.sessions():
        for ours, theirs in zip_longest(source.rows(info.id), target.rows(info.id, 1, info.head)):
            if ours != theirs:
                raise _differs(f"Entry {(ours or theirs).seq}", info.id)
        if (there := target.session(info.id)) and there.head < info.head:
            raise _differs(f"Entry {there.head + 1}", info.id)
        for digest in source.attachments(info.id):
            body = target.attachment(info.id, digest) or b""
            if not is_sound(digest, body) and body != (source.attachment(info.id, digest) or b""):
                raise _differs(f"Attachment {digest}", info.id)


def _differs(what: str, session: str) -> Refusal:
    return Refusal(
        "copy_differs",
        f"{what} of session {session} differs in the copy. "
        "Keep to the original: stop every server that uses it, and copy it anew.",
    )


def copy_to_file(source: Reader, destination: Path, size: int) -> None:
    """Makes a backup, which is a SQLite database whatever kind of store it is of."""
    # Importing sqlite-utils takes a tenth of a second, which reading commands are spared.
    from tabletale.data.store.sqlite.draft import Draft

    with refusing("write", destination):
        require_folder(destination)
        require_free(destination)
        require_room(destination, 2 * size, spare=True)  # A draft, and then its compact copy.
        with (
            tempfile.TemporaryDirectory(dir=destination.parent, suffix=".partial") as folder,
            closing(Draft(Path(folder).resolve() / "draft.db")) as draft,
        ):
            for info in copy_store(source, draft):
                draft.record_losses(source, info)
            draft.backup(destination)


def _holds(target: Reader, source: Reader, info: SessionInfo) -> bool:
    there = target.session(info.id)
    if there is None:
        return False
    is_same = (there.head_hash, there.status) == (info.head_hash, info.status)
    if not is_same or target.tokens(info.id) != source.tokens(info.id):
        raise Refusal(
            "session_exists",
            f"The destination has another version of session {info.id}, so nothing was copied. "
            "Choose a database that does not.",
        )
    return True


def _attachments(source: Reader, target: Reader, session: str) -> Iterator[tuple[str, bytes]]:
    """A damaged one is copied as it is, but never over a copy that the target has."""
    for digest in source.attachments(session):
        checkpoint()
        body = source.attachment(session, digest) or b""
        if not is_sound(digest, body):
            held = (target.attachment(info.id, digest) for info in target.sessions())
            body = next(filter(None, held), body)
        yield digest, body


def _batches(rows: Iterable[Row]) -> Iterator[Sequence[Row]]:
    batch: list[Row] = []
    size = 0
    for row in rows:
        checkpoint()
        batch.append(row)
        size += len(row.body) + 100
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
