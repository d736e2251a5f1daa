"""Setting, removing and taking down a picture. Undo takes none of them back."""

from typing import Annotated, Literal

from tabletale.domain.features.pictures.things import (
    ANY_THING,
    changeable,
    find_thing,
    known_things,
    picture_at,
)
from tabletale.domain.kernel.audience import EVERYONE, GM, Audience, Seat, Who
from tabletale.domain.kernel.command import GM_ONLY, HOST_ONLY, PLAYING, Choices, Command, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import named
from tabletale.domain.kernel.offers import while_any
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Part, State
from tabletale.domain.model.character import CHARACTERS
from tabletale.domain.model.pictures import (
    ALBUMS,
    PICTURES,
    Album,
    Picture,
    PicturesSet,
    portrait_key,
)
from tabletale.domain.model.seats import MUTED, is_muted

BANNED: Part[frozenset[str]] = Part("banned_pictures", "table", frozenset[str], frozenset())
"""The digests that were taken down."""


class PictureFiled(Event, tag="picture_filed"):
    of: str
    name: str
    digest: str

    def evolve(self, state: State) -> State:
        digests = (*_album_of(state, self.of), self.digest)
        return ALBUMS.set(state, self.of, Album(self.name, tuple(dict.fromkeys(digests))))


class PictureCleared(Event, tag="picture_cleared"):
    of: str

    def evolve(self, state: State) -> State:
        return PICTURES.remove(state, self.of)


class PicturesBanned(Event, tag="pictures_banned"):
    of: str
    digests: tuple[str, ...]

    def evolve(self, state: State) -> State:
        return BANNED.put(ALBUMS.remove(state, self.of), BANNED.of(state).union(self.digests))


class PictureChanged(Event, tag="picture_changed"):
    by: Who
    name: str
    how: Literal["sets", "removes", "takes down"]

    card_tone = "quiet"

    def tell(self) -> str:
        return f"{self.by} {self.how} the picture of {self.name}."


def _album_of(state: State, key: str) -> tuple[str, ...]:
    album = ALBUMS.of(state).get(key)
    return album.digests if album else ()


def _audience(state: State, key: str) -> Audience:
    """A hero's portrait is news. Any other picture is preparation, which views show in time."""
    heroes = (each for each in CHARACTERS.of(state).values() if each.is_hero and not each.hidden)
    return EVERYONE if key in map(portrait_key, heroes) else GM


def to_change(state: State, seat: Seat, typed: str) -> tuple[str, str]:
    """The key and name of the thing whose picture this seat wants to change, if it may."""
    if is_muted(state, seat):
        raise Refusal("muted", "The GM has muted you, so you cannot change a picture.")
    names = changeable(state, seat)
    if not seat.is_gm and not named(typed, names) and named(typed, known_things(state, seat)):
        raise Refusal("forbidden", "You can change only the portrait of your own hero.")
    key = find_thing(state, names, typed, ANY_THING if seat.is_gm else "hero of yours")
    return key, names[key]


class PutPicture(Command, tag="put_picture"):
    """Give a thing a picture that the server has read."""

    by = HOST_ONLY
    on_behalf_of = PLAYING
    sent_as = ("set_picture",)
    while_paused = True

    of: str
    picture: Picture

    def decide(self, now: Decision) -> None:
        key, name = to_change(now.state, now.seat, self.of)
        if self.picture.digest in BANNED.of(now.state) and not now.seat.is_gm:
            raise Refusal("forbidden", "The GM has taken that picture down. Choose another.")
        if PICTURES.of(now.state).get(key) == self.picture:
            raise Refusal("already_so", f"{name} already has that picture.")
        now.emit(PicturesSet({key: self.picture}), to=GM)
        now.emit(PictureFiled(key, name, self.picture.digest), to=GM)
        now.emit(PictureChanged(now.seat.who, name, "sets"), to=_audience(now.state, key))

    @classmethod
    @reads(MUTED)
    def offered(cls, state: State, seat: Seat) -> bool:
        return not is_muted(state, seat)


def _pictured(state: State, seat: Seat, given: object) -> dict[str, str]:
    return {key: name for key, name in changeable(state, seat).items() if key in PICTURES.of(state)}


class RemovePicture(Command, tag="remove_picture"):
    """Remove your hero's portrait or, as the GM, any picture. Replay still shows it."""

    lines = ("remove picture of <of>", "remove picture <of>")
    while_paused = True

    of: Annotated[Name, Choices(_pictured)]

    def decide(self, now: Decision) -> None:
        key, name = to_change(now.state, now.seat, self.of)
        if key not in PICTURES.of(now.state):
            packs = " but its pack's, which a new one would replace" * bool(
                picture_at(now.state, key)
            )
            raise Refusal("already_so", f"{name} has no picture{packs}.")
        now.emit(PictureCleared(key), to=GM)
        now.emit(PictureChanged(now.seat.who, name, "removes"), to=_audience(now.state, key))

    @classmethod
    @reads(MUTED)
    def offered(cls, state: State, seat: Seat) -> bool:
        return not is_muted(state, seat)


def _with_albums(state: State, seat: Seat, given: object = None) -> dict[str, str]:
    """Things that have left the game are among them."""
    known = known_things(state, seat)
    return {key: known.get(key, album.name) for key, album in ALBUMS.of(state).items()}


class TakeDownPicture(Command, tag="take_down_picture"):
    """Remove for good every picture that was uploaded for a hero, or for anything else.

    Nobody can fetch them again, in replay either, and no player can upload them again.
    """

    lines = ("take down picture of <of>", "take down picture <of>")
    by = GM_ONLY
    offered = while_any(ALBUMS)

    of: Annotated[Name, Choices(_with_albums)]

    def decide(self, now: Decision) -> None:
        names = _with_albums(now.state, now.seat) | known_things(now.state, now.seat)
        key = find_thing(now.state, names, self.of)
        digests, shown = _album_of(now.state, key), PICTURES.of(now.state).get(key)
        if not digests:
            raise Refusal("not_found", f"{names[key]} has no uploaded picture to take down.")
        if shown and shown.digest in digests:
            now.emit(PictureCleared(key), to=GM)
        now.emit(PicturesBanned(key, digests), to=GM)
        now.emit(PictureChanged(now.seat.who, names[key], "takes down"), _audience(now.state, key))
