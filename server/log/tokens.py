"""Who holds which token. Tokens are not game facts, but they follow the events about seats."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any

from tabletale.data.store.records import INVITE, SPECTATOR, Effects
from tabletale.domain.kernel import audience
from tabletale.domain.kernel.audience import FIRST_GM, Seat
from tabletale.domain.kernel.event import Event
from tabletale.domain.model.seats import Joined, LinkReplaced, SeatRemoved
from tabletale.protocol.links import Bases, Link


def new_token() -> str:
    """128 bits in hex, which no chat program or shell takes for punctuation."""
    return secrets.token_hex(16)


def tokens_for(seats: Iterable[str]) -> dict[str, str]:
    """All the tokens of a new, imported or forked session that has these seats."""
    return {holder: new_token() for holder in (*seats, INVITE, SPECTATOR)}


def is_token(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(), token.encode())


def join_hash(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def holders_in(events: Sequence[Event]) -> dict[str, bool]:
    """Those whose token these events change, each with whether it gets a new one."""
    holders = {}
    for event in events:
        if isinstance(event, (Joined, SeatRemoved)):
            holders[event.seat.id] = isinstance(event, Joined)
        elif isinstance(event, LinkReplaced):
            holders[event.holder.id] = True
    return holders


def link_made(holders: Mapping[str, object]) -> str:
    """Whose link an acknowledgement gives: the new invite, or else the entry's first holder's."""
    return INVITE if INVITE in holders else next(iter(holders))


def holder_of(seat: str) -> str:
    return SPECTATOR if seat == audience.SPECTATOR.id else seat


def seat_held_by(holder: str) -> str:
    return audience.SPECTATOR.id if holder == SPECTATOR else holder


def link_to(bases: Bases, session: str, holder: str, token: str) -> Link:
    return Link(bases.own if holder == FIRST_GM else bases.shared, session, token)


class Tokens:
    """One session's tokens and join secrets, as committed."""

    def __init__(
        self, bases: Bases, session: str, tokens: Mapping[str, str], joins: Mapping[str, str]
    ) -> None:
        self.bases = bases
        self._session = session
        self._tokens = tokens
        self._joins = joins

    def holder(self, given: str) -> str | None:
        return next((h for h, token in self._tokens.items() if is_token(given, token)), None)

    def joined_with(self, secret: str | None) -> str | None:
        """The seat that this join secret made, if it made one."""
        return self._joins.get(join_hash(secret)) if secret else None

    def of_seat(self, seat: str) -> str:
        return self._tokens[holder_of(seat)]

    def links_for(self, seat: Seat) -> dict[str, Link]:
        """By holder: the owner's are all of them, and every other seat has only its own."""
        own = holder_of(seat.id)
        return {
            holder: link_to(self.bases, self._session, holder, token)
            for holder, token in self._tokens.items()
            if holder == own or seat.is_owner
        }

    def after(self, effects: Effects) -> "Tokens":
        tokens = {h: token for h, token in {**self._tokens, **effects.tokens}.items() if token}
        joins = {key: seat for key, seat in self._joins.items() if seat not in effects.tokens}
        return Tokens(self.bases, self._session, tokens, {**joins, **effects.joins})


_HOLDERS = {"gm": FIRST_GM, "invite": INVITE, "spectator": SPECTATOR}


def ways_in(bases: Bases, session: str, tokens: Mapping[str, str]) -> dict[str, Any]:
    """A session's three tokens and links, in the shape that `new --json` prints."""
    named = {name: tokens[holder] for name, holder in _HOLDERS.items()}
    return {
        "session": session,
        **{f"{name}_token": token for name, token in named.items()},
        "links": {
            name: str(link_to(bases, session, _HOLDERS[name], token))
            for name, token in named.items()
        },
    }
