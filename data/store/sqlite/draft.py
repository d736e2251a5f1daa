"""A backup of another kind of store, while it is being written."""

from collections.abc import Iterable, Sequence

from tabletale.data.store.records import Row
from tabletale.data.store.sqlite.writer import SqliteStore, add_rows


class Draft(SqliteStore):
    """Takes a damaged session as it is, so the others are saved and a check finds the damage."""

    def import_rows(self, session: str, rows: Sequence[Row]) -> None:
        with self._writing() as db:
            add_rows(db, rows)

    def cite(self, session: str, digests: Iterable[str]) -> None:
        """Records that the session needs these packs, even if they are lost."""
        with self._writing() as db:
            cited = ((session, digest) for digest in digests)
            db.executemany("INSERT OR IGNORE INTO citations VALUES (?, ?)", cited)
