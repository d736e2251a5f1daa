"""Which picture each thing has. The log holds a digest; the bytes are an attachment beside it."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from tabletale.domain.kernel.audience import GM
from tabletale.domain.kernel.content import Content, Fault, Kind
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import key_of
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.state import Register, State
from tabletale.domain.kernel.view import View
from tabletale.domain.model.character import Character
from tabletale.domain.model.item import Item
from tabletale.domain.model.packs import content_of


class Picture(Record):
    digest: str
    media_type: str
    width: int
    height: int

    def view(self) -> View:
        return asdict(self)


PACK_PICTURES = Kind("pictures", "picture", Picture)
"""The files in a pack's `pictures/`, by their names without the extension."""

PICTURES = Register("pictures", "table", Picture)
"""By `NOUN:ID`, where the noun is a `Subject`'s, or `item`."""


class Album(Record):
    """Every picture that one thing was given by hand. Replay can still show the earlier ones."""

    name: str
    digests: tuple[str, ...]


ALBUMS = Register("albums", "table", Album)


class PicturesSet(Event, tag="pictures_set"):
    pictures: dict[str, Picture]

    def evolve(self, state: State) -> State:
        return PICTURES.set_all(state, self.pictures)


def picture_of(state: State, noun: str, id: str) -> Picture | None:
    return PICTURES.of(state).get(f"{noun}:{id}")


def portrait_key(character: Character) -> str:
    """A prepared person keeps their portrait, however often they enter the game."""
    return f"person:{character.person}" if character.person else f"character:{character.id}"


def item_key(item: Item) -> str:
    """Items that come from one pack entry share a picture."""
    return f"item:{item.ref or item.id}"


def portrait_of(state: State, character: Character) -> Picture | None:
    kind = "heroes" if character.is_hero else "monsters"
    own = PICTURES.of(state).get(portrait_key(character))
    return own or entry_picture(content_of(state), kind, character.ref)


def entry_picture(content: Content, kind: str, ref: str) -> Picture | None:
    entry = content.entries.get(kind, {}).get(ref)
    if entry is None and kind == "items":
        entry = content.entries.get("materials", {}).get(ref)
    typed = getattr(entry, "picture", "")
    return pack_picture(content, typed) if typed else None


def pack_picture(content: Content, typed: str) -> Picture | None:
    """What an entry's `picture` names: `crypt`, `Crypt.png` or `pictures/crypt.png`."""
    pictures, name = PACK_PICTURES.of(content), key_of(typed.replace("\\", "/").rpartition("/")[2])
    return pictures.get(name) or pictures.get(name.rpartition(".")[0])


def picture_faults(content: Content, id: str, typed: str) -> Iterator[Fault]:
    if typed and not pack_picture(content, typed):
        yield Fault(id, PACK_PICTURES.lacks(content, typed) or "", ("picture",))


def adopt_pictures(now: Decision, noun: str, typed: Mapping[str, str]) -> None:
    """Gives these things, by id, the pictures that their pack entries name.

    One that was given by hand stays, as it does on an item or a monster.
    """
    content = content_of(now.state)
    by_hand = {digest for album in ALBUMS.of(now.state).values() for digest in album.digests}
    own = {key for key, picture in PICTURES.of(now.state).items() if picture.digest in by_hand}
    found = {f"{noun}:{id}": pack_picture(content, name) for id, name in typed.items() if name}
    if pictures := {key: picture for key, picture in found.items() if picture and key not in own}:
        now.emit(PicturesSet(pictures), to=GM)
