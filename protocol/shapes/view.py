"""The view, and those of its sections that are about the table and its places."""

from typing import Literal, NotRequired, TypedDict

from tabletale.protocol.shapes.characters import Character, Combat
from tabletale.protocol.shapes.goods import Crafting, Gauge, Goods, Pile, Shop, Trade
from tabletale.protocol.shapes.maps import MapView
from tabletale.protocol.shapes.story import Picture, Prose, ProseNode

Role = Literal["gm", "player", "spectator"]


class Session(TypedDict):
    title: str
    ruleset: str
    money: list[str]


class You(TypedDict):
    seat: str
    name: str
    role: Role
    owner: NotRequired[bool]


class Seat(TypedDict):
    name: str
    role: Role
    muted: NotRequired[bool]


class DiceKey(TypedDict):
    epoch: int
    key_hash: str
    algorithm: str
    rehearsal: NotRequired[bool]


class Question(TypedDict):
    of: str
    name: str
    prompt: str
    answers: list[str]
    yours: bool


class Obstacle(TypedDict):
    name: str
    needs: NotRequired[str]
    trap: NotRequired[bool]
    hidden: NotRequired[bool]


class Clock(Gauge):
    name: str
    fixed: NotRequired[bool]
    hidden: NotRequired[bool]


class Place(TypedDict):
    id: str
    name: str
    picture: NotRequired[Picture]
    text: NotRequired[str]
    nodes: NotRequired[list[ProseNode]]
    source: NotRequired[str]
    notes: NotRequired[Prose]


class PlaceHeading(TypedDict):
    name: str
    visited: NotRequired[bool]


class LastRecap(TypedDict):
    evening: int
    edited: NotRequired[int]


class Evening(TypedDict):
    number: int
    began: int
    ended: NotRequired[int]
    recap: NotRequired[LastRecap]


class TableHeading(TypedDict):
    name: str
    size: int
    deck: NotRequired[bool]


class Draw(TypedDict):
    table: str
    result: str
    monsters: list[str]


class Pause(TypedDict):
    by: str
    reason: NotRequired[str]


class Handout(Prose):
    name: str
    picture: NotRequired[Picture]
    everyone: NotRequired[bool]
    seats: NotRequired[list[str]]


class PageHeading(TypedDict):
    name: str
    author: str
    editor: NotRequired[str]
    revision: int


class Journal(TypedDict):
    count: int
    pages: dict[str, PageHeading]


class Macro(TypedDict):
    dice: str
    show: NotRequired[str]


class Bookmark(TypedDict):
    name: str
    seq: int
    hidden: NotRequired[bool]


class Encounter(TypedDict):
    name: str
    monsters: list[str]


class Binned(TypedDict):
    """What was forgotten or replaced, and the entry that did it."""

    name: str
    seq: int


Bin = dict[str, Binned]


class View(TypedDict):
    """All that a seat may know of the present. Ignore sections and keys that are not here."""

    session: Session
    you: You
    seats: dict[str, Seat]
    dice: DiceKey
    options: dict[str, bool | int | str]
    characters: dict[str, Character]
    can: dict[str, list[str]]
    combat: NotRequired[Combat]
    questions: NotRequired[dict[str, Question]]
    obstacles: NotRequired[dict[str, Obstacle]]
    clocks: NotRequired[dict[str, Clock]]
    piles: NotRequired[dict[str, Pile]]
    stash: NotRequired[Goods]
    trades: NotRequired[dict[str, Trade]]
    shops: NotRequired[dict[str, Shop]]
    crafting: NotRequired[Crafting]
    place: NotRequired[Place]
    places: NotRequired[dict[str, PlaceHeading]]
    map: NotRequired[MapView]
    evening: NotRequired[Evening]
    tables: NotRequired[dict[str, TableHeading]]
    draws: NotRequired[dict[str, Draw]]
    scene: NotRequired[Prose]
    pause: NotRequired[Pause]
    handouts: NotRequired[dict[str, Handout]]
    notes: NotRequired[dict[str, Prose]]
    journal: NotRequired[Journal]
    macros: NotRequired[dict[str, Macro]]
    bookmarks: NotRequired[dict[str, Bookmark]]
    encounters: NotRequired[dict[str, Encounter]]
    binned_handouts: NotRequired[Bin]
    binned_notes: NotRequired[Bin]
    binned_encounters: NotRequired[Bin]
    binned_bookmarks: NotRequired[Bin]
    binned_macros: NotRequired[Bin]
    binned_places: NotRequired[Bin]
    binned_pages: NotRequired[Bin]
    binned_plans: NotRequired[Bin]
    binned_tables: NotRequired[Bin]
