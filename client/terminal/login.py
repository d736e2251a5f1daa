"""Logging in by a link. An invite asks for a name once, and then returns to the same seat.
At an address that is new to this computer, a returning player asks the GM for their seat."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

from msgspec import structs

from tabletale.client import Client, Disconnected, Waiting, connect
from tabletale.client.terminal.asks import spaced
from tabletale.client.terminal.saved_seats import SavedSeat, SavedSeats
from tabletale.domain.kernel.names import half_width, listed
from tabletale.protocol.links import Link

Ask = Callable[[str], Awaitable[str]]

_NAME_FAULTS = ("name_needed", "name_taken", "bad_name", "bad_field", "no_such_seat")
_NOT_LET_IN = ("turned_away", "ask_ended")


@asynccontextmanager
async def seated(
    link: Link,
    name: str | None,
    saved: SavedSeats,
    *,
    ask: Ask | None,
    note: Callable[[str], None],
    patience: float | None = None,
    seat: str | None = None,
) -> AsyncIterator[Client]:
    """`ask` puts a question to the player, if there is one at the keyboard. `seat` is the name of
    one to return to, with the GM's leave if need be."""
    told: list[Waiting] = []

    def on_waiting(waiting: Waiting) -> None:
        if [waiting] != told[-1:]:
            note(_in_words(waiting))
            told.append(waiting)

    async with AsyncExitStack() as stack:

        async def sit(link: Link, kept: SavedSeat | None = None) -> Client:
            way_in = connect(
                link,
                name=kept.name if kept and not kept.asking else None,
                seat=kept.name if kept and kept.asking else None,
                join=kept.join if kept else None,
                patience=patience,
                cards=True,
                on_waiting=on_waiting,
            )
            return await stack.enter_async_context(way_in)

        login = _Login(link, saved, sit, ask, note)
        yield await login.seat(seat or name, asking=bool(seat))


def _in_words(waiting: Waiting) -> str:
    gm = "Waiting for the GM to let you in" if waiting.gm_online else "The GM is not here yet"
    return (
        f"You asked for {waiting.name}'s seat. Your code is {spaced(waiting.code)}. "
        f"{gm}. Ctrl-C cancels."
    )


class _Login:
    def __init__(
        self,
        link: Link,
        saved: SavedSeats,
        sit: Callable[[Link, SavedSeat | None], Awaitable[Client]],
        ask: Ask | None,
        note: Callable[[str], None],
    ) -> None:
        self._link, self._saved = link, saved
        self._sit, self._ask, self._note = sit, ask, note

    async def seat(self, name: str | None, *, asking: bool) -> Client:
        known = [seat.name for seat in self._saved.seats(self._link)]
        if not name and len(known) == 1:
            client = await self._as(known[0])
            self._note(f"Back as {known[0]}. To take another seat by this link, add --name.")
            return client
        if not name and known:
            name, asking = await self._who(f"This link has been used here by {listed(known)}.")
        if not known:
            try:
                return await self._sit(self._link, None)
            except Disconnected as error:
                if error.code != "name_needed":
                    raise
                if not name:
                    name, asking = await self._who("That is an invite to the table.", error.seats)
        assert name
        while True:
            try:
                return await self._as(name, asking=asking)
            except Disconnected as error:
                if error.code not in _NAME_FAULTS:
                    raise
                if not self._ask:
                    advice = f" To ask for a seat, give --seat: {listed(error.seats, 'or')}."
                    message = error.message + advice * bool(error.seats)
                    raise Disconnected(error.code, message) from None
                name, asking = await self._who(error.message, error.seats)

    async def _who(self, why: str, seats: Sequence[str] = ()) -> tuple[str, bool]:
        """A name, and whether it is that of one of these seats, to be asked for."""
        if not self._ask:
            advice = " If you have played here before, give --seat instead." * bool(seats)
            raise Disconnected("name_needed", f"{why} Say who you are with --name.{advice}")
        self._note(why)
        numbered = {str(number): seat for number, seat in enumerate(seats, 1)}
        for number, seat in numbered.items():
            self._note(f"  {number}  I am {seat}")
        question = "Your seat's number, or a new name: " if seats else "Your name: "
        while not (name := (await self._ask(question)).strip()):
            pass
        picked = numbered.get(half_width(name))
        return picked or name, bool(picked)

    async def _as(self, name: str, *, asking: bool = False) -> Client:
        seat = self._saved.seat(self._link, name)
        if seat and seat.token:
            if client := await self._return_to(seat, asking=asking):
                return client
            seat = None
        wanted = seat or SavedSeat(name, secrets.token_urlsafe(24))
        return await self._join(
            structs.replace(wanted, asking=asking or wanted.asking), fresh=not seat
        )

    async def _return_to(self, seat: SavedSeat, *, asking: bool) -> Client | None:
        """None if its token is dead, and either it is to be asked for or this is another invite."""
        try:
            client = await self._sit(replace(self._link, token=seat.token), None)
        except Disconnected as error:
            if error.code != "bad_token":
                raise
        else:
            self._keep(seat)
            return client
        by_this_link = seat in self._saved.seats(self._link)
        self._saved.forget(self._link, seat)
        if by_this_link and not asking:
            raise Disconnected(
                "bad_token",
                f"{seat.name}'s seat was removed, or its link replaced. Ask the GM for the new "
                "link, or use the invite again.",
            )
        return None

    async def _join(self, seat: SavedSeat, *, fresh: bool) -> Client:
        kept = self._keep(seat)
        try:
            client = await self._sit(self._link, seat)
        except Disconnected as error:
            # A refusal makes no seat, but an earlier try with the same secret may have made one.
            if error.code in _NAME_FAULTS + _NOT_LET_IN or (fresh and error.code != "unreachable"):
                self._saved.forget(self._link, seat)
            raise
        except asyncio.CancelledError:
            if seat.asking:
                self._saved.forget(self._link, seat)
            raise
        if not (kept and self._keep(SavedSeat(seat.name, seat.join, client.link.token))):
            self._note(f"Your seat cannot be remembered here. Return by {client.link}")
        return client

    def _keep(self, seat: SavedSeat) -> bool:
        try:
            self._saved.keep(self._link, seat)
        except (OSError, UnicodeError):
            return False
        return True
