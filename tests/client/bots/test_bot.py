import asyncio
import re
from pathlib import Path

from tabletale.client.bots.bot import act, keep_playing
from tests.client.running import finish, start

MANUAL = (Path(__file__).parents[3] / "docs/programmers/bots.md").read_text(encoding="utf-8")


async def fight_out(gm, *bots):
    """Starts a fight, leaves it to these seats, and gives what was told."""
    playing = [asyncio.create_task(keep_playing(client)) for client in (gm, *bots)]
    await gm.send("fight")
    told = []
    async for entry in gm.entries():
        told += [event["text"] for event in entry.events]
        if any(event["type"] == "fight_ended" for event in entry.events):
            break
    for task in playing:
        task.cancel()
    return "\n".join(told)


async def test_bots_fight_to_the_end_unprompted(sit):
    gm, ana, ben = await sit("gm"), await sit("invite", name="A"), await sit("invite", name="B")
    await ana.send("pick osric")
    await ben.send("pick brakka")
    await gm.send("spawn goblin 4")
    told = await fight_out(gm, ana, ben)
    assert re.search(r"Osric casts .* on Goblin", told)
    assert "Brakka attacks Goblin" in told
    assert re.search(r"Goblin.* attacks", told)


async def test_the_gms_bot_leaves_players_their_own_questions_and_turns(sit):
    gm, ana = await sit("gm"), await sit("invite", name="Ana")
    await ana.send("pick brakka")
    await gm.send("check fight 25 for Brakka")
    assert await act(gm) is None
    await ana.sync()
    assert "Success" in (await act(ana)).events[0]["text"]
    await gm.send("spawn goblin")
    await gm.send("fight surprise=heroes")
    assert await act(gm) is None


async def test_a_refused_idea_gives_way_to_the_next(sit):
    async def boast(client):
        yield {"type": "invite", "name": "Ben"}
        yield {"type": "say", "text": "Worth a try."}

    reply = await act(await sit("invite", name="Ana"), [boast])
    assert reply.events[0]["text"] == "Ana: Worth a try."


async def test_the_manuals_example_runs(table, sit):
    example = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    gm = await sit("gm")
    sidekick = await start("-c", example, table.made["links"]["invite"])
    await gm.until(lambda view: view["characters"])
    await gm.send("spawn goblin")
    await fight_out(gm)
    status, out, err = await finish(sidekick)
    assert (status, err) == (0, "")
    assert "Brakka attacks Goblin" in out
    assert (await gm.history(limit=1))[0].events[0]["text"] == "Sidekick: Is that all?"
