"""People with names: the GM prepares them, brings them on, and sends them elsewhere."""

from itertools import chain
from typing import Annotated, Any

from msgspec import Meta

from tabletale.domain.features.characters.arrival import Arrived, require_stage_room
from tabletale.domain.features.characters.monsters import MONSTERS, Skills
from tabletale.domain.features.places.plan import (
    ENTERED,
    PLAN,
    Planned,
    let_enter,
    people,
    people_known,
    require_sound,
)
from tabletale.domain.features.places.preparation import person_named, plan, unplan
from tabletale.domain.features.places.stage import ELSEWHERE, Transferred, place_of, staged
from tabletale.domain.features.places.things import Person
from tabletale.domain.features.places.travel import part_from, tell_namesakes_apart, with_summons
from tabletale.domain.features.turns.initiative import roll_into_order
from tabletale.domain.features.turns.turn_order import withdraw
from tabletale.domain.kernel.audience import GM, Seat, Who
from tabletale.domain.kernel.command import (
    GM_ONLY,
    Choices,
    Command,
    LongText,
    Name,
    Text,
)
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, folded, proper
from tabletale.domain.kernel.offers import while_any
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import CHARACTERS, Character, character_in
from tabletale.domain.model.combat import COMBAT, is_fighting
from tabletale.domain.model.item_kind import ITEMS
from tabletale.domain.model.lookup import CharacterNames, find_several, names_of, names_seen
from tabletale.domain.model.packs import entries_of
from tabletale.domain.model.pictures import PICTURES, picture_of
from tabletale.domain.model.place import HERE, PLACES, PlaceName, all_places, find_place, place_in


class Personified(Event, tag="personified"):
    """A character, wherever it is, is this prepared person and has their description."""

    character: str
    person: str
    description: str

    def evolve(self, state: State) -> State:
        here, id = HERE.of(state), self.character
        state = staged(state, place_of(state, id) or here)
        if portrait := picture_of(state, "character", id):
            state = PICTURES.set_all(
                state, {f"person:{self.person}": portrait} | dict(PICTURES.of(state))
            )
        state = CHARACTERS.update(state, id, person=self.person, description=self.description)
        return staged(ENTERED.put(state, ENTERED.of(state) | {self.person}), here)


def _met(state: State, person: str, name: str) -> Character | None:
    """The character that this person already is, or else someone here by that name."""
    here = CHARACTERS.of(state).values()
    if not person:
        return next((c for c in here if folded(c.name) == folded(name) and not c.is_hero), None)
    elsewhere = (c for stage in ELSEWHERE.of(state).values() for c in stage.characters.values())
    return next((c for c in chain(here, elsewhere) if c.person == person), None)


class PreparePerson(Command, tag="person"):
    """Prepare someone, or change the fields given: `person Odo in Village money="12 gc" steal=8`.

    With `monster=`, they have its numbers. With no place, they wait until you `bring` them on.
    `new` refuses a name that is taken, and never means someone who is already here. With `whole`,
    the `skills` and the place are only those given, and `rename` gives another name.
    Once they are in the game, only the `description` and `notes` change there.
    """

    lines = ("person <name> [skills=]",)
    by = GM_ONLY

    name: Name
    place: PlaceName = ""
    description: Text | None = None
    notes: LongText | None = None
    monster: Annotated[Name, entries_of(MONSTERS)] | None = None
    side: Name | None = None
    skills: Skills = {}
    money: Name | None = None
    items: Annotated[tuple[Name, ...], Meta(max_length=20), entries_of(ITEMS)] | None = None
    hidden: bool | None = None
    new: bool = False
    whole: bool = False
    rename: Name = ""

    def decide(self, now: Decision) -> None:
        name = proper(self.name, "person")
        id = person_named(now.state, name)
        if id and self.new:
            raise Refusal("name_taken", f"{name} is already prepared. Choose another name.")
        old = PLAN.of(now.state).get(id, Planned(Person(name=name)))
        assert isinstance(old.thing, Person)
        given = ((key, getattr(self, key, None)) for key in Person.__struct_fields__)
        fields: dict[str, Any] = {key: value for key, value in given if value is not None}
        kept = Planned(Person(name=name)) if self.whole else old
        assert isinstance(kept.thing, Person)
        fields |= {"name": self._name(now.state, id), "skills": kept.thing.skills | self.skills}
        place = find_place(now.state, now.seat, self.place) if self.place else kept.place
        is_another = not id and (self.new or place not in ("", HERE.of(now.state)))
        met = None if is_another else _met(now.state, id, name)
        if met and place not in (old.place, place_of(now.state, met.id)):
            message = f"{name} is already in the game. Choose another name, or move them: /send"
            raise Refusal("name_taken", message)
        if met and not id:
            fields = {"description": met.description} | fields
        person = replace(old.thing, **fields).with_notes_apart()
        id = plan(now, Planned(person, place, old.packed), id, bool(met))
        if met:
            description = met.description if self.description is None else person.description
            now.emit(Personified(met.id, id, description), to=GM)

    def _name(self, state: State, id: str) -> str:
        name = proper(self.rename or self.name, "person")
        if self.rename and id in ENTERED.of(state):
            raise Refusal("in_use", f"{self.name} is already in the game. Use: /rename")
        if self.rename and person_named(state, name) not in ("", id):
            raise Refusal("name_taken", f"{name} is already prepared. Choose another name.")
        return name


