"""Exporting, verifying and forking, from a seat."""

from typing import Annotated, Any, cast

import msgspec

from tabletale.data.store.interface import Reader
from tabletale.domain.features.gm.bookmarks import BookmarkName
from tabletale.domain.features.table.open_session import TITLE
from tabletale.domain.kernel.command import ANYONE, GM_ONLY, ForGm, Name, Text
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.seats import require_owner
from tabletale.protocol.frames import Seq
from tabletale.server.log.archive.copy_result import copy_result
from tabletale.server.log.archive.copying import fork_log
from tabletale.server.log.archive.exporting import Format, export_page
from tabletale.server.log.archive.log import Log
from tabletale.server.log.archive.seat_story import seat_named
from tabletale.server.log.archive.verifying import verify
from tabletale.server.log.history import History
from tabletale.server.log.replay.landmarks import entry_named
from tabletale.server.log.replay.playback import Playback
from tabletale.server.log.replay.viewpoint import viewpoint_of
from tabletale.server.ops.runtime import Runtime
from tabletale.server.requests.base import QueryContext, ServerQuery

FORKS_A_DAY = 50
FORKED_ENTRIES_A_DAY = 500_000
_DAY_MS = 24 * 60 * 60 * 1000


class Export(ServerQuery, tag="export"):
    """Get the session as a file: the log (`jsonl`), or the story (`markdown` or `html`).

    Typed, it only tells you how to save one.
    A GM can also get a `pack`: a zip of all that they have prepared.
    The owner's log is complete, with the seed and private words. Anyone else gets what they may
    know. With `as`, a GM gets what that seat saw, but for its notes and private whispers.
    """

    lines = ("export [format]",)
    by = ANYONE

    format: Annotated[Format, ForGm(("pack",))] = "jsonl"
    seat: Annotated[Name | None, ForGm()] = msgspec.field(default=None, name="as")
    cursor: Text | None = None

    def answer(self, context: QueryContext) -> dict[str, Any]:
        log = _log_of(context)
        seat = None if context.seat.is_owner else context.seat
        if self.seat is not None:
            seat = seat_named(log, self.seat, context.seat)
        page = export_page(log, self.format, seat, self.cursor, asker=context.seat)
        text = "`tabletale export LINK -o FILE` saves this export; `/link` shows your link."
        return page | {"text": text}


class Verify(ServerQuery, tag="verify"):
    """Check the dice that you saw against the keys that the GM has revealed.

    For the owner, it checks the whole log and decides every command again.
    """

    lines = ("verify",)
    by = ANYONE

    def answer(self, context: QueryContext) -> dict[str, Any]:
        return verify(_log_of(context), None if context.seat.is_owner else context.seat)


class Fork(ServerQuery, tag="fork"):
    """Make a new session from an entry or bookmark of this one, with new links and fresh dice.

    Only the owner can. A landmark such as `fight 2` serves as a bookmark.
    A `rehearsal` keeps the dice, and so previews this session's rolls.
    """

    lines = ("fork at <at>", "fork <at>", "fork at <bookmark>", "fork <bookmark>")
    by = GM_ONLY

    at: Seq | None = None
    rehearsal: bool = False
    title: Name | None = None
    bookmark: BookmarkName | None = None

    def answer(self, context: QueryContext) -> dict[str, Any]:
        require_owner(context.seat, "fork it")
        if (self.at is None) == (self.bookmark is None):
            raise Refusal("bad_query", "Fork at either an entry's number or a bookmark.")
        at = self.at
        if at is None:
            playback = Playback(context.history, context.state)
            at = entry_named(playback, viewpoint_of(playback), self.bookmark or "")
        runtime = cast("Runtime", context.runtime)
        _require_room_to_fork(context.history, runtime.now())
        copied = fork_log(
            _log_of(context),
            at,
            runtime.write_and_wait,
            runtime.now(),
            rehearsal=self.rehearsal,
            title=self.title,
        )
        return copy_result(copied, context.tokens.bases)


def _require_room_to_fork(history: History, now: int) -> None:
    """Bounds what a seat can put on the disk. Forks of forks count, as all share a first entry."""
    store = cast("Reader", history.source)

    def first_entry(session: str) -> list[bytes]:
        return [row.hash for row in store.rows(session, 1, 1)]

    origin = first_entry(history.session)
    recent = (each for each in store.sessions() if now - each.created < _DAY_MS)
    sizes = [e.head for e in recent if e.id != history.session and first_entry(e.id) == origin]
    if len(sizes) >= FORKS_A_DAY or sum(sizes) >= FORKED_ENTRIES_A_DAY:
        message = "This campaign has been forked a great deal today. The host can still do it"
        raise Refusal("too_many", f"{message}, with `tabletale fork`.")


def _log_of(context: QueryContext) -> Log:
    return Log(context.history, TITLE.of(context.state), context.state.seq)
