"""What is worth remembering of an evening, noted in one pass over its entries.

A note always comes from an event that the reader was told of. The state only fills in what anyone
at the table could see, such as who stands in a fight.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import shorten
from typing import NamedTuple

from tabletale.domain.features.loot.containers import GROUND, REMAINS
from tabletale.domain.features.loot.lots import quantities_of
from tabletale.domain.kernel.audience import SPECTATOR
from tabletale.domain.kernel.geometry.masks import spots_in
from tabletale.domain.kernel.names import listed
from tabletale.domain.kernel.state import State
from tabletale.domain.model.board import BOARDS, Board, ground_of
from tabletale.domain.model.character import CHARACTERS, Character
from tabletale.domain.model.combat import COMBAT, combatants
from tabletale.domain.model.goods import CONTAINERS
from tabletale.domain.model.item import Goods
from tabletale.domain.model.lookup import names_seen
from tabletale.domain.model.markdown import first_words
from tabletale.domain.model.place import HERE, PLACES, place_in
from tabletale.domain.model.seats import seat_of
from tabletale.protocol.story import WireEvent
from tabletale.server.log.replay.playback import Playback, Transition
from tabletale.server.log.replay.viewpoint import Viewpoint

QUOTED = 200
"""The most characters that a recap quotes of anyone's words."""
_UNITS = {
    "experienced": ("amount", "experience"),
    "points_awarded": ("amount", "point"),
    "levels_awarded": ("levels", "level"),
}
"""Each ruleset's award, with the field that holds it and what it counts."""
_FOR_ONE_SEAT = ("handout_shown", "draw_shown", "received", "stole", "examined")


class Note(NamedTuple):
    """`who` is an id, since a name may change before the evening is over."""

    kind: str
    seq: int
    who: str = ""
    what: str = ""
    words: str = ""


@dataclass
class Fight:
    seq: int
    resumed: bool
    rounds: int = 0
    foes: dict[str, None] = field(default_factory=dict)
    slain: int = 0
    fled: list[str] = field(default_factory=list)
    winners: str | None = None
    """None while it is on, and empty if nobody won."""


@dataclass
class Chapter:
    """A stay in one place, or in one scene where the GM names no places."""

    title: str
    seq: int
    notes: list[Note] = field(default_factory=list)
    fights: list[Fight] = field(default_factory=list)
    found: list[Goods] = field(default_factory=list)
    explored: Counter[str] = field(default_factory=Counter)
    """By map, the spots that the party saw for the first time."""


