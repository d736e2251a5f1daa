"""Keeps a session's connections up to date with its log, or else tells them to reconnect."""

import logging
from collections.abc import Callable, Mapping

from tabletale.domain.features.gm.messages import withheld
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View
from tabletale.domain.model.seats import seat_of
from tabletale.protocol.codecs import Frame
from tabletale.protocol.frames import ack_frame
from tabletale.protocol.story import WireCard, cards_for
from tabletale.server.log.drafts import Draft
from tabletale.server.log.tokens import link_made, seat_held_by
from tabletale.server.ops.refusals import unavailable
from tabletale.server.session.broadcast import Broadcaster
from tabletale.server.session.connection import Form, SessionConnection
from tabletale.server.session.jobs import JobQueue
from tabletale.server.session.journal import Journal
from tabletale.server.session.presence import Presence

STALE = "This session has to be read from its log again. Reconnect."
_REMOVED = "The GM has removed your seat."
_REPLACED = "This link was replaced. Ask the GM for the new one."
_FAULT = "The server met a fault of its own. Reconnect to go on."

_Frames = list[tuple[dict[Form, bytes], list[Seat]]]
"""Each different frame of an entry, in each form, with the seats that get it."""

log = logging.getLogger(__name__)


class Publisher:
    """An entry's frames are built before its commit, so that one which cannot be shown is refused,
    and are sent after it."""

    def __init__(self, journal: Journal, presence: Presence, jobs: JobQueue) -> None:
        self.is_open = True
        self.on_table_change: Callable[[], None] = lambda: None
        """Called after sending an entry that may have changed the seats or the links."""
        self.on_close: Callable[[Refusal], None] = lambda why: None
        self._journal = journal
        self._presence = presence
        self._jobs = jobs
        self._broadcaster = Broadcaster(journal.head.state.ruleset)
        self._prepared: _Frames | None = None

    def subscribe(self, connection: SessionConnection, seat: Seat) -> View:
        """Gives the seat's view of the committed state. The connection gets every later entry."""
        seats = self._presence.seats_with(seat)
        view = self._broadcaster.view(self._journal.head.state, seats, seat)
        self._presence.add(connection, seat)
        self._prepared = None  # Frames that are encoded already leave this connection out.
        return view

    def prepare(self, before: State, draft: Draft) -> _Frames:
        presence, after = self._presence, draft.head.state
        frames: _Frames = []
        plain = self._broadcaster.frames(before, after, draft.entry, presence.seats)
        for frame, seats in plain:
            frames.append((presence.encode(frame), seats))
        if presence.card_forms:
            self._add_cards(draft, plain, frames)
        self._prepared = frames
        return frames

    def _add_cards(
        self, draft: Draft, plain: list[tuple[Frame, list[Seat]]], frames: _Frames
    ) -> None:
        """Seats that are told the same events share one set of cards, whatever their views."""
        entry, wanted = draft.entry, self._presence.card_forms
        down = withheld(draft.head.state)
        made: dict[tuple[int, ...], list[WireCard]] = {}
        for (frame, seats), (encoded, _) in zip(plain, frames, strict=True):
            story = tuple(map(id, frame["events"]))
            for form in {form for seat in seats for form in wanted.get(seat.id, ())}:
                if story not in made:
                    made[story] = cards_for(seats[0], entry.events, entry.seq, down)
                encoded[form] = form.codec.encode(frame | {"cards": made[story]})

    def publish(self, sender: SessionConnection, before: State, draft: Draft) -> None:
        """Sends a committed entry. It raises nothing, since it is too late to refuse."""
        try:
            frames = self.prepare(before, draft) if self._prepared is None else self._prepared
            self._prepared = None
            if draft.head.state.table is not before.table:
                self._presence.update_roles(draft.head.state)
            self._send(sender, frames, draft)
            if tokens := draft.append.effects.tokens:
                self._revoke(tokens)
            if tokens or draft.head.state.table is not before.table:
                self.on_table_change()
        except Exception:
            fields = {"session": draft.head.session, "seq": draft.entry.seq}
            log.exception("A stored entry was not sent", extra=fields)
            self.close(_FAULT)

    def ack(self, seat_id: str, id: str, seq: int, holders: Mapping[str, object]) -> Frame:
        """An acknowledgement, with the link that the entry made, if it made one."""
        link = None
        if holders and (seat := seat_of(self._journal.head.state, seat_id)):
            link = self._journal.tokens.links_for(seat).get(link_made(holders))
        return ack_frame(id, seq, str(link) if link else None)

    def close(self, why: str) -> None:
        self.is_open = False
        connections = self._connections()
        self._presence.clear()
        for connection in connections:
            connection.reject(unavailable(why))
        self.on_close(unavailable(why))
        # They lead back here, and a cycle would keep the session in memory.
        self.on_table_change = self._presence.on_change = lambda: None
        self.on_close = lambda why: None

    def _send(self, sender: SessionConnection, frames: _Frames, draft: Draft) -> None:
        # The sender is the one who waits, so it goes first. A join has no seat yet, and no ack.
        if own := sender.seat:
            for encoded, seats in frames:
                for seat in seats:
                    if seat.id == own:
                        sender.send(encoded[sender.form])
            entry = draft.entry
            sender.answer(self.ack(own, entry.id, entry.seq, draft.append.effects.tokens))
        by_seat = self._presence.by_seat
        for encoded, seats in frames:
            for seat in seats:
                for connection in by_seat.get(seat.id, ()):
                    if connection is not sender:
                        connection.send(encoded[connection.form])

    def _revoke(self, tokens: Mapping[str, str | None]) -> None:
        for holder, token in tokens.items():
            for connection in self._connections():
                if connection.seat == seat_held_by(holder):
                    connection.reject(Refusal("link_revoked", _REPLACED if token else _REMOVED))

    def _connections(self) -> list[SessionConnection]:
        """Those online, those waiting to join, and those that left with a command still queued."""
        return self._presence.connections() + self._jobs.connections()
