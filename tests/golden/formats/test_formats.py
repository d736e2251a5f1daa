import io
import re
from contextlib import closing

import pytest
from PIL import Image

from tabletale.client import Disconnected, connect
from tabletale.data.packs.loader import load_packs
from tabletale.data.store.location import open_reader, open_store
from tabletale.data.store.records import INVITE
from tabletale.protocol.links import Link
from tabletale.server.app import serving
from tabletale.server.host.operations.new import New
from tabletale.server.host.operations.statuses import Unarchive, Undelete
from tabletale.server.log.archive.copying import import_log
from tabletale.server.log.archive.log import filed_log, log_of
from tabletale.server.log.archive.verifying import verify
from tabletale.server.ops.limits import Limits
from tests.golden.formats import FOLDER, VERSIONS, games, goldens, seen_by, shown, written
from tests.manual.reading import ROOT
from tests.server.touring import Room

NOT_PROMISED = {"can"}
"""The commands that today's rules offer."""
UNLIMITED = Limits(rate=0)
BACK = {"archived": Unarchive, "deleted": Undelete}


@pytest.mark.parametrize(("format", "version"), VERSIONS.items())
def test_todays_version_has_a_golden(format, version):
    assert f"{format}-{version}" in goldens(format), "Run `python -m tests.golden.formats`."


def differences(then, now, path=""):
    """A later release may show more, and nothing less or otherwise."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then.keys() - NOT_PROMISED:
            yield from differences(then[key], now.get(key), f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for number, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}.{number}")
    elif then != now:
        yield f"{path} was {then!r}, and is {now!r}"


def assert_stored(db, sessions):
    with closing(open_reader(db)) as reader:
        assert {info.id for info in reader.sessions()} == sessions.keys()
        for id, then in sessions.items():
            info = reader.session(id)
            now = {"title": info.title, "status": info.status, "head": info.head}
            now |= {"hash": info.head_hash.hex(), "attachments": reader.attachments(id)}
            assert now.items() <= then.items()
            verdict = verify(log_of(reader, info))
            assert verdict["ok"], verdict["text"]


def pictures_in(view):
    for key, value in view.items():
        if isinstance(value, dict):
            yield from [value] if key == "picture" else pictures_in(value)


async def assert_shown(link, then):
    """The seat has its view, story, pictures and map, and the replay comes to the same view."""
    async with connect(link, cards=True) as client:
        assert not [*differences(then, await seen_by(client))]
        cards = [card for entry in await client.history(limit=200) for card in entry.cards]
        assert len(cards) > 4
        moment = await client.query({"type": "moment", "at": client.seq})
        assert moment["view"]["characters"].keys() == then["view"]["characters"].keys()
        for picture in pictures_in(then["view"]):
            image = Image.open(io.BytesIO(await client.picture(picture)))
            assert image.size == (picture["width"], picture["height"])
        for tile in then["view"].get("map", {}).get("tiles", ()):
            assert Image.open(io.BytesIO(await client.map_tile(tile))).getbbox()


async def play_on(base, id, tokens):
    """By the old links. Ana's browser still has her seat, and the invite admits a newcomer."""
    room = Room("Cellar", 1)
    async with (
        connect(Link(base, id, tokens["s1"])) as gm,
        connect(Link(base, id, tokens[INVITE]), name="Ana", join=games.JOIN) as ana,
        connect(Link(base, id, tokens[INVITE]), name="Ben") as ben,
    ):
        assert ana.link.token == tokens["s2"]
        await gm.send("end fight")
        await gm.send("place Cellar")
        await gm.send_file(room.set_picture, room.picture)
        await gm.send_file(room.set_map, room.map)
        await gm.send("go to Cellar")
        await gm.send("put party at 3,3")
        await ana.send("walk to 4,3")
        await ana.send("open door at 5,3")
        await room.fetch(gm)
        await ben.sync()
        assert await ben.picture("Cellar") == room.picture
        assert await ben.map_tile("1,0")
        await gm.send("end evening")
        assert "Cellar" in (await ben.query("recap"))["text"]
        await gm.send("rewind 5")
        assert (await gm.query("verify"))["ok"]


@pytest.fixture
def db(request, tmp_path, name):
    if name.startswith("sqlite"):
        (tmp_path / "golden.db").write_bytes(written(name))
        return tmp_path / "golden.db"
    url = request.getfixturevalue("postgres_url")
    request.getfixturevalue("postgres").load(url, written(name))
    return url


@pytest.mark.parametrize("name", [*goldens("sqlite"), *goldens("postgres")])
async def test_a_store_opens_whole_and_plays_on(name, db):
    sessions = shown(name)
    assert_stored(db, sessions)
    async with serving(db, limits=UNLIMITED) as server:
        assert_stored(db, sessions)
        for id, session in sessions.items():
            if session["status"] != "active":
                with pytest.raises(Disconnected, match=session["status"]):
                    await assert_shown(Link(server.base, id, session["tokens"]["s1"]), {})
                await server.ask(BACK[session["status"]](id))
            for holder, then in session["seats"].items():
                await assert_shown(Link(server.base, id, session["tokens"][holder]), then)
        id = max(sessions, key=lambda id: sessions[id]["head"])
        await play_on(server.base, id, sessions[id]["tokens"])


@pytest.mark.parametrize("name", goldens("log"))
async def test_a_log_file_imports_whole(name, tmp_path):
    db, sessions = tmp_path / "new.db", shown(name)
    with filed_log(io.BytesIO(written(name)), name) as log, closing(open_store(db)) as store:
        assert verify(log)["ok"]
        id = import_log(log, lambda job: job(store)).session
        tokens = store.tokens(id)
    assert_stored(db, sessions)
    async with serving(db, limits=UNLIMITED) as server:
        for holder, then in sessions[id]["seats"].items():
            await assert_shown(Link(server.base, id, tokens[holder]), then)


@pytest.mark.parametrize("name", ["pack", "pack.zip"])
async def test_a_pack_loads_whole_and_plays(name, tmp_path):
    shelf = load_packs(None, [FOLDER / name])
    assert not shelf.warnings
    async with serving(tmp_path / "new.db", limits=UNLIMITED) as server:
        made = await New(seed="golden").make(server.hosting, shelf)
        await games.play(made, games.BELL_OF_MARL)
        async with connect(made["links"]["gm"]) as gm:
            assert {each["name"] for each in gm.view["tables"].values()} == {"omens", "rumours"}
            assert "The clapper is in the urn." in (await gm.query("about Crypt"))["text"]
            assert (gm.view["map"]["width"], gm.view["map"]["height"]) == (18, 6)
            assert await gm.picture("Marl") == await gm.picture("Letter")
            assert await gm.picture("character:Wight 2") != await gm.picture("Marl")


def test_the_manual_gives_todays_versions():
    page = (ROOT / "docs/programmers/compatibility.md").read_text("utf-8")
    listed = re.findall(r"\| \d+ \| (\d+)", page)
    assert listed == [str(version) for version in VERSIONS.values()]