class Notebook:
    def __init__(self, first: int) -> None:
        self.chapters = [Chapter("", first)]
        self.private: list[Note] = []
        """What the reader was told, and the rest of the table was not."""
        self.names: dict[str, str] = {}
        self.monsters: set[str] = set()
        self.awards: dict[str, Counter[str]] = {}
        """By unit, and then by hero."""
        self.levels: dict[str, int] = {}
        self.last_award = first
        self._fight: Fight | None = None
        self._has_begun = False
        self._counted = 0
        """The last entry whose haul was counted. Several events may tell of one haul."""

    def follow(
        self, step: Transition, public: list[WireEvent], private: list[WireEvent], undone: bool
    ) -> None:
        """In a stretch that was `undone`, talk and handouts stand, but the game does not."""
        if not undone:
            self._catch_up(step)
        for event in public:
            self._hear(step, event)
            self.chapters[-1].notes += self._notes(step, event, public)
        for event in private:
            if event["type"] in _FOR_ONE_SEAT:
                self.private += self._notes(step, event, private)
        if not undone:
            self._watch_fight(step.after)
            self._watch_map(step)

    def _catch_up(self, step: Transition) -> None:
        """An evening can open anywhere, and in the middle of a fight."""
        if not self._has_begun:
            self._has_begun = True
            self.chapters[0].title = _place_name(step.before)
        combat = COMBAT.of(step.before)
        if self._fight and not combat:  # An undo left it with one side, as its heroes were away.
            self._fight.winners, self._fight = "", None
        elif combat and not self._fight:
            self._begin_fight(step.seq, resumed=True).rounds = combat.round
        self._watch_fight(step.before)

    def _know(self, step: Transition, who: WireEvent) -> Character | None:
        id = who["id"]
        character = CHARACTERS.of(step.after).get(id) or CHARACTERS.of(step.before).get(id)
        self.names[id] = character.name if character and not character.hidden else who["name"]
        if character and character.kind == "monster":
            self.monsters.add(id)
        return character

    def _begin_fight(self, seq: int, resumed: bool = False) -> Fight:
        self._fight = Fight(seq, resumed)
        self.chapters[-1].fights.append(self._fight)
        return self._fight

    def _watch_fight(self, state: State) -> None:
        if fight := self._fight:
            for each in combatants(state):
                if each.side != "heroes" and not each.hidden:
                    fight.foes[each.id], self.names[each.id] = None, each.name
                    self.monsters.add(each.id)

    def _watch_map(self, step: Transition) -> None:
        if BOARDS.of(step.after) is not BOARDS.of(step.before) and (
            ground := ground_of(step.after)
        ):
            before = BOARDS.of(step.before).get(ground.key, Board()).seen
            if spots := spots_in(ground.board.seen) - spots_in(before):
                chapter = self.chapters[-1]
                if ground.map.name not in chapter.explored:
                    chapter.notes.append(Note("explored", step.seq, what=ground.map.name))
                chapter.explored[ground.map.name] += spots

    def _hear(self, step: Transition, event: WireEvent) -> None:
        """Keeps track of the place, the fight, the names and the running totals."""
        fight = self._fight
        match event:
            case {"type": "party_moved", "place": {"name": name}}:
                self.chapters.append(Chapter(name, step.seq))
            case {"type": "scene_set", "words": words} if words and not _place_name(step.after):
                self.chapters.append(Chapter(_gist(words), step.seq))
            case {"type": "fight_began"}:
                self._begin_fight(step.seq)
            case {"type": "round_began", "round": number} if fight:
                fight.rounds = number
            case {"type": "died", "who": {"id": id}} if fight and id in fight.foes:
                fight.slain += 1
            case {"type": "fled", "who": who} if fight:
                self._know(step, who)
                fight.fled.append(who["id"])
            case {"type": "fight_ended", "winners": winners} if fight:
                fight.winners, self._fight = winners, None
            case {"type": "material_named", "material": {"id": id, "name": name}}:
                self.names[id] = name
            case {"type": "level_reached", "who": {"id": id}, "level": level}:
                self.levels[id] = level
            case {"type": tag, "who": who} if tag in _UNITS:
                self._know(step, who)
                amount, unit = _UNITS[tag]
                self.awards.setdefault(unit, Counter())[who["id"]] += event[amount]
                self.last_award = step.seq

    def _notes(self, step: Transition, event: WireEvent, entry: list[WireEvent]) -> Iterator[Note]:
        kind, seq = event["type"], step.seq
        subject = event.get("thief") or event.get("who")
        actor = self._know(step, subject) if isinstance(subject, dict) else None
        hero = actor.id if actor and actor.is_hero else ""
        match event:
            case {"type": "party_moved" | "sighted", "met": met}:
                yield from (Note("met", seq, who["id"]) for who in met if self._know(step, who))
            case {"type": "arrived" | "revealed"} if actor and actor.kind != "summon":
                yield Note("joined" if hero else "met", seq, actor.id)
            case {"type": "said", "voice": voice, "by": by} if _is_a_stranger(step, by, voice):
                yield Note("met", seq, what=voice)
            case {"type": "died" | "revived" | "dismissed"} if hero:
                yield Note(kind, seq, hero)
            case {"type": "died"} if actor and actor.kind == "bystander":
                yield Note(kind, seq, actor.id)
            case {"type": "handout_shown", "name": name, "words": words}:
                yield Note("read", seq, what=name, words=first_words(words, QUOTED))
            case {"type": "draw_shown", "result": {"text": text}}:
                yield Note("heard", seq, what=text)
            case {"type": "took" | "coins_split"} if (hero or not actor) and seq != self._counted:
                self._counted = seq
                if haul := _taken_from_piles(step):
                    self.chapters[-1].found += haul
                    yield Note("found", seq)
            case {"type": "gathered", "material": {"name": name}} if hero:
                yield Note("gathered", seq, what=name)
            case {"type": "bought", "what": what} if hero:
                yield Note(kind, seq, what=what)
            case {"type": "all_received", "what": what}:
                yield Note(kind, seq, what=what)
            case {"type": "received" | "stole", "what": what} if hero:
                yield Note(kind, seq, hero, what)
            case {"type": "caught_stealing", "victim": {"name": name}} if hero:
                yield Note(kind, seq, hero, name)
            case {"type": "attempted", "passed": True, "obstacle": {"name": name}} if hero:
                yield Note("overcame", seq, hero, name)
            case {"type": "searched", "found": [_, *_] as found} if hero:
                yield Note("spotted", seq, hero, listed(each["name"] for each in found[:4]))
            case {"type": "sprung", "trap": {"name": name}}:
                yield Note(kind, seq, what=name)
            case {"type": "identified", "guise": guise, "item": {"name": name}} | {
                "type": "examined",
                "guise": guise,
                "name": name,
            } if hero and name:
                yield Note("identified", seq, hero, f"{guise} proved to be {name}")
            case {"type": "discovered", "material": material} if hero:
                self.names[material["id"]] = material["name"]
                yield Note(kind, seq, hero, material["id"])
            case {"type": "learned", "spell": spell} if hero and not _has(entry, "arrived"):
                yield Note(kind, seq, hero, spell)
            case {"reason": reason} if kind in _UNITS and reason and not _has(entry, "died"):
                yield Note("awarded", seq, what=reason)