class ForgetPerson(Command, tag="forget_person"):
    """Remove a prepared person, until you `restore plan`. One who has entered the game stays."""

    lines = ("forget person <person>",)
    by = GM_ONLY
    offered = while_any(PLAN)

    person: Annotated[Name, Choices(people_known)]

    def decide(self, now: Decision) -> None:
        unplan(now, find(self.person, people_known(now.state, now.seat), "person"))


class SentOff(Event, tag="sent_off"):
    """Only the GM's form says where `to`."""

    who: Who
    to: str = ""

    card_tone = "arrival"

    def tell(self) -> str:
        return f"{self.who} leaves{f' for {self.to}' if self.to else ''}."


class Send(Command, tag="send"):
    """Send anyone but a hero to another place. Players see them leave, but not where to."""

    lines = ("send <targets> to <place>",)
    by = GM_ONLY
    offered = while_any(PLACES)

    targets: CharacterNames
    place: PlaceName

    def decide(self, now: Decision) -> None:
        here, place = HERE.of(now.state), find_place(now.state, now.seat, self.place)
        name = place_in(now.state, place).name
        ids = with_summons(
            now.state, (c.id for c in find_several(now.state, now.seat, self.targets))
        )
        sent = [character_in(now.state, id) for id in ids]
        if place == here or not sent:
            raise Refusal("already_so", "Name someone who is here, and another place.")
        if any(each.is_hero for each in sent):
            raise Refusal("bad_target", f"The party keeps together. Move it with: /go to {name}")
        part_from(now, ids)
        for each in sent:
            now.show(SentOff(each.who, name), SentOff(each.who))
            if is_fighting(now.state, each.id):
                withdraw(now, each.id)
        for id in ids:
            if id in CHARACTERS.of(now.state):  # A summon may end with its master's fight.
                now.emit(Transferred(id, here, place), to=GM)


def _absent(state: State, seat: Seat, given: object = None) -> dict[str, str]:
    """People who have yet to enter the game, and the living in other places."""
    if not seat.is_gm:
        return {}
    waiting = {id: each.name for id, each in people(state).items() if id not in ENTERED.of(state)}
    stages = (each for id, each in ELSEWHERE.of(state).items() if id in all_places.of(state))
    return waiting | names_of(
        c for stage in stages for c in stage.characters.values() if not c.dead
    )


class Bring(Command, tag="bring"):
    """Bring someone to the party: a prepared person, or anyone who was left in another place."""

    lines = ("bring [on] <who>",)
    by = GM_ONLY
    offered = while_any(PLAN, ELSEWHERE)

    who: Annotated[Name, Choices(_absent)]

    def decide(self, now: Decision) -> None:
        known = names_seen(now.state, now.seat)
        id = find(self.who, _absent(now.state, now.seat), "person who is elsewhere", known)
        require_stage_room(now.state)
        if source := place_of(now.state, id):
            for each in with_summons(staged(now.state, source), [id]):
                now.emit(Transferred(each, source, HERE.of(now.state)), to=GM)
            tell_namesakes_apart(now)
        else:
            require_sound(now.state, PLAN.of(now.state)[id].thing)
            let_enter(now, {id: PLAN.of(now.state)[id]})
        for character in CHARACTERS.of(now.state).values():
            if character.id not in known:
                now.emit(Arrived(character.who, character.kind))
                joins = character.kind == "monster" and not is_fighting(now.state, character.id)
                if joins and COMBAT.of(now.state):
                    roll_into_order(now, character)
