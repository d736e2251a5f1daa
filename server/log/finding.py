"""Finds a store's session from what the host typed, and says why one is out of use."""

from collections.abc import Collection
from contextlib import suppress

from tabletale.data.store.interface import Reader
from tabletale.data.store.records import KEPT, SessionInfo, Status
from tabletale.domain.features.table.open_session import Opened
from tabletale.domain.kernel.names import folded, listed
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.log.history import History


def session_named(reader: Reader, typed: str, wanted: Collection[Status] = KEPT) -> SessionInfo:
    """By id or whole title. Of several with that title, it is the one with a `wanted` status."""
    if info := reader.session(typed):
        return info
    alike = [info for info in reader.sessions() if is_titled(info, typed)]
    found = [info for info in alike if info.status in wanted] or alike
    if not found:
        raise Refusal("unknown_session", "There is no such session. `sessions` lists them.")
    if len(found) > 1:
        ids = listed((info.id for info in found), "or")
        raise Refusal("ambiguous", f"Several sessions are called {found[0].title}. Say {ids}.")
    return found[0]


def kept_session(reader: Reader, typed: str) -> SessionInfo:
    """`session_named`, unless it is in the bin."""
    info = session_named(reader, typed)
    if info.status not in KEPT:
        raise put_away(info)
    return info


def is_titled(info: SessionInfo, typed: str) -> bool:
    return folded(" ".join(typed.split())) == folded(info.title)


def session_begun_as(reader: Reader, title: str) -> SessionInfo | None:
    """One that has this title or was renamed from it, and an active one if there is a choice."""
    infos = sorted(reader.sessions(), key=lambda info: (info.status, info.title != title))
    return next((i for i in infos if title == i.title or title == _first_title(reader, i)), None)


def _first_title(reader: Reader, info: SessionInfo) -> str | None:
    """None for a fork, which has its first entry from another session."""
    with suppress(Refusal):  # A session that cannot be read must not hide the others.
        entry = History(reader, info.id, info.ruleset).entry(1)
        if entry.time == info.created:
            return next((each.title for each in entry.events if isinstance(each, Opened)), None)
    return None


def put_away(info: SessionInfo) -> Refusal:
    """What the host is told of a session that is archived or in the bin."""
    where, step = ("in the bin", "undelete")
    if info.status == "archived":
        where, step = ("archived", "unarchive")
    return Refusal(
        f"session_{info.status}",
        f"{info.title} is {where}. The host page brings it back, and so does the command `{step}`.",
    )
