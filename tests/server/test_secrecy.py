import json

import pytest

from tabletale.data.store.records import INVITE
from tabletale.domain.kernel.catalogue import catalogue, ruleset_packages
from tabletale.domain.kernel.dice.stream import derive_key
from tests.serving import accepted

SEED = "a-marked-seed"


async def everything(table, wire):
    """All that this seat can be sent: live, on resuming from the start, and by asking."""
    await wire.sync()
    again = await table.enter(wire.first["token"], after=0)
    await again.ask("history", after=0)
    for line in "help all", "commands", "options", "links", "open", "roll 4d6q1":
        await again.do(line)
    return json.dumps(wire.frames + again.frames)


async def test_the_seed_and_the_dice_key_reach_no_socket(table):
    await table.new(seed=SEED)
    wires = [await table.gm(), await table.player("Ana"), await table.spectator()]
    await wires[1].do("roll 3d6")
    for wire in wires:
        heard = await everything(table, wire)
        assert "key_announced" in heard
        for secret in SEED, derive_key(SEED, 1), '"audience"', '"shadow"':
            assert secret not in heard


async def test_whispers_and_unseen_rolls_reach_only_their_audience_on_every_path(table):
    gm, watcher = await table.gm(), await table.spectator()
    ana, ben, cy = [await table.player(name) for name in ("Ana", "Ben", "Cy")]
    await ana.do("whisper Ben MARK-whisper")
    await ana.do("gmroll d6 # MARK-gm")
    await ana.do("blindroll d6 # MARK-blind")
    await gm.do("hiddenroll d6 # MARK-hidden")
    marks = {"whisper", "gm", "blind", "hidden"}
    known = {
        gm: marks - {"whisper"},
        ana: {"whisper", "gm"},
        ben: {"whisper"},
        cy: set(),
        watcher: set(),
    }
    for wire, expected in known.items():
        heard = await everything(table, wire)
        assert {mark for mark in marks if f"MARK-{mark}" in heard} == expected
    assert [event["type"] for event in cy.events] == ["rolled_unseen"] * 2
    assert not any("secret" in event for event in cy.events)
    assert [event.get("secret") for event in gm.events[-3:]] == [True] * 3
    assert cy.entries[-1]["seq"] == gm.entries[-1]["seq"] - 1


async def test_tokens_stay_out_of_the_log_and_of_other_seats_frames(table):
    gm, ana = await table.gm(), await table.player("Ana", join="a-join-secret")
    await gm.do("invite Ben")
    await gm.do(f"reissue {INVITE}")
    reader = table.server.hosting.reader
    tokens = reader.tokens(table.id)
    log = b"".join(row.body for row in reader.rows(table.id))
    assert not any(secret.encode() in log for secret in [*tokens.values(), "a-join-secret"])
    heard = await everything(table, ana)
    assert [holder for holder, token in tokens.items() if token in heard] == ["s2"]


async def test_a_hidden_monster_is_absent_from_a_fight_as_players_and_latecomers_get_it(table):
    gm, ana = await table.gm(), await table.player("Ana")
    await ana.do("create Ana fight=8 steal=12 cast=7")
    for line in "spawn goblin", "spawn goblin hidden named Marked", "fight":
        assert (await gm.do(line))["type"] == "ack"
    hidden, missing = [await ana.do(f"attack {name}") for name in ("Marked", "Nobody")]
    assert (hidden["code"], hidden["message"]) == (missing["code"], missing["message"])
    assert "Marked" in await everything(table, gm)
    for wire in ana, await table.player("Ben"):
        assert "Marked" not in await everything(table, wire)


async def test_a_hidden_spawn_that_is_undone_never_reaches_one_who_joins_and_reads_it_all(table):
    gm = await table.gm()
    await accepted(gm, "spawn goblin hidden named Marked", "undo")
    ana = await table.player("Ana", after=0)
    for line in "story", "timeline", "voided", "moment 2", "moment 3", "export", "luck":
        assert (await ana.do(line))["type"] == "result"
    assert "Marked" not in await everything(table, ana)
    assert "Marked" in gm.events[-1]["text"]


async def test_a_trade_tells_neither_side_the_attributes_of_an_unresearched_material(table):
    gm, ana, ben = await table.gm(), await table.player("Ana"), await table.player("Ben")
    await accepted(ana, "create Ana fight=20")
    await accepted(ben, "create Ben fight=20")
    await accepted(gm, "invent material Ore hardness=731731", "grant Ana ore")
    await accepted(ana, "trade with Ben", "offer ore", "accept")
    await accepted(ben, "accept")
    assert ben.events[-1]["text"] == "Ana gives Ore to Ben, for nothing."
    for wire in ana, ben:
        await wire.do("material ore")
        assert "731731" not in await everything(table, wire)
    assert "731731" in await everything(table, gm)


@pytest.mark.parametrize("ruleset", ruleset_packages())
def test_no_event_has_a_field_that_its_wire_form_would_overwrite(ruleset):
    for event in catalogue(ruleset).events.values():
        assert not {"text", "secret"} & set(event.__struct_fields__), event
