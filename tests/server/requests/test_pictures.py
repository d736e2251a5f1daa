from io import BytesIO

import pytest
from PIL import Image

from tabletale.client import Refused
from tests.client.conftest import sit
from tests.client.running import tabletale
from tests.data.test_pictures import RED, halves, noise, saved

__all__ = ["sit"]

MISSING = ("not_found", "There is no such picture.")


async def refusal(call):
    with pytest.raises(Refused) as refused:
        await call
    return refused.value.code, refused.value.message


async def put(client, of, seed=0):
    """Gives what a view would."""
    await client.set_picture(of, saved(noise(20, 20, seed)))
    return {"digest": (await client.query({"type": "picture", "of": of}))["digest"]}


@pytest.fixture
async def gm(sit):
    return await sit("gm")


@pytest.fixture
async def ana(sit):
    ana = await sit("invite", name="Ana", encoding="json")
    await ana.send("pick brakka")
    return ana


async def test_a_portrait_reaches_everyone_and_outlives_a_restart(table, ana, sit):
    original = noise(400, 400)
    reply = await ana.set_picture("Brakka", saved(original))
    assert reply.events[0]["text"] == "Ana sets the picture of Brakka."
    await table.start()
    watcher = await sit("spectator")
    (hero,) = watcher.view["characters"].values()
    assert (
        Image.open(BytesIO(await watcher.picture(hero["picture"]))).tobytes() == original.tobytes()
    )
    assert (await (await sit("gm")).query("verify"))["ok"]


@pytest.mark.parametrize(
    ("make", "name", "show"),
    [
        ("place Crypt", "Crypt", "go to Crypt"),
        ("handout Letter Come alone.", "Letter", "show Letter"),
        ("spawn goblin hidden", "character:Goblin", "reveal Goblin"),
    ],
)
async def test_a_secret_picture_is_like_none_until_it_is_shown(gm, ana, make, name, show):
    await gm.send(make)
    secret = await put(gm, name)
    assert await refusal(ana.picture({"digest": "0" * 64})) == MISSING
    for at in None, *range(1, gm.seq + 2):
        assert await refusal(ana.picture(secret, at=at)) == MISSING
    assert await refusal(ana.picture(name)) == await refusal(ana.picture(name[:-2] + "zz"))
    assert secret["digest"] not in str([ana.view, await ana.history(), await ana.query("export")])
    await gm.send(show)
    assert await ana.picture(secret) == await ana.picture(name) == await gm.picture(secret)


async def test_writing_a_digest_down_does_not_cite_it(gm, ana):
    await gm.send("place Crypt")
    secret = await put(gm, "Crypt")
    await ana.send(f"note picture {secret['digest']}")
    assert await refusal(ana.picture(secret)) == MISSING


async def test_a_rewind_makes_a_picture_secret_again_in_replay_too(gm, ana):
    await gm.send("place Crypt")
    secret = await put(gm, "Crypt")
    arrival = (await gm.send("go to Crypt")).seq
    said = (await gm.send("say Cold.")).seq
    await gm.send("undo")
    for at in None, arrival, said:
        assert await refusal(ana.picture(secret, at=at)) == MISSING
    assert await gm.picture("Crypt")


async def test_another_sessions_picture_is_not_served(table, gm, sit):
    await gm.send("place Crypt")
    secret = await put(gm, "Crypt")
    await table.new()
    assert await refusal((await sit("gm")).picture(secret)) == MISSING


async def test_replay_has_an_old_portrait_until_it_is_taken_down(gm, ana):
    old, then = await put(ana, "Brakka"), ana.seq
    new = await put(ana, "Brakka", 1)
    assert await refusal(ana.picture(old)) == MISSING
    assert await ana.picture(old, at=then)
    await gm.send("take down picture of Brakka")
    for client in gm, ana:
        assert await refusal(client.picture(old, at=then)) == MISSING
        assert await refusal(client.picture(new, at=then + 1)) == MISSING
    assert (await refusal(put(ana, "Brakka")))[0] == "forbidden"


