"""Plays the sample adventure to its end, by its own notes, on the Tabletale beside this Python.

A GM and three players use real sockets. One player fetches every picture and tile that is shown.
"""

import asyncio
import json
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import AsyncExitStack
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

from tabletale.client import Client, connect

PROGRAM = Path(sys.executable).with_name("tabletale")
HEROES = ("Brakka", "Wren", "Osric")
PICTURES = 11
"""All but the causeway's, since the party rows."""


def pictures_in(view: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    for key, value in view.items():
        if isinstance(value, dict):
            yield from [value] if key == "picture" else pictures_in(value)


class Game:
    def __init__(self, gm: Client, player: Client) -> None:
        self.gm, self.player = gm, player
        (note,) = gm.view["notes"].values()
        self.notes: str = note["source"]
        self.pictures: set[str] = set()
        self.tiles: set[bytes] = set()

    async def follow(self, *headings: str) -> None:
        """Sends the lines in the box under each."""
        for heading in headings:
            section = self.notes.split(f"\n### {heading}\n")[1].split("\n### ")[0]
            for line in re.findall(r"(?m)^/(.*)", section):
                if about := (await self.gm.send(line)).result:
                    self.notes = about["text"]
                await self.look()

    async def look(self) -> None:
        await self.player.sync()
        for picture in pictures_in(self.player.view):
            if picture["digest"] not in self.pictures:
                image = Image.open(BytesIO(await self.player.picture(picture))).convert("RGB")
                assert image.size == (picture["width"], picture["height"])
                self.pictures.add(picture["digest"])
        for name in self.player.view.get("map", {}).get("tiles", ()):
            tile = await self.player.map_tile(name)
            assert Image.open(BytesIO(tile)).getbbox(), "a tile is blank"
            self.tiles.add(tile)

    async def fight_it_out(self) -> None:
        while "combat" in self.gm.view:
            await self.gm.send("auto")
        for hero in self.gm.view["characters"].values():
            if hero["name"] in HEROES and hero.get("dead"):
                await self.gm.send(f"revive {hero['name']}")

    async def play(self) -> None:
        wren = self.player.send
        await self.follow("Begin", "Hobbin wants the lamp lit", "Tib wants her grandfather")
        await wren("buy rope")
        await self.follow("Crake wants them to stay", "If they ask around", "If they row")
        await wren("search")
        await wren("disarm harpoon line")
        await self.follow("At the nest", "Onward")
        await wren("walk to 7,8")
        await wren("open door at 7,8")
        await self.follow("If they come by the front door", "If there are three or four heroes")
        await self.fight_it_out()
        await self.follow("Afterwards")
        await wren("take all from sea chest")
        await self.follow("Onward", "She speaks first", "If they use the key")
        await self.follow("If they free the egg", "Onward", "The welcome")
        await wren("split reward")
        await self.follow("If the egg went home", "The end")
        assert "Harbour Wall" in (await self.player.query("recap"))["text"]
        assert len(self.pictures) == PICTURES, len(self.pictures)
        assert len(self.tiles) > 2, "the map did not open up"
        verdict = await self.gm.query("verify")
        assert verdict["ok"], verdict["text"]
        print(f"Played to its end: {self.gm.seq} entries, {PICTURES} pictures and the map.")


async def play(links: Mapping[str, str]) -> None:
    async with asyncio.timeout(180), AsyncExitStack() as seats:
        gm, players = await seats.enter_async_context(connect(links["gm"])), {}
        for hero in HEROES:
            players[hero] = await seats.enter_async_context(connect(links["invite"], name=hero))
            await players[hero].send(f"pick {hero}")
        await Game(gm, players["Wren"]).play()


def main(folder: str) -> None:
    new = [PROGRAM, "new", "--db=game.db", "--adventure=gannet-rock", "--seed=friday"]
    subprocess.run(new, cwd=folder, check=True, capture_output=True)
    serve = [PROGRAM, "serve", "--db=game.db", "--port=0", "--rate-limit=0", "--json"]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            (session,) = json.loads(server.stdout.readline())["sessions"]
            asyncio.run(play(session["links"]))
        finally:
            server.terminate()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(scratch)
