"""The morning after: the replay, and what is taken away from it."""

import re

from playwright.async_api import expect

from tests.client.web.evenings.group import link_in


async def next_morning(group, gm, ana, ben, cy):
    await cy.page.goto("about:blank")
    await gm.press("Reveal the dice key")
    await gm.press("Reveal key", gm.dialog)
    await gm.hears("is revealed")
    await gm.press("Replay")
    await jump(gm, "Round 2")
    await gm.sees("Round 2", gm.page.locator(".turn"))
    await jump(gm, "Ben returns")
    await gm.hears("Bookmark at entry")
    await gm.press("Step back")
    await expect(gm.story).not_to_contain_text("Bookmark at entry")
    await gm.press("Step forward")
    await gm.hears("Bookmark at entry")
    await expect(gm.figure("Goblin shaman")).to_be_visible()
    await gm.open("Charts")
    await gm.sees("Ana: up to")
    await gm.look("replay")
    await gm.choose("View as", "As Ben saw it")
    await gm.open("Stage")
    await expect(gm.figure("Ben")).to_contain_text("40 / 77")
    await expect(gm.figure("Goblin shaman")).to_have_count(0)

    await gm.open("Trace")
    await gm.choose("Character or item", "Ben")
    await gm.choose("Changes to", "Money")
    await gm.press("Trace", gm.card("Trace"))
    await gm.sees("buys Rope", gm.card("Trace"))
    await gm.look("trace")

    await gm.choose("View as", "As a spectator")
    await gm.open("Share")
    recap = (await gm.download("Markdown recap")).decode()
    assert "Evening, all" in recap
    assert not re.search("shaman|his purse", recap, re.IGNORECASE)
    moment = await gm.page.get_by_role("textbox", name="Link to entry").input_value()
    await gm.press("Fork from here")
    await gm.page.goto(await link_in(gm, "GM link"))
    await expect(gm.figure("Ben")).to_contain_text("40 / 77")

    await ben.page.goto(moment)
    await ben.hears("a kindly god")
    await expect(ben.page.locator(".latest .compact")).to_contain_text("Ben returns")
    await ben.look("replay")
    await ben.open("Find")
    await ben.write("Words", "boots")
    await ben.way.send(ben.button("Find", ben.card("Find")))
    await ben.sees("Wipe your boots", ben.card("Find"))
    await ben.open("Share")
    await ben.press("Check my dice")
    await ben.sees(re.compile(r"\d+ rolls"), ben.dialog)
    await ben.page.goto("about:blank")

    await gm.page.goto(group.host.ready["host"])
    await gm.unfold("Import and back up")
    assert (await gm.download("Back up every session")).startswith(b"SQLite format 3")


async def jump(person, words):
    option = person.page.locator("option", has_text=words).first
    await person.choose("Jump to", await option.text_content())
