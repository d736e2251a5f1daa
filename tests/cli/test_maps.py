"""Maps from the command line: in packs, in every kind of copy, and drawn from the replay."""

import asyncio
from io import BytesIO
from zipfile import ZipFile

from PIL import Image

from tabletale.cli.main import run
from tabletale.client import connect
from tabletale.client.terminal.maps import run_map_line
from tabletale.client.terminal.uploads import run_load_line
from tabletale.protocol.links import Link
from tests.cli.test_pictures_in_copies import cli, empty  # noqa: F401
from tests.data.maps.drawing import noise, saved, uvtt
from tests.server.cluster.fixtures import postgres  # noqa: F401
from tests.serving import table  # noqa: F401

TAN = (210, 180, 140)


def gm_of(table, made):  # noqa: F811
    return connect(Link(table.server.base, made["session"], made["gm_token"]))


def pack_in(folder):
    (folder / "pack" / "maps").mkdir(parents=True)
    (folder / "pack" / "maps" / "Rooms.dd2vtt").write_bytes(uvtt())
    (folder / "pack" / "places.yml").write_text("Crypt: {map: Rooms, monsters: ['wolf at 9,2']}")
    return folder / "pack"


async def maps_at(table, made):  # noqa: F811
    """All that the GM can learn of each place's map."""
    found = []
    async with gm_of(table, made) as gm:
        assert (await gm.query("verify"))["attachments"] == 4
        for place in "Crypt", "start":
            plan = await gm.query({"type": "map_plan", "place": place})
            planned = [each["at"] for each in plan["planned"].values()]
            tile = await gm.map_tile("0,0", place=place)
            found.append((plan["map"]["name"], plan["walls"], plan["map"]["doors"], planned, tile))
    return found


async def test_a_map_whose_name_no_file_can_have_travels_in_a_pack(empty, cli, tmp_path):  # noqa: F811
    await (first := empty()).start()
    made = await cli("new", "--db", first.db, "--json")
    async with gm_of(first, made) as gm:
        await gm.set_map("Level 1: up/down", BytesIO(uvtt()), file="a.uvtt", place="")
    await cli("export", made["links"]["gm"], "-o", "tale.zip")
    copy = await cli("new", "--pack", "tale.zip", "--db", first.db, "--json")
    async with gm_of(first, copy) as gm:
        plan = await gm.query({"type": "map_plan", "place": "start"})
    assert plan["map"]["name"] == "Level 1: up/down"


async def test_maps_survive_each_way_of_copying(empty, cli, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr("tabletale.server.log.archive.pack_export.MOST_OF_A_FILE", 300_000)
    await (first := empty()).start()
    made = await cli("new", "--pack", pack_in(tmp_path), "--db", first.db, "--json")
    (tmp_path / "barn 10x10.png").write_bytes(saved(noise((450, 450))))
    async with gm_of(first, made) as gm:
        await run_map_line(gm, 'map Old Barn from "barn 10x10.png"')
        door = {"segment": [64, 0, 64, 64], "secret": True, "locked": True}
        seq = (await gm.send({"type": "edit_map", "doors": [door]})).seq
        forked = await gm.query({"type": "fork", "at": seq})
    maps = await maps_at(first, made)
    assert [(each[0], each[3]) for each in maps] == [("Rooms", [[[9, 2]]]), ("Old Barn", [])]
    assert await maps_at(first, forked) == maps

    await cli("export", made["links"]["gm"], "-o", "tale.jsonl")
    await cli("export", made["links"]["gm"], "-o", "tale.zip")
    assert "maps/Old Barn.uvtt" in ZipFile(tmp_path / "tale.zip").namelist()
    await cli("backup", "backup.db", "--db", first.db)
    await (other := empty()).start()
    for command in ("import", "tale.jsonl"), ("new", "--pack", "tale.zip"):
        assert await maps_at(other, await cli(*command, "--db", other.db, "--json")) == maps

    await (other := empty()).start()
    await cli("restore", "backup.db", "--db", other.db)
    assert await maps_at(other, made) == maps

    await first.stop()
    await cli("move", (other := empty()).db, "--db", first.db)
    await other.start()
    assert await maps_at(other, made) == maps


async def test_a_pack_with_a_map_loads_into_a_running_session(table, tmp_path):  # noqa: F811
    async with gm_of(table, table.made) as gm:
        await run_load_line(gm, f"load {pack_in(tmp_path)}")
        await gm.send("go to Crypt")
        assert gm.view["map"]["name"] == "Rooms"
        assert Image.open(BytesIO(await gm.map_tile("1,0"))).size == (256, 256)


async def test_check_names_a_map_that_is_cut_short(tmp_path, capsys):
    (pack_in(tmp_path) / "maps" / "Rooms.dd2vtt").write_bytes(uvtt()[:500])
    assert await asyncio.to_thread(run, ["check", str(tmp_path / "pack")]) == 1
    assert "Rooms.dd2vtt is cut short" in capsys.readouterr().err


async def test_replay_draws_what_a_seat_saw(table, cli, tmp_path):  # noqa: F811
    async with (
        gm_of(table, table.made) as gm,
        connect(table.made["links"]["invite"], name="Ana") as ana,
    ):
        await ana.send("pick brakka")
        await gm.set_map("Rooms", uvtt(), place="")
        await gm.send("put Brakka at 4,2")
        closed = (await gm.send("spawn wolf at 7,3")).seq
        await ana.send("open door at 5,3")

    async def squares(*options):
        """The colours of each room's floor, Brakka's and the wolf's squares, and the door."""
        await cli("replay", table.id, "--db", table.db, "--picture", "a.png", *options)
        picture = Image.open(BytesIO((tmp_path / "a.png").read_bytes()))
        assert picture.size == (18 * 64, 6 * 64)
        places = (1, 1), (6, 3), (4.2, 2.5), (7.2, 3.5), (5, 3)
        return [_called(picture.getpixel((int(64 * x), int(64 * y)))) for x, y in places]

    assert await squares("--as", "Ana", "--at", closed) == ["floor", "dark", "blue", "dark", "door"]
    assert await squares("--at", closed) == ["floor", "floor", "blue", "red", "door"]
    assert await squares("--as", "Ana") == ["floor", "floor", "blue", "red", "floor"]


def _called(colour):
    names = {"floor": TAN, "dark": (0, 0, 0), "blue": (47, 111, 192), "red": (184, 58, 50)}
    for name, known in (names | {"door": (224, 160, 64)}).items():
        if all(abs(a - b) < 5 for a, b in zip(colour, known, strict=True)):
            return name
    return colour
