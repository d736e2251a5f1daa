"""Private words, the owner's keys and taken-down messages, on every path out of a real server."""

import json
from contextlib import closing

import pytest

from tabletale.data.store.location import open_reader
from tabletale.domain.kernel.dice.stream import derive_key
from tabletale.protocol.links import parse_link
from tabletale.server.log.archive.exporting import export_page
from tabletale.server.log.archive.log import stored_log
from tabletale.server.log.archive.seat_story import seat_named
from tabletale.server.log.replay.cursor import Cursor
from tabletale.server.log.replay.playback import Playback
from tabletale.server.log.replay.viewpoint import viewpoint_of
from tests.serving import accepted

SEED = "a-marked-seed"
FORMATS = ("jsonl", "markdown", "html")


async def past(table, wire, seat=None):
    """All that this socket's seat can learn of the past, as itself or else as that `seat`."""
    again = await table.enter(wire.first["token"], after=0)
    viewpoint = {"seat": seat} if seat else {}
    asked = [
        ("history", {}),
        ("timeline", viewpoint),
        ("story", {"after": 0, "changes": True, **viewpoint}),
    ]
    asked += [("story", {"search": "MARK", **viewpoint})]
    asked += [("moment", {"at": seq + 1, **viewpoint}) for seq in range(again.first["seq"])]
    is_complete = again.view["you"].get("owner") and not seat
    asked += [("export", {"format": each, "as": seat}) for each in FORMATS[bool(is_complete) :]]
    for query, fields in asked:
        assert "code" not in await again.ask(query, **fields)
    return json.dumps(again.frames)


def marks(text, *names):
    return {name for name in names if f"MARK{name}" in text}


@pytest.fixture
async def confided(table):
    gm = await table.gm()
    ana, ben, cy = [await table.player(name) for name in ("Ana", "Ben", "Cy")]
    await accepted(ana, "note MARKnote", "note MARKbinned", "forget note 2", "say MARKsaid")
    await accepted(ana, "macro a d6 # MARKmacro", "macro MARKold d6", "forget macro MARKold")
    await accepted(ana, "whisper Ben MARKwhisper")
    return gm, ana, ben, cy


PRIVATE = ("note", "binned", "macro", "whisper")


@pytest.mark.parametrize("seat", [None, "Ana", "Ben"])
async def test_no_gm_is_shown_a_players_private_words(table, confided, seat):
    gm, _, _, cy = confided
    await accepted(gm, "promote Cy")
    for wire in gm, cy:
        await wire.sync()
        heard = json.dumps(wire.frames) + await past(table, wire, seat)
        assert marks(heard, "said", *PRIVATE) == {"said"}
        assert "markold" not in heard


async def test_a_promoted_player_still_reads_their_own_and_the_owner_does_not(table, confided):
    gm, ana, _, _ = confided
    await accepted(gm, "promote Ana")
    await accepted(ana, "say still here")
    assert marks(await past(table, ana), *PRIVATE) == set(PRIVATE)
    assert "MARKwhisper" in (await ana.ask("export", format="markdown"))["data"]
    assert not marks(await past(table, gm, "Ana"), *PRIVATE)
    assert marks((await gm.ask("export"))["data"], *PRIVATE) == set(PRIVATE)


@pytest.mark.usefixtures("confided")
async def test_the_command_line_shows_no_private_words_either(table):
    with closing(open_reader(table.db)) as reader:
        log = stored_log(reader, table.id)
        playback = Playback(log.history)
        cursor = Cursor(playback, viewpoint_of(playback, "Ana"))
        cursor.go(log.head)
        pages = [export_page(log, each, seat_named(log, "Ana")) for each in FORMATS]
        assert marks(str([cursor.view, cursor.recent, pages]), "said", *PRIVATE) == {"said"}


