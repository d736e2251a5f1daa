"""From a command to an entry that is ready to commit. Nothing here changes anything."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from tabletale.data.chain import link
from tabletale.data.entries import Entry, encode
from tabletale.data.store.records import NO_EFFECTS, Append, Effects, Row
from tabletale.domain.engine import decide, versions
from tabletale.domain.features.table.open_session import TITLE
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.past import Past
from tabletale.domain.kernel.state import State
from tabletale.server.log.tokens import holders_in, join_hash, new_token


class Head(NamedTuple):
    """The end of a session's log."""

    session: str
    state: State
    hash: bytes


class Submission(Struct, frozen=True):
    seat: Seat
    id: str
    digest: str
    command: Command
    join: str | None = None
    """A secret that will lead back to the seat that the command makes."""
    joins: Mapping[str, str] = {}
    """Secrets, by their hashes, that will lead to seats that are there already."""


class Draft(Struct, frozen=True):
    entry: Entry
    append: Append
    head: Head
    """Where the log will end once this is committed."""


def draft(head: Head, submission: Submission, time: int, past: Past | None = None) -> Draft:
    """Decides the command, or raises its `Refusal`."""
    seat, id, digest, command, join, joins = astuple(submission)
    state, events, roll = decide(head.state, seat, command, past)
    shared, own = versions(state.ruleset)
    entry = Entry(state.seq, time, seat.id, id, digest, command, events, shared, roll, own)
    body, packs = encode(entry)
    row = Row(head.session, state.seq, seat.id, id, body, link(head.hash, body))
    effects = NO_EFFECTS
    holders = holders_in(events)
    retitled = state.table is not head.state.table and TITLE.of(state) != TITLE.of(head.state)
    if holders or joins or packs or retitled:
        effects = Effects(
            tokens={holder: new_token() if stays else None for holder, stays in holders.items()},
            joins={join_hash(join): seat for seat in holders} if join else joins,
            packs=packs,
            title=TITLE.of(state) if retitled else None,
        )
    append = Append(head.session, head.state.seq, (row,), effects)
    return Draft(entry, append, Head(head.session, state, row.hash))
