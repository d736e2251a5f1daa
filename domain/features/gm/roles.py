"""Who plays whom, and who else is a GM. Neither is undone with the game."""

from tabletale.domain.kernel.audience import GM, Role, Seat, Who
from tabletale.domain.kernel.command import GM_ONLY, Command
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Assigned, player_of
from tabletale.domain.model.lookup import AnyCharacterName, find_character, find_seat
from tabletale.domain.model.seats import SEATS, SeatName, require_owner


class HandedOver(Event, tag="handed_over"):
    who: Who
    seat: Who

    def tell(self) -> str:
        return f"{self.who} is now played by {self.seat}."


class Hand(Command, tag="hand"):
    """Let another seat play a character, and see all of its sheet. `hand Ana to GM` takes it."""

    lines = ("hand <target> to <seat>",)
    by = GM_ONLY

    target: AnyCharacterName
    seat: SeatName

    def decide(self, now: Decision) -> None:
        target = find_character(now.state, now.seat, self.target)
        seat = find_seat(now.state, self.seat)
        if target.master:
            raise Refusal("bad_target", f"{target.name} obeys whoever plays its summoner.")
        if target.hidden:
            raise Refusal("bad_target", f"{target.name} is hidden. Reveal it first.")
        if player_of(now.state, target) == seat.id:
            raise Refusal("already_so", f"{seat.name} already plays {target.name}.")
        now.emit(Assigned(target.id, seat.id), to=GM)
        now.emit(HandedOver(target.who, seat.who))


class RoleChanged(Event, tag="role_changed"):
    seat: Who
    role: Role

    def evolve(self, state: State) -> State:
        return SEATS.update(state, self.seat.id, role=self.role)

    def tell(self) -> str:
        return f"{self.seat} is {'now a co-GM' if self.role == 'gm' else 'a player again'}."


class Promote(Command, tag="promote"):
    """Appoint a co-GM, who runs the game with you and reads its secrets, past ones included.

    Only the owner can. The complete log, the seed, forks and the links stay the owner's.
    """

    lines = ("promote <seat>",)
    by = GM_ONLY

    seat: SeatName

    def decide(self, now: Decision) -> None:
        require_owner(now.seat, "appoint a co-GM")
        seat = find_seat(now.state, self.seat)
        if seat.is_gm:
            raise Refusal("already_so", f"{seat.name} is already a GM.")
        now.emit(RoleChanged(seat.who, "gm"))

    @classmethod
    @reads()
    def offered(cls, state: State, seat: Seat) -> bool:
        return seat.is_owner


class Demote(Command, tag="demote"):
    """Make a co-GM a player again. A co-GM can step down, but cannot demote another."""

    lines = ("demote <seat>",)
    by = GM_ONLY

    seat: SeatName

    def decide(self, now: Decision) -> None:
        seat = find_seat(now.state, self.seat)
        if not seat.is_gm:
            raise Refusal("already_so", f"{seat.name} is not a co-GM.")
        if seat.is_owner:
            raise Refusal("forbidden", "The first GM stays a GM.")
        if seat.id != now.seat.id:
            require_owner(now.seat, "demote another")
        now.emit(RoleChanged(seat.who, "player"))

    @classmethod
    @reads(SEATS)
    def offered(cls, state: State, seat: Seat) -> bool:
        return any(each.is_gm and not each.is_owner for each in SEATS.of(state).values())
