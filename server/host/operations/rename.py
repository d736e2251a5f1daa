"""Renaming a session. Its title is a fact of its log, so a new one is an entry like any other."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from tabletale.data.store.failures import Conflict
from tabletale.domain.features.table.titles import Retitle
from tabletale.domain.kernel.audience import HOST
from tabletale.domain.kernel.command import Name
from tabletale.domain.kernel.names import proper
from tabletale.domain.kernel.record import replace
from tabletale.protocol.codecs import MSGPACK
from tabletale.protocol.frames import digest_of
from tabletale.protocol.requests import check_text
from tabletale.server.host.operation import Hosting, Operation
from tabletale.server.host.operations.listing import summary_of
from tabletale.server.log.drafts import Submission
from tabletale.server.log.finding import kept_session
from tabletale.server.log.tokens import new_token
from tabletale.server.ops.limits import Limits
from tabletale.server.ops.refusals import unavailable
from tabletale.server.session.journal import Journal
from tabletale.server.session.live import LiveSession

_TRIES = 5


class Rename(Operation, tag="rename"):
    """Give a session another title."""

    session: Name
    title: Name

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        check_text(self.title, "The title")
        title, named = proper(self.title, "session"), self.session
        for _ in range(_TRIES):
            info = await hosting.runtime.read(partial(kept_session, hosting.reader, named))
            if info.title == title:
                return summary_of(info)
            named = info.id
            submission = Submission(HOST, new_token(), digest_of(title), Retitle(title))
            live = None if hosting.sessions is None else hosting.sessions.playing(info.id)
            if live is None or not await _commit_live(live, submission):
                await _commit_stored(hosting, info.id, submission)
        raise unavailable(f"{info.title} is too busy just now. Try again in a moment.")


async def _commit_live(session: LiveSession, submission: Submission) -> bool:
    """False if the session turns out to be stale. If it closes first, nothing may be stored."""
    sender = _Sender()
    session.submit(sender, submission, sender.settle)
    error = await sender.outcome
    if error and not isinstance(error, Conflict):
        raise error
    return error is None


async def _commit_stored(hosting: Hosting, id: str, submission: Submission) -> None:
    """Returns with nothing stored if another entry came first. A server that plays the session
    has to read it again, so its clients reconnect."""
    runtime = hosting.runtime
    journal = await runtime.load(
        lambda: Journal(hosting.reader, id, runtime, Limits(), hosting.bases)
    )
    append = journal.draft(submission, runtime.now()).append
    await runtime.write(lambda store: store.append([replace(append, epoch=store.recall(id))]))
    if hosting.sessions is not None:
        await hosting.sessions.evict(id)


class _Sender:
    """The `Connection` that the host's command comes from. It has no seat, and is sent no entry."""

    codec = MSGPACK

    def __init__(self) -> None:
        self.outcome: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()

    def settle(self, error: Exception | None) -> None:
        if not self.outcome.done():
            self.outcome.set_result(error)

    def close(self, *, reconnect: bool) -> None:
        self.settle(None)

    def send(self, frame: bytes) -> None: ...

    def answered(self) -> None: ...

    def allow_uploads(self, allowed: bool) -> None: ...

    def when_drained(self, then: Callable[[], None]) -> None: ...
