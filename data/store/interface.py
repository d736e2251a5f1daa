"""What every store offers. `tests/data/store/test_contract.py` holds each one to it.

All calls block, and any may raise `StoreFailure`. A session that does not exist reads as empty.
"""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Protocol

from tabletale.data.store.failures import Conflict, Repeated
from tabletale.data.store.pieces import END, Piece
from tabletale.data.store.records import (
    NO_EFFECTS,
    Append,
    Effects,
    NewSession,
    Row,
    SessionInfo,
    Snapshot,
    Status,
)


class Reader(Protocol):
    """Sees only what is committed. Any thread may call it, and it never waits for the writer."""

    def sessions(self) -> list[SessionInfo]:
        """Every session, the last played first. Archived and deleted ones read like any other."""

    def is_unused(self) -> bool:
        """Whether it has never had a session."""

    def session(self, session: str) -> SessionInfo | None: ...

    def rows(
        self, session: str, first: int = 1, last: int | None = None, *, backward: bool = False
    ) -> Iterator[Row]:
        """Entries `first` to `last` inclusive, in constant memory; `last` defaults to the head.

        The iterator holds nothing open, so it may be dropped, or moved between threads.
        """

    def is_whole(self, session: str, last: int) -> bool:
        """Whether entries 1 to `last` are all there. It goes through the index, not the entries."""

    def find_command(self, session: str, seat: str, command_id: str) -> Row | None:
        """The entry that this seat's command made."""

    def tokens(self, session: str) -> dict[str, str]:
        """Each holder (a seat, `INVITE` or `SPECTATOR`) to its token."""

    def joins(self, session: str) -> dict[str, str]:
        """The hash of each join secret, to the seat that it made."""

    def pack(self, digest: str) -> bytes | None: ...

    def packs(self) -> list[str]:
        """The digest of every pack, in order."""

    def citations(self, session: str) -> set[str]:
        """The packs that a session needs. Tables from before these were listed show no lost one."""

    def attachment(
        self, session: str, digest: str, start: int = 0, stop: int = END
    ) -> bytes | None:
        """Its bytes, or a slice that starts within them. None unless this session has it."""

    def attachments(self, session: str, after: str = "", most: int = END) -> dict[str, int]:
        """The size of each that the session has, by digest, in order; or of some after a digest."""

    def snapshot(self, session: str, version: str, at: int | None = None) -> Snapshot | None:
        """The latest snapshot of this version, or the nearest at or before entry `at`."""

    def snapshots(self, session: str) -> Iterator[Snapshot]:
        """All of a session's, of any version, the earliest first."""

    def backup(self, destination: Path) -> None:
        """Copy one moment of the whole store to a new SQLite file, while play goes on."""

    def close(self) -> None: ...


class Store(Reader, Protocol):
    """Adds writing, for one thread at a time. Each write is atomic, and durable on return."""

    def create(self, new: NewSession, rows: Sequence[Row], effects: Effects = NO_EFFECTS) -> None:
        """Make a session with its first rows and their effects, or raise `SessionExists`."""

    def append(self, batch: Sequence[Append]) -> list[Conflict | Repeated | None]:
        """Commit many sessions' appends at once, and give the outcome of each, in order.

        An append is `Repeated` if the log had the seat and command id of its first row before.
        That, or a conflict, fails it alone. A `StoreFailure` is raised, and fails them all.
        """

    def begin_import(self, new: NewSession) -> None:
        """Reserve the id, or raise `SessionExists`. Readers see nothing until `finish_import`."""

    def import_rows(self, session: str, rows: Sequence[Row]) -> None:
        """Add the next rows of an import, or raise `Conflict` if they are not the next."""

    def finish_import(self, session: str, effects: Effects = NO_EFFECTS) -> None:
        """Show the session, with these effects and every attachment that was staged for it."""

    def abandon_import(self, session: str) -> None:
        """Delete an unfinished import; a finished session is never touched.

        An import whose process died is deleted when the store is next opened for writing.
        """

    def set_status(self, session: str, was: Status, status: Status, time: int) -> bool:
        """Whether the session's status was `was`, and so has changed. It `recall`s it as well.

        A deleted session takes no append. Nothing brings back a purged one.
        """

    def recall(self, session: str) -> int:
        """Ends any server's claim to a session, and gives the epoch that an append now needs."""

    def expire(self, now: int) -> None:
        """Purges the deleted sessions whose time in the bin is up. Call it now and then.

        The longest step between calls is not counted, so a clock that is set wrong purges nothing.
        """

    def sweep(self) -> bool:
        """Removes a little of a purged session, or gives False if nothing is left of any.

        A pack or attachment goes with the last session that has it. To `create` or import a session
        under a purged one's id finishes that sweep first.
        """

    def stage(self, session: str, pieces: Sequence[Piece]) -> None:
        """Store pieces of attachments ahead of their commit, which is then quick. None shows yet.

        A stored piece that differs is replaced, so a sound copy mends a damaged attachment.
        If the commit does not come, `unstage` them. Those of a process that died are deleted when
        the store is next opened for writing.
        """

    def unstage(self, session: str, digests: Collection[str]) -> None:
        """Delete what was staged of these. One that was committed is never touched."""

    def commit_staged(self, session: str, digest: str) -> None:
        """Show an attachment that was staged, with no entry: one that the session had lost."""

    def save_pack(self, digest: str, body: bytes) -> None:
        """Keep a pack. A stored one that differs is replaced, so a sound copy mends it."""

    def save_snapshot(self, snapshot: Snapshot) -> None:
        """Keep a snapshot, in place of any other at the same entry."""

    def delete_snapshots(self, session: str | None = None) -> None:
        """Drop one session's snapshots, or everyone's."""
