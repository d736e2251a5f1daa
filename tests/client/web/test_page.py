"""What holds on every screen: who gets in, inert text, the keyboard, and a paged feed."""

import re

from playwright.async_api import expect

from tabletale.client import connect
from tests.client.web.preparing import unfold

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'


async def test_only_the_right_links_open_doors(host, person):
    links, visitor = await host.new(), await person(on_phone=True)
    await visitor.page.goto(host.ready["url"])
    await visitor.sees("open the link that your GM sent")
    await visitor.page.goto(f"{host.ready['url']}/host#{links['gm'].partition('#')[2]}")
    await visitor.sees("That is not the host link")
    await visitor.look("shut")
    await visitor.page.goto(links["gm"].partition("#")[0])
    await visitor.sees("lacks its token")

    await visitor.page.goto(links["invite"])
    await expect(visitor.page.get_by_label("Your name")).to_be_focused()
    await visitor.page.keyboard.type("GM")
    await visitor.press("Join")
    await expect(visitor.page.get_by_role("alert")).to_contain_text("GM")
    await visitor.look("join")
    await visitor.page.get_by_label("Your name").fill("Stranger")
    await visitor.press("Join")
    await visitor.hears("Stranger")

    gm = await person()
    await gm.page.goto(links["gm"])
    await unfold(gm, "Session")
    await gm.do("Remove Stranger")
    await visitor.sees("The door is shut")
    async with connect(links["gm"]) as bot:
        await visitor.page.goto((await bot.query("links"))["links"]["spectator"])
    await visitor.hears("Stranger")
    await expect(visitor.page.locator(".composer, .actions")).to_have_count(0)


async def test_text_stays_text(host, person):
    links, gm = await host.new(), await person()
    response = await gm.page.goto(links["gm"])
    assert "default-src 'none'" in response.headers["content-security-policy"]
    for line in (MARKUP, f"/scene {MARKUP}", f"/note {MARKUP}", "/macro __proto__ d6"):
        await gm.type(line)
    await gm.open("Journal")
    await expect(gm.page.locator(".pinned")).to_have_text(MARKUP)
    await gm.sees(MARKUP, gm.card("Notes"))
    await gm.hears(f"GM: {MARKUP}")
    await expect(gm.page.locator("img")).to_have_count(0)


async def test_the_keyboard_alone_plays_and_the_story_is_announced(host, person):
    links, ana = await host.new(), await person()
    await ana.join(links["invite"], "Ana")
    keyboard = ana.page.keyboard

    async def tab_to(control):
        await expect(control).to_be_visible()
        for _ in range(60):
            if await control.evaluate("(each) => each === document.activeElement"):
                return
            await keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    await tab_to(ana.button("Make a hero").first)
    await keyboard.press("Enter")
    await tab_to(ana.dialog.get_by_role("button", name="Wren"))
    await keyboard.press("Enter")
    await expect(ana.page.get_by_role("log")).to_contain_text("Wren")

    line = ana.page.get_by_label("Message or command")
    await tab_to(line)
    await keyboard.type("/uneq")
    await ana.sees("Put something that you wear")
    await keyboard.press("Tab")
    await expect(ana.page.get_by_role("option", name="Short sword")).to_be_visible()
    await ana.look("completion")
    await keyboard.type("sword of doom")
    await keyboard.press("Enter")
    await expect(ana.page.locator(".composer").get_by_role("alert")).to_contain_text("no such")
    await expect(line).to_have_value("/unequip sword of doom")
    await line.fill("/help roll")
    await keyboard.press("Enter")
    await ana.hears("gmroll")

    await tab_to(ana.button("All commands"))
    await keyboard.press("Enter")
    await keyboard.type("whisp")
    await ana.sees("Whisper", ana.dialog)
    await ana.look("commands")
    await keyboard.press("Tab")
    await keyboard.press("Escape")
    await expect(ana.button("All commands")).to_be_focused()


async def test_the_feed_holds_a_page_and_fetches_the_rest(host, person, tmp_path):
    links, gm = await host.new(), await person()
    async with connect(links["gm"]) as bot:
        for number in range(100):
            await bot.send(f"say line {number}.")
    await gm.page.goto(links["gm"])
    await gm.hears("line 99.")
    await expect(gm.story.locator(".entry")).to_have_count(40)
    await gm.press("Earlier")
    await gm.hears("line 20.")
    await gm.press("Earlier")
    await gm.hears("The tale begins here.")
    told = re.findall(r"line (\d+)\.", await gm.story.text_content())
    assert told == [str(number) for number in range(100)]

    await gm.press("Replay")
    await gm.page.get_by_role("slider").fill("96")
    await expect(gm.page.locator(".entry[aria-current]")).to_contain_text("line 94.")
    await gm.page.get_by_label("Speed").select_option("10")
    await gm.press("Play")
    await expect(gm.page.locator(".entry[aria-current]")).to_contain_text("line 99.")

    await gm.open("Share")
    async with gm.page.expect_download() as downloading:
        await gm.press("Log file")
    await (await downloading.value).save_as(tmp_path / "log.jsonl")
    await gm.page.goto(host.ready["host"])
    await gm.page.get_by_label("Import a log file").set_input_files(tmp_path / "log.jsonl")
    await gm.page.goto(await gm.dialog.get_by_role("textbox", name="GM link").input_value())
    await gm.hears("line 99.")
