"""What the GM has planned for each place. It is never undone, and enters the game on arrival."""

from collections.abc import Iterator, Mapping

from tabletale.domain.features.characters.arrival import Arrived
from tabletale.domain.features.checks.obstacles import OBSTACLES, ObstacleMet
from tabletale.domain.features.crafting.gathering_sites import SITES, SiteFound
from tabletale.domain.features.loot.hoards import HoardLaid
from tabletale.domain.features.loot.piles import PileEdited, PileRevealed
from tabletale.domain.features.loot.shop_setup import ShopOpened, Stocked
from tabletale.domain.features.places.things import AnyThing, Person, Thing, Troubles
from tabletale.domain.features.table.kept_records import GmBin, names_in
from tabletale.domain.kernel.audience import HOST, Seat
from tabletale.domain.kernel.beats import Aside, Beat
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import Memo, for_each
from tabletale.domain.kernel.dice.stream import SeededDice
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import key_of
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.state import Part, Register, State
from tabletale.domain.model.board import ground_of, stand
from tabletale.domain.model.character import CHARACTERS, Outline, roster
from tabletale.domain.model.goods import CONTAINERS
from tabletale.domain.model.material import AMENDMENTS, DISCOVERIES
from tabletale.domain.model.place import HERE
from tabletale.domain.model.subjects import Subject

_ANNOUNCEMENTS = (
    *(Arrived, ObstacleMet, SiteFound),
    *(ShopOpened, Stocked, HoardLaid, PileEdited, PileRevealed),
)


class Planned(Record):
    thing: AnyThing
    place: str = ""
    """A person may be in none, until the GM brings them on."""
    packed: bool = False
    """Whether it came from a pack, so that it goes if a later form of the pack drops it."""

    @property
    def name(self) -> str:
        return self.thing.name


PLAN = Register("plan", "table", Planned)
ENTERED: Part[frozenset[str]] = Part("entered", "game", frozenset[str], frozenset())
"""Each planned thing enters once. Undo forgets that it has, and it waits again."""


class _PlanBin(GmBin[Planned]):
    called = "planned thing"
    limit = 50_000
    unique_names = False

    def identity(self, record: Planned) -> object:
        where = "" if isinstance(record.thing, Person) else record.place
        return where, record.thing.noun, key_of(record.name)


PLAN_BIN = _PlanBin("plan", PLAN, Planned)
_BIN_VIEW = PLAN_BIN.section()


def planned_in(state: State, place: str) -> dict[str, Planned]:
    return {id: each for id, each in PLAN.of(state).items() if each.place == place}


def waiting_in(state: State, place: str) -> dict[str, Planned]:
    return {
        id: each for id, each in planned_in(state, place).items() if id not in ENTERED.of(state)
    }


def people(state: State) -> dict[str, Planned]:
    return {id: each for id, each in PLAN.of(state).items() if isinstance(each.thing, Person)}


@for_each(roster)
def _people_in_sight(state: State, each: Outline, memo: Memo) -> tuple[str, str] | None:
    return (each.person, each.name) if each.person and not each.hidden else None


def people_known(state: State, seat: Seat, given: object = None) -> dict[str, str]:
    return names_in(people(state)) if seat.is_gm else dict(_people_in_sight.of(state).values())


_SUBJECT = Subject("person", people_known, (PLAN, _people_in_sight))


class PlanChanged(Event, tag="plan_changed"):
    planned: dict[str, Planned] = {}
    dropped: tuple[str, ...] = ()

    def evolve(self, state: State) -> State:
        plan = {**PLAN.of(state), **self.planned}
        for id in self.dropped:
            del plan[id]
        return PLAN.put(state, plan)


class PlanEntered(Event, tag="plan_entered"):
    ids: tuple[str, ...]

    def evolve(self, state: State) -> State:
        return ENTERED.put(state, ENTERED.of(state).union(self.ids))


class PlanFailed(Event, tag="plan_failed"):
    name: str
    why: str

    def tell(self) -> str:
        return f"{self.name} could not be made as planned. {self.why}"

    def on_card(self) -> Iterator[Beat]:
        yield Aside(self.tell(), "failure")


def _enter(now: Decision, id: str, thing: Thing) -> Troubles:
    troubles, before, ground = Troubles(), now.state, ground_of(now.state)
    with troubles.at():
        thing.enter(now, id, troubles)
    if ground and (squares := [*filter(ground.map.holds, thing.squares)]):
        registers = CHARACTERS, CONTAINERS, OBSTACLES, SITES
        new = [
            key for each in registers for key in each.of(now.state) if key not in each.of(before)
        ]
        stand(now, new, squares)
    return troubles


def let_enter(now: Decision, waiting: Mapping[str, Planned]) -> None:
    """They are simply there: nobody is told of their making. What has become impossible since it
    was planned, such as a discovery that was undone, is left out."""
    with now.behind_the_screen(*_ANNOUNCEMENTS):
        for id, each in waiting.items():
            for _, refusal in _enter(now, id, each.thing):
                now.emit(PlanFailed(each.name, refusal.message))
        if waiting:
            now.emit(PlanEntered(tuple(waiting)))


def rehearse(state: State, thing: Thing) -> Troubles:
    """What would go wrong in making it. It is tried on an empty stage, with dice of no account."""
    kept = {part.name: part.of(state) for part in (DISCOVERIES, AMENDMENTS)} | {
        HERE.name: "rehearsal"
    }
    empty, reactions = replace(state, game=kept), catalogue(state.ruleset).reactions
    return _enter(Decision(empty, HOST, SeededDice("", 1), reactions, None, ""), "", thing)


def require_sound(state: State, thing: Thing) -> None:
    for _, refusal in rehearse(state, thing):
        raise refusal