async def test_a_co_gm_holds_no_seed_and_no_link_but_their_own(table):
    await table.new(seed=SEED)
    gm, ben = await table.gm(), await table.player("Ben")
    await table.player("Ana")
    await table.player("Cy")
    await accepted(gm, "promote Ben")
    for line in (
        "invite Dee",
        "reissue Ana",
        "reissue invite",
        "fork 2",
        "fork 2 rehearsal",
        "reseed",
    ):
        assert (await ben.do(line))["code"] == "forbidden", line
    await accepted(ben, "remove Cy")
    assert (await ben.ask("verify"))["partial"]
    await ben.ask("links")
    heard = json.dumps(ben.frames) + await past(table, ben) + await past(table, ben, "GM")
    links = (await gm.ask("links"))["links"]
    assert {id for id, link in links.items() if parse_link(link).token in heard} == {"s2"}
    assert SEED not in heard
    assert derive_key(SEED, 1) not in heard
    assert (gm.view["you"].get("owner"), ben.view["you"].get("owner")) == (True, None)
    assert {"invite", "promote", "reseed"} & set(ben.view["can"]["table"]) == set()


async def test_a_fresh_seed_reaches_no_socket_and_both_checks_still_pass(table):
    await table.new(seed=SEED)
    gm, ana = await table.gm(), await table.player("Ana")
    await accepted(ana, "roll d20")
    await accepted(gm, "reveal key confirm", "reseed confirm")
    await accepted(ana, "roll d20")
    await accepted(gm, "reveal key confirm")
    assert (await gm.do({"type": "set_seed", "seed": "chosen"}))["type"] == "refused"
    heard = json.dumps(gm.frames) + await past(table, gm)
    log = (await gm.ask("export"))["data"]
    fresh = log.partition('"set_seed"')[2].split('"')[3]
    assert len(fresh) == 64
    assert fresh not in heard
    assert derive_key(fresh, 3) in heard
    assert (await gm.ask("verify"))["differs"] == []
    assert (await ana.ask("verify"))["checked"] == 2


@pytest.mark.parametrize(
    ("line", "has_link"), [("remove Ana", True), ("remove Ana keep_invite", False)]
)
async def test_removing_a_seat_replaces_the_spectators_link(table, line, has_link):
    gm, watcher = await table.gm(), await table.spectator()
    await table.player("Ana")
    ack = await gm.do(line)
    assert (await watcher.closed())["code"] == "link_revoked"
    assert (await table.spectator()).first["code"] == "bad_token"
    assert ack.get("link") == ((await gm.ask("links"))["links"]["invite"] if has_link else None)


async def test_what_is_taken_down_is_never_shown_again(table):
    gm, ana, ben = await table.gm(), await table.player("Ana"), await table.player("Ben")
    await accepted(gm, "ask Ana to roll d8")
    lines = "say MARK", "whisper Ben MARK", "gmroll d6[MARK] # MARK", "roll d8 # MARK"
    seqs = [(await ana.do(line))["seq"] for line in lines]
    await accepted(gm, f"reveal roll {seqs[2]}", "undo")
    assert "MARK" in gm.events[-1]["text"]
    before = gm.entries[-1]["seq"]
    await accepted(gm, *(f"take down {seq}" for seq in seqs))
    await ben.sync()
    assert [event["entry"] for event in ben.events if event["type"] == "taken_down"] == seqs
    gm.frames[1:] = []
    await accepted(gm, "redo", "undo", f"reveal roll {seqs[2]}", "rewind 3")
    assert "Ana rolls d8 [" in (await gm.do(f"whatif rewind {seqs[3]}"))["result"]["text"]
    assert "MARK" not in json.dumps(gm.frames)
    await table.start()
    for wire, seat in (gm, None), (gm, "Ana"), (ana, None), (ben, None):
        heard = await past(table, wire, seat)
        assert "MARK" not in heard
        assert "Ana rolls d8 [" in heard
    gm, ana = await table.gm(), await table.enter(ana.first["token"])
    assert "MARK" not in (await ana.ask("export", format="markdown", cursor=f"1.{before}."))["data"]
    assert (await gm.ask("verify"))["differs"] == []

    fork = await gm.ask("fork", at=before)
    table.made = fork
    forked = await table.enter(parse_link(fork["links"]["gm"]).token)
    assert "MARK" not in await past(table, forked)
    assert (await forked.ask("verify"))["ok"]
