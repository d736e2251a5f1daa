from tabletale.client.terminal import local
from tests.client.terminal.test_drawing import shown


async def test_piles_the_stash_trades_and_shops_are_drawn(sit):
    gm, ana = await sit("gm"), await sit("invite", name="Ana")
    await ana.send("pick brakka")
    assert await shown(ana, "piles") == "Nothing is lying about."
    for line in ("pile Tomb", "add 2 ember blade to Tomb", "add 1200 sc to Tomb", "bystander Odo"):
        await gm.send(line)
    assert "Tomb  hidden  worth 1,920 gc" in await shown(gm, "piles")
    assert "Tomb" not in await shown(ana, "look")
    for line in ("reveal pile", "shop Forge", "stock 2 mace for 9 gc", "grant wolf pelt to Brakka"):
        await gm.send(line)
    for line in ("stash 5 gc", "trade Odo", "offer 3 gc", "accept"):
        await ana.send(line)

    assert (
        await shown(ana, "look tomb") == "Tomb\n  1,200 sc\n  Warm sword ×2  weapon; unidentified"
    )
    assert await shown(ana, "stash") == "The stash\n  5 gc"
    assert "Brakka offers  accepted\n    3 gc\n  Odo offers\n    nothing" in await shown(
        ana, "trades"
    )
    shop = await shown(ana, "shops")
    assert "Mace  9 gc  2 left" in shop
    assert "Wolf pelt 1 gc 5 sc" in shop
    assert "Tomb  1,200 sc, Warm sword ×2\nThe stash  5 gc\nForge  sells Mace" in await shown(
        ana, "look"
    )
    assert local.answer("stash rope", ana.view, ()) is None


async def test_coins_are_drawn_from_the_largest_down_and_an_empty_stash_not_at_all(sit):
    gm, ana = await sit("gm"), await sit("invite", name="Ana")
    await ana.send("pick brakka")
    for coins in ("3 cc", "2 pc", "1 ec"):
        await gm.send(f"reward {coins} to Brakka")
    await ana.send("say Rich!")
    assert "Purse: 2 pc, 50 gc, 1 ec, 3 cc" in await shown(ana, "inventory")
    assert "stash" not in (await shown(ana, "look")).casefold()
