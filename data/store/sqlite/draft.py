"""A backup of another kind of store, while it is being written."""

from collections.abc import Sequence

from tabletale.data.store.interface import Reader
from tabletale.data.store.records import Row, SessionInfo, Snapshot
from tabletale.data.store.sqlite.writer import SqliteStore, add_rows


class Draft(SqliteStore):
    """Takes a damaged session as it is, so the others are saved and a check finds the damage."""

    def import_rows(self, session: str, rows: Sequence[Row]) -> None:
        with self._writing() as db:
            add_rows(db, rows)

    def record_losses(self, source: Reader, info: SessionInfo) -> None:
        """Keeps what shows that a copied session has lost a pack, or the end of its log."""
        with self._writing() as db:
            cited = ((info.id, digest) for digest in source.citations(info.id))
            db.executemany("INSERT OR IGNORE INTO citations VALUES (?, ?)", cited)
        if (copy := self.session(info.id)) and copy.head < info.head:
            self.save_snapshot(Snapshot(info.id, info.head, "lost", b""))  # It counts as the head.
