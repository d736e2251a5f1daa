"""The note that a server leaves beside its database, so that writing commands can ask it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from tabletale.data.store.location import Location, database_path, shared_address
from tabletale.data.store.sqlite.files import beside, has_writer, refusing
from tabletale.domain.kernel.record import Record


class Host(Record):
    address: str
    token: str


@contextmanager
def announce_host(location: Location, host: Host) -> Iterator[None]:
    """Leave the note, readable by the owner alone. Call this with the store open for writing."""
    note = beside(database_path(location), "host")
    draft = beside(note, "draft")
    with refusing("write", note):
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(msgspec.json.encode(host))
        draft.replace(note)
    try:
        yield
    finally:
        note.unlink(missing_ok=True)


def find_host(location: Location) -> Host | None:
    """A server that is writing to this database now. A dead server's note is ignored."""
    if address := shared_address(location):
        from tabletale.data.store.postgres.leases import running_server

        running = running_server(address)
        return Host(running[0].address, running[1]) if running else None
    path = database_path(location)
    host = _read(beside(path, "host"))
    return host if host and has_writer(path) else None


def cluster_base(location: Location) -> str | None:
    """The start of links, if this is a shared database that has a server."""
    if address := shared_address(location):
        from tabletale.data.store.postgres.leases import running_server

        if running := running_server(address):
            return running[0].base
    return None


def _read(note: Path) -> Host | None:
    try:
        return msgspec.json.decode(note.read_bytes(), type=Host)
    except (OSError, ValueError, msgspec.DecodeError):
        return None