async def test_taking_down_a_copy_leaves_the_gms_own_picture(gm, ana):
    await gm.send("spawn goblin")
    shared = await put(gm, "character:Goblin")
    await ana.set_picture("Brakka", await ana.picture(shared))
    await gm.send("take down picture Brakka")
    assert await ana.picture(shared)


async def test_bad_files_are_named_and_log_nothing(ana):
    seq = ana.seq
    assert (await refusal(ana.set_picture("Brakka", b"", "me.png")))[1] == "me.png is empty."
    assert (await refusal(ana.send("picture Brakka from me.png")))[0] == "no_picture"
    assert (await ana.send("say hi")).seq == seq + 1


async def test_the_terminal_reads_and_saves_files(table, tmp_path):
    source, copy = tmp_path / "my crypt.png", tmp_path / "copy.png"
    source.write_bytes(saved(halves()))
    lines = [
        "place Old Crypt",
        f"picture Old Crypt from '{source}'",
        f"save picture of old crypt to {copy}",
        f"save picture Old Crypt to {source}",
        f"picture Old Crypt from {tmp_path / 'none.png'}",
        f"picture Old Crypt from {tmp_path}",
    ]
    typed = "\n".join(lines).encode()
    _, out, err = await tabletale("play", table.made["links"]["gm"], typed=typed)
    assert "sets the picture of Old Crypt." in out
    assert (Image.open(copy).format, Image.open(copy).getpixel((0, 0))) == ("PNG", RED)
    for cause in "File exists", "No such file", "is not a file", "3 lines were refused":
        assert cause in err


async def test_a_pack_leaves_a_picture_and_a_map_that_the_gm_chose(gm):
    files = {f"{kind}/a.png": saved(noise(140, 140)) for kind in ("pictures", "maps")}
    files["places.yml"] = b"Crypt: {text: Cold., picture: a, map: a}"
    await gm.send({"type": "load_pack", "name": "art", "files": files})
    await gm.send("go to Crypt")
    own = await put(gm, "place:Crypt", seed=1)
    await gm.send({"type": "blank_map", "name": "Mine", "width": 5, "height": 5})
    files["places.yml"] = files["places.yml"].replace(b"Cold", b"Warm")
    await gm.send({"type": "load_pack", "name": "art", "files": files})
    place = gm.view["place"]
    assert (place["text"], place["picture"]["digest"]) == ("Warm.", own["digest"])
    assert gm.view["map"]["name"] == "Mine"
    files["maps/Mine.png"] = files["maps/a.png"]
    code, why = await refusal(gm.send({"type": "load_pack", "name": "art", "files": files}))
    assert (code, "the map Mine" in why) == ("confirm_needed", True)


async def test_a_pack_entrys_picture_shows_once_the_thing_does(gm, ana):
    files = {f"pictures/{name}.png": saved(noise(9, 9, name)) for name in ("a", "b", "c")}
    files |= {
        "monsters.yml": b"goblin: {picture: a}",
        "heroes.yml": b"brakka: {picture: b.png}",
        "items.yml": b"Bell: {picture: c}",
    }
    await gm.send({"type": "load_pack", "name": "art", "files": files})
    bell = {"digest": (await gm.query({"type": "picture", "of": "Bell"}))["digest"]}
    assert await refusal(ana.picture(bell)) == MISSING
    await gm.send("spawn goblin")
    await gm.send("grant bell to Brakka")
    await ana.sync()
    shown = [bell, *(each["picture"] for each in ana.view["characters"].values())]
    assert len({await ana.picture(each) for each in shown}) == 3
    own = await put(ana, "Brakka")
    assert own["digest"] not in {each["digest"] for each in shown}
    await ana.send("remove picture Brakka")
    assert await ana.picture("Brakka") == await ana.picture(shown[1])
