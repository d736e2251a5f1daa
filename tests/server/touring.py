"""A d20 table whose GM uploads pictures and maps, while its hero travels to them and walks about.

The kill test and the cluster tests send these steps while their faults strike, and then audit them.
"""

import sqlite3
from contextlib import closing
from io import BytesIO
from itertools import count
from pathlib import Path

from PIL import Image, ImageChops

from tabletale.data.store.location import open_reader
from tests.data.maps.drawing import noise, saved, uvtt
from tests.server.cluster.postgres import sql

RULESET = "d20"
OPENING = (
    "pick Sefa",
    "place Yard",
    "blank map Yard 18 by 6 in Yard",
    "wall from 5,0 to 5,6 in Yard",
    "door from 5,3 to 5,4 in Yard",
    "place Road",
)
_VISIT = (
    "put Sefa at 4,3",
    "as Sefa open door at 5,3",
    "as Sefa walk to 9,2",
    "as Sefa check stealth 12",
    "as Sefa walk to 4,3",
    "as Sefa close door at 5,3",
    "go to Road",
)
_SQUARES = (18, 6)


class Room:
    """A place whose files are like no other's. Each is sent in parts, and stored in pieces."""

    def __init__(self, name, seed):
        self.name = name
        self.picture = saved(noise((400, 400), seed), "WEBP", lossless=True, quality=0, method=0)
        self._colours = noise(_SQUARES, seed)
        floor = self._colours.resize((18 * 32, 6 * 32), Image.Resampling.NEAREST)
        self.map = uvtt(Image.blend(floor, noise(floor.size, seed), 0.05))
        self.set_picture = {"type": "set_picture", "of": f"place:{name}"}
        self.set_map = {"type": "set_map", "name": name, "place": name}

    async def fetch(self, gm):
        """The picture must have its bytes, and each square of the map its colour."""
        assert await gm.picture(f"place:{self.name}") == self.picture
        for number, left in enumerate(range(0, _SQUARES[0], 8)):
            wanted = self._colours.crop((left, 0, min(left + 8, _SQUARES[0]), _SQUARES[1]))
            tile = Image.open(BytesIO(await gm.map_tile(f"{number},0", place=self.name)))
            side = tile.width // 8
            found = tile.convert("RGB").reduce(side).crop((0, 0, *wanted.size))
            assert max(most for _, most in ImageChops.difference(found, wanted).getextrema()) < 24


class Tour:
    def __init__(self):
        self.rooms = []
        """Those whose picture and map have both been acknowledged."""
        self._numbers = count(1)

    def new_room(self):
        number = next(self._numbers)
        return Room(f"Room {number}", number)

    def journey(self):
        """Lines without end, which lead to the newest room."""
        while True:
            yield f"go to {self.rooms[-1].name if self.rooms else 'Yard'}"
            yield from _VISIT

    async def fetch(self, gm):
        for room in self.rooms:
            await room.fetch(gm)


def select(db, query):
    """`{}` in the query stands before a table's name."""
    if not isinstance(db, Path):
        return sql(db, query.format("tabletale."))
    with closing(sqlite3.connect(f"{db.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(query.format("")).fetchall()


def attachment_rows(db):
    """Those that are only staged too."""
    return select(db, "SELECT count(*) FROM {}attachments")[0][0]


def is_half_written(db):
    """Whether the store holds anything but whole attachments that a session has."""
    with closing(open_reader(db)) as reader:
        shown = [pair for info in reader.sessions() for pair in reader.attachments(info.id).items()]
    stored = select(db, "SELECT digest, sum(length(body)) FROM {}pieces GROUP BY digest")
    return dict(stored) != dict(shown) or attachment_rows(db) != len(shown)
