"""Whole files, which cross the host's connection in pieces: imports, backups and restores."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from tabletale.data.store.location import open_reader
from tabletale.domain.kernel.command import Text
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.frames import Seq
from tabletale.server.host.context import JobContext
from tabletale.server.host.operation import Hosting, Job
from tabletale.server.log.archive.copy_result import copy_result
from tabletale.server.log.archive.copying import import_log
from tabletale.server.log.archive.log import Log, filed_log
from tabletale.server.log.archive.restoring import restore_sessions
from tabletale.server.ops.limits import MIB

PIECE_BYTES = MIB

_UPLOAD = "upload"
_BACKUP = "backup"
_UNNAMED = "The upload"


class UploadPiece(Job, tag="upload"):
    """Send the next piece of a file. Offset 0 begins a new one."""

    offset: Seq
    data: Annotated[bytes, Meta(max_length=PIECE_BYTES)]

    def work(self, hosting: Hosting, context: JobContext) -> dict[str, Any]:
        with context.file(_UPLOAD).open("ab" if self.offset else "wb") as file:
            if file.tell() != self.offset:
                raise Refusal("bad_field", f"The upload goes on from offset {file.tell()}.")
            return {"size": self.offset + file.write(self.data)}


class ImportUpload(Job, tag="import"):
    """Make a session of the uploaded export."""

    name: Text = _UNNAMED

    def work(self, hosting: Hosting, context: JobContext) -> dict[str, Any]:
        with uploaded_log(context, self.name) as log:
            copied = import_log(log, hosting.runtime.write_and_wait, context.progress)
        return copy_result(copied, hosting.bases)


class BackUp(Job, tag="backup"):
    """Give a piece of a copy of the whole store. Offset 0 makes the copy."""

    offset: Seq = 0
    most: Annotated[int, Meta(ge=1, le=PIECE_BYTES)] = PIECE_BYTES
    """The largest piece to give, in bytes."""

    def work(self, hosting: Hosting, context: JobContext) -> dict[str, Any]:
        path = context.file(_BACKUP)
        if not self.offset:
            path.unlink(missing_ok=True)
            hosting.reader.backup(path)
        elif not path.exists() or self.offset >= path.stat().st_size:
            raise Refusal("bad_field", "That offset is not the `next` of a piece. Begin with 0.")
        with path.open("rb") as file:
            file.seek(self.offset)
            data, reached = file.read(self.most), file.tell()
        made = path.stat()
        name = f"tabletale-{datetime.fromtimestamp(made.st_mtime):%Y-%m-%d-%H%M}.db"
        piece = {"data": data, "name": name, "size": made.st_size}
        return piece | ({"next": reached} if reached < made.st_size else {})


class RestoreUpload(Job, tag="restore"):
    """Add the sessions of the uploaded backup that the store lacks. Nothing is overwritten."""

    name: Text = _UNNAMED

    def work(self, hosting: Hosting, context: JobContext) -> dict[str, Any]:
        path = _uploaded(context).resolve()
        try:
            with closing(open_reader(path)) as backup:
                write = hosting.runtime.write_and_wait
                result = restore_sessions(backup, hosting.reader, write, context.progress)
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.message.replace(str(path), self.name)) from refusal
        if backups := hosting.runtime.backups:
            backups.check_again()
        return {
            "restored": [copy_result(copied, hosting.bases) for copied in result.restored],
            "present": result.present,
            "failed": result.failed,
            "put_away": result.put_away,
        }


@contextmanager
def uploaded_log(context: JobContext, name: str = _UNNAMED) -> Iterator[Log]:
    with _uploaded(context).open("rb") as file, filed_log(file, name, context.progress) as log:
        yield log


def _uploaded(context: JobContext) -> Path:
    path = context.file(_UPLOAD)
    if not path.exists():
        raise Refusal("no_upload", "Send the file first, with `upload`, on this same connection.")
    return path