def take_notes(playback: Playback, viewpoint: Viewpoint, first: int, last: int) -> Notebook:
    """A GM's are the whole table's, so that a recap can always be passed on."""
    notebook, table = Notebook(first), Viewpoint(SPECTATOR, down=viewpoint.down)
    for step in playback.transitions(first, last):
        # Unlike `void`, this covers what follows from an undo or an absence in a fight.
        undone = playback.jumped_over(step.seq)
        if undone and step.after.game is not step.before.game:
            continue
        private = []
        if not viewpoint.at(step.after).is_gm and any(e.audience.seats for e in step.entry.events):
            private = [event for event in viewpoint.told(step)["events"] if "secret" in event]
        notebook.follow(step, table.told(step)["events"], private, undone)
    notebook.names |= {
        id: hero.name for id, hero in CHARACTERS.of(playback.head).items() if hero.is_hero
    }
    return notebook


def _has(entry: list[WireEvent], kind: str) -> bool:
    return any(event["type"] == kind for event in entry)


def _place_name(state: State) -> str:
    """Nothing, in a session that names no places."""
    here = HERE.of(state)
    return place_in(state, here).name if here in PLACES.of(state) else ""


def _gist(scene: str) -> str:
    """The start of its first sentence."""
    sentence = re.split(r"[.!?:;](?:\s|$)", first_words(scene, 200))[0]
    return shorten(sentence, 60, placeholder="…") if " " in sentence[:50] else sentence[:50]


def _is_a_stranger(step: Transition, by: WireEvent, voice: str) -> bool:
    """Whether the GM speaks as someone who has no sheet, such as an innkeeper."""
    seat = seat_of(step.after, by["id"])
    if not (voice and seat and seat.is_gm) or voice == "A voice":
        return False
    return voice not in names_seen(step.after, SPECTATOR).values()


def _taken_from_piles(step: Transition) -> list[Goods]:
    """What comes from the stash, the ground or a fallen hero was the party's already."""
    own = {REMAINS + each.name for each in CHARACTERS.of(step.before).values() if each.is_hero}
    haul, after = [], CONTAINERS.of(step.after)
    for id, pile in CONTAINERS.of(step.before).items():
        if (
            pile.kind == "pile"
            and after.get(id) is not pile
            and id != GROUND.id
            and pile.name not in own
        ):
            left = after[id].goods if id in after else Goods()
            haul.append(pile.goods.minus(quantities_of(left), left.coins))
    return haul
