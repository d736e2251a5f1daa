"""What a player may know of a map, worked out apart from the rules that keep it.

Sight is taken from the geometry alone, which has an oracle of its own.
"""

import re
from base64 import b64decode
from io import BytesIO

from PIL import Image

from tabletale.domain.features.maps.pieces import pieces
from tabletale.domain.kernel.geometry.grid import block, has, joined, shared
from tabletale.domain.kernel.geometry.masks import TILE_SPOTS, area_of
from tabletale.domain.kernel.geometry.sight import sight
from tabletale.domain.model.board import ground_of
from tabletale.domain.model.character import CHARACTERS, PLAYERS
from tabletale.domain.model.map import MAPS

_SEGMENT = re.compile(r"[0-9]+,[0-9]+,[0-9]+,[0-9]+")
_ID = re.compile(r"[a-z][0-9]+\.[0-9a-f]+")


class Fog:
    """Searches whatever a player is sent for a wall, a door or an id that nobody has seen."""

    def __init__(self):
        self._doors = set()
        self._met = set()
        self._fogged = set()
        self._followed = None
        self._has_had_a_map = False

    def follow(self, state):
        if state is self._followed:
            return
        self._followed = state
        for id, each in pieces(state).items():
            if each.fogged:
                self._fogged.add(id)
            elif not each.hidden:
                self._met.add(id)
        if ground := ground_of(state):
            seen = area_of(ground.board.seen)
            for id, door in ground.map.door.items():
                is_plain = ground.state_of(door).open or not ground.state_of(door).secret
                if is_plain and (not ground.fog or shared(ground.map.index.doors[id].faces, seen)):
                    self._doors.add(id)

    def note(self, before, events):
        """One may be revealed and gone again within an entry."""
        self.follow(before)
        for event in events:
            if type(event).__name__ in ("Revealed", "PileRevealed", "Sprung", "Sighted"):
                self._met |= {who.id for who in event.mentions()}

    def check(self, state, seat, text):
        self.follow(state)
        self._has_had_a_map |= bool(MAPS.of(state))
        if self._has_had_a_map:
            unseen = set(_SEGMENT.findall(text)) - self._doors
            assert not unseen, f"{seat.name} is told of an unseen wall or door, {unseen}: {text}"
            unmet = self._fogged.intersection(_ID.findall(text)) - self._met
            assert not unmet, f"{seat.name} is told of what nobody has seen, {unmet}: {text}"


def check_squares(state, view):
    """A player's view has no square of a figure that the party has no line to, and no tile that it
    has seen nothing of. In the light, it lacks none that the party has a line to."""
    ground, characters = ground_of(state), CHARACTERS.of(state)
    assert ("map" in view) == bool(ground)
    if not ground:
        return
    shown, spots, index = view["map"], ground.board.spots, ground.map.index
    assert shown["figures"].keys() <= view["characters"].keys()
    assert not any(pieces(state)[id].hidden for id in shown["things"])
    assert not any({"secret", "locked"} & door.keys() for door in shown["doors"].values())
    if not ground.fog:
        return
    assert shown["tiles"].keys() == ground.board.seen.keys()

    def in_line_of(ids):
        return joined(sight(index, ground.opened, spots[id]) for id in ids if id in spots)

    party = [id for id, c in characters.items() if c.is_hero or c.master or id in PLAYERS.of(state)]
    at_most = in_line_of(party)
    assert area_of(ground.board.sight) == shared(area_of(ground.board.sight), at_most)
    for id, figure in shown["figures"].items():
        size = figure.get("size", 1)
        assert id in party or shared(block((figure["x"], figure["y"]), size, size), at_most), (
            "a figure is shown that the party has no line to"
        )
    at_least = in_line_of(id for id, c in characters.items() if c.is_hero and c.in_play)
    for id, (x, y) in spots.items() if not ground.dark else ():
        each = pieces(state)[id]
        if at_least.get(y, 0) >> x & 1 and (each.fogged or not each.hidden):
            assert id in shown["figures"] | shown["things"], f"{each.name} is in plain sight"


def check_tile(states, tile, data):
    """A player's tile has colour only on what was seen in one of these states."""
    grounds = [*filter(None, map(ground_of, states))]
    if not all(each.fog for each in grounds):
        return
    picture = Image.open(BytesIO(b64decode(data) if isinstance(data, str) else data)).convert(
        "RGBA"
    )
    if any(each.map.tiles for each in grounds):
        # Lossy coding smears seen colours into the black, so only what shows can be judged here.
        picture = picture.getchannel("A")
    side = picture.width // TILE_SPOTS
    seen = joined(area_of(each.board.seen) for each in grounds)
    for y in range(picture.height // side):
        for x in range(picture.width // side):
            if not has(seen, (TILE_SPOTS * tile[0] + x, TILE_SPOTS * tile[1] + y)):
                spot = picture.crop((side * x, side * y, side * (x + 1), side * (y + 1)))
                assert not any(spot.tobytes()), f"tile {tile} has an unseen pixel at {x},{y}"
