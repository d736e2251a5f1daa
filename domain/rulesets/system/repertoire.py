"""Which actions a character has: from its items, its own pack entry, its spells and the system."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from tabletale.domain.kernel.content import Content, name_of
from tabletale.domain.kernel.names import key_of
from tabletale.domain.kernel.record import replace
from tabletale.domain.model.character import Character
from tabletale.domain.model.item import GEAR, Item
from tabletale.domain.rulesets.system.book import Book, book_in
from tabletale.domain.rulesets.system.extension import prepare
from tabletale.domain.rulesets.system.format import Action, Effects, System, Trigger
from tabletale.domain.rulesets.system.formulas import Path, offer
from tabletale.domain.rulesets.system.numbers import Numbers
from tabletale.domain.rulesets.system.play import Play, effects_in
from tabletale.domain.rulesets.system.values import members, stored

MAX_STEPS = 50
"""How many actions one may lead to, by `do`."""

_REST = Action(restore=("all",), cure=("all",))


class Shelf:
    """The actions of one pack entry. What is wrong with them is in `reader.faults`."""

    def __init__(
        self, book: Book, written: Mapping[str, tuple[Action, Path]], base: "Shelf | None"
    ) -> None:
        self.reader = book.reader.another()
        self._written = written
        prepared = {id: prepare(book, self.reader, id, *each) for id, each in written.items()}
        self.plays = {id: play for id, play in prepared.items() if play}
        #: What `do` can name.
        self.callable: Mapping[str, Play] = base.callable | self.plays if base else self.plays  # type: ignore[operator]
        self.by_trigger: dict[Trigger | None, list[Play]] = {}
        for id, play in self.plays.items():
            self._check_chain(play, written[id][1])
            if play.action.who != "nobody":
                self.by_trigger.setdefault(play.action.trigger, []).append(play)

    def _check_chain(self, first: Play, path: Path) -> None:
        fault, waiting, steps = self.reader.fault, [(first, [first.id], 1)], 0
        trigger = first.action.trigger
        while waiting:
            play, trail, each_time = waiting.pop()
            times = play.formulas.get(play.action.times)
            repeats = each_time * (max(1, times.range.highest) if times else 1)
            if (steps := steps + each_time) > MAX_STEPS:
                fault(path, f"This leads to over {MAX_STEPS} actions. Have it do fewer.")
                return
            for at, effects in effects_in(play.action):
                where = (*path, *at) if play is first else path
                if trigger not in (None, "turn") and _touches_health(effects):
                    fault(
                        where,
                        f"A trigger on {trigger} that damages or heals could set off triggers "
                        "without end. Make its trigger die or turn.",
                    )
                for id in map(key_of, effects.do):
                    if id in trail:
                        fault(where, f"This would never end: {' does '.join([*trail, id])}.")
                    elif then := self.callable.get(id):
                        waiting.append((then, [*trail, id], repeats))
                        if then.aim != "none" and play.aim == "none":
                            fault(where, f"{then.name} needs a target, so this needs one too.")
                    elif play is first and not (id in self._written and self.reader.faults):
                        fault((*where, "do"), offer("action", id, self.callable))


def _touches_health(effects: Effects) -> bool:
    restores = {"all", "health"} & set(map(key_of, effects.restore))
    return bool(effects.damage or effects.heal or restores)


def _kept(holder: Any, key: str, book: Book, make: Callable[[], Shelf]) -> Shelf:
    """On the pack entry, which sessions share, for as long as any plays by this book."""
    shelves: WeakKeyDictionary[Book, Shelf] | None = vars(holder).get(key)
    if shelves is None:
        shelves = vars(holder)[key] = WeakKeyDictionary()
    return shelves.get(book) or shelves.setdefault(book, make())


def _under(key: str, actions: Mapping[str, Action]) -> dict[str, tuple[Action, Path]]:
    return {id: (action, (key, id)) for id, action in actions.items()}


def system_shelf(book: Book) -> Shelf:
    system = book.system
    return _kept(
        system, "actions", book, lambda: Shelf(book, _under("actions", system.actions), None)
    )


def rest_shelf(book: Book) -> Shelf:
    system: System = book.system
    rests = _under("rests", system.rests or {"rest": _REST})
    return _kept(system, "rests", book, lambda: Shelf(book, rests, system_shelf(book)))


def entry_shelf(book: Book, id: str, entry: Any) -> Shelf:
    """Of a monster, hero, item or spell. A spell is an action, and an item may have a lone one."""

    def make() -> Shelf:
        written = _under("actions", getattr(entry, "actions", {}))
        if isinstance(entry, Action):
            written = {id: (entry, ())}
        elif lone := getattr(entry, "action", None):
            named = replace(lone, name=lone.name or name_of(id, entry))
            written = {id: (named, ("action",)), **written}
        return Shelf(book, written, system_shelf(book))

    return _kept(entry, "actions", book, make)


class Held(NamedTuple):
    """An action, as one character has it."""

    play: Play
    shelf: Shelf
    item: Item | None = None


def _shelves(
    content: Content, book: Book, character: Character
) -> Iterator[tuple[Shelf, Item | None]]:
    entries, ref = content.entries, character.ref
    if entry := entries.get("heroes" if character.is_hero else "monsters", {}).get(ref):
        yield entry_shelf(book, ref, entry), None
    items = entries.get("items", {})
    for item in character.goods.items.values():
        entry = items.get(item.ref)
        at_hand = (item.worn or item.kind not in GEAR) and item.is_known_to(character.id)
        if at_hand and entry and (entry.action or entry.actions):
            yield entry_shelf(book, item.ref, entry), item
    yield system_shelf(book), None
    for key, field in book.spell_lists.items():
        for id in members(stored(character, key, field)):
            if spell := entries.get("spells", {}).get(id):
                yield entry_shelf(book, id, spell), None


def _is_among(book: Book, character: Character, holders: Sequence[str]) -> bool:
    for holder in holders:
        id, _, option = key_of(holder).partition(".")
        if id in book.fields and option in members(stored(character, id, book.fields[id])):
            return True
    return False


def repertoire(
    content: Content, character: Character, trigger: Trigger | None = None
) -> Mapping[str, Held]:
    """With no trigger, those that it may choose. Of two with one id, it has the first."""
    return Numbers(book_in(content), character).once(
        ("repertoire", trigger), content, lambda: _gathered(content, character, trigger)
    )


def _gathered(content: Content, character: Character, trigger: Trigger | None) -> dict[str, Held]:
    held: dict[str, Held] = {}
    book = book_in(content)
    barred = "monsters" if character.is_hero else "heroes"
    for shelf, item in _shelves(content, book, character):
        for play in shelf.by_trigger.get(trigger, ()):
            if play.action.who == barred or play.id in held:
                continue
            if not play.action.holders or _is_among(book, character, play.action.holders):
                held[play.id] = Held(play, shelf, item)
    return held
