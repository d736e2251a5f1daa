"""Verifying, exporting and forking a session of the store."""

from typing import Any

import msgspec

from tabletale.domain.kernel.command import Name, Text
from tabletale.protocol.frames import Seq
from tabletale.protocol.requests import check_text
from tabletale.server.host.context import JobContext
from tabletale.server.host.operation import Hosting, Job
from tabletale.server.host.operations.transfers import uploaded_log
from tabletale.server.log.archive.copy_result import copy_result
from tabletale.server.log.archive.copying import fork_log
from tabletale.server.log.archive.exporting import Format, export_page
from tabletale.server.log.archive.log import Log, stored_log
from tabletale.server.log.archive.seat_story import seat_named
from tabletale.server.log.archive.verifying import verify


class VerifySession(Job, tag="verify"):
    """Check a session's chain, and decide every command again."""

    session: Name

    def work(self, hosting: Hosting, context: JobContext) -> dict[str, Any]:
        return verify(stored_log(hosting.reader, self.session), progress=context.progress)


class ExportSession(Job, tag="export"):
    """Give one page of a session's export."""

    session: Name
    format: Format = "jsonl"
    seat: Name | None = msgspec.field(default=None, name="as")
    cursor: Text | None = None

    def work(self, hosting: Hosting, context: JobContext) -> dict[str, Any]:
        log = stored_log(hosting.reader, self.session)
        seat = None if self.seat is None else seat_named(log, self.seat)
        return export_page(log, self.format, seat, self.cursor, context.progress)


class ForkSession(Job, tag="fork"):
    """Make a new session from an entry of a session, or with none named, of the uploaded export."""

    at: Seq
    session: Name | None = None
    rehearsal: bool = False
    title: Name | None = None

    def work(self, hosting: Hosting, context: JobContext) -> dict[str, Any]:
        check_text(self.title or "", "The title")
        if self.session is not None:
            return self._fork(stored_log(hosting.reader, self.session), hosting, context)
        with uploaded_log(context) as log:
            return self._fork(log, hosting, context)

    def _fork(self, log: Log, hosting: Hosting, context: JobContext) -> dict[str, Any]:
        copied = fork_log(
            log,
            self.at,
            hosting.runtime.write_and_wait,
            hosting.runtime.now(),
            rehearsal=self.rehearsal,
            title=self.title,
            progress=context.progress,
        )
        return copy_result(copied, hosting.bases)
