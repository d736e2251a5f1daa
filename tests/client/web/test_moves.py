"""The bar of moves: how many clicks each act takes, and what a stray one cannot do."""

import re

import pytest
from playwright.async_api import expect

from tabletale.client import connect

SMALL_PHONE = {"on_phone": True, "viewport": {"width": 375, "height": 553}}
_COUNT_CLICKS = "addEventListener('click', () => window.clicks++, true); window.clicks = 0"


async def seated(host, person, hero, *lines, rules="swill", **screen):
    links = await host.new("--rules", rules)
    ana = await person(**screen)
    await ana.join(links["invite"], "Ana")
    await ana.type(f"/pick {hero}")
    await expect(ana.bar).to_be_visible()
    async with connect(links["gm"]) as gm:
        for line in lines:
            await gm.send(line)
    await ana.open("Stage")
    await ana.page.evaluate(_COUNT_CLICKS)
    return links, ana


async def turn_of(name, gm):
    await gm.query("options")  # Whatever was sent before it has now been heard of.
    while gm.view["characters"][up := gm.view["combat"]["turn"]["character"]]["name"] != name:
        await gm.send({"type": "end_turn", "actor": up})


async def clicks(person):
    """Since it was last asked."""
    return await person.page.evaluate("() => { const n = clicks; clicks = 0; return n; }")


def health(gm, name):
    return next(c["health"] for c in gm.view["characters"].values() if c["name"] == name)


@pytest.mark.parametrize("screen", [{}, SMALL_PHONE], ids=["desk", "phone"])
async def test_the_clicks_that_each_act_takes(host, person, screen):
    lines = "set Osric magic 225", "damage 30 to Osric", "spawn 4 ogre", "fight"
    links, ana = await seated(host, person, "osric", *lines, **screen)
    async with connect(links["gm"]) as gm:
        await turn_of("Osric", gm)
        await expect(ana.bar.locator("button.move").first).to_have_text(
            "Cast Fire bolt4d10+6 damage8 magic"
        )
        await expect(ana.move("Attack Ogre")).to_be_in_viewport(ratio=1)
        await ana.look("bar")

        async def takes(count, *presses):
            await turn_of("Osric", gm)
            turn = gm.view["combat"]["turn"]["id"]
            await ana.make(*presses)
            await expect(ana.bar.locator(".waiting").first).to_be_visible()
            await gm.query("options")
            assert gm.view["combat"]["turn"]["id"] != turn
            assert await clicks(ana) == count

        await takes(1, "Attack Ogre")
        await takes(1, "End turn")
        await takes(2, "Use Healing potion", "Osric")
        assert health(gm, "Osric")["now"] > 47
        await takes(2, "Cast Fire bolt", "Ogre 3")
        await takes(2, "Cast Firestorm", "Every foe")
        story = await gm.query("story limit=60")
        casts = [e for entry in story["entries"] for e in entry["events"] if "power" in e]
        assert [len(each["targets"]) for each in casts] == [1, 4]
        assert casts[0]["targets"][0]["name"] == "Ogre 3"

        for line in "osric to check cast 60 rolled", "Ana to roll d20", "Ana to roll 2d6":
            await gm.send(f"ask {line}")
        await expect(ana.page.locator(".question").first).to_contain_text("55%")
        await expect(ana.page.locator(".question")).to_have_count(3)
        assert (await ana.page.locator(".requests").bounding_box())["height"] <= 48
        await ana.look("requests")
        await ana.press("Roll", ana.page.locator(".question"))
        await expect(ana.page.locator(".question")).to_have_count(2)
        assert await clicks(ana) == 1


async def test_the_stage_and_the_keyboard_aim_moves(host, person):
    links, ana = await seated(host, person, "osric", "spawn 3 ogre", "fight")
    async with connect(links["gm"]) as gm:
        await turn_of("Osric", gm)
        await ana.pick("Ogre 2")
        await expect(ana.closeup.get_by_role("button", name="Fire bolt")).to_contain_text("8 magic")
        await expect(ana.closeup.get_by_role("button", name="Mend")).to_have_count(0)
        await expect(ana.move("Attack Ogre 2 with Staff")).to_be_visible()

        await ana.move("Use Healing potion").focus()
        await ana.page.keyboard.press("Enter")
        await expect(ana.bar).to_contain_text("Osric is unhurt.")
        await expect(ana.move("Osric")).to_be_focused()
        await ana.page.keyboard.press("Escape")
        await expect(ana.move("Use Healing potion")).to_be_focused()

        await ana.make("Cast Firestorm")
        await expect(ana.figure("Osric")).to_be_disabled()
        for name in "Ogre", "Ogre 3":
            await ana.figure(name).click()
        await ana.look("aiming")
        await ana.make("Cast")
        await expect(ana.bar.locator(".waiting").first).to_be_visible()
        entry = (await gm.query("history 1"))["entries"][0]
        (cast,) = (event for event in entry["events"] if "power" in event)
        assert [each["name"] for each in cast["targets"]] == ["Ogre", "Ogre 3"]

        await turn_of("Osric", gm)
        await ana.make("Cast Mend")
        await gm.send("pass")
        await expect(ana.page.locator(".aim")).to_have_count(0)


async def test_one_click_plays_a_monster_but_neither_a_hero_nor_one_in_hiding(host, person):
    lines = "spawn ogre", "spawn wolf hidden", "set Brakka health 77", "fight"
    links, ana = await seated(host, person, "brakka", *lines)
    gm = await person()
    await gm.page.goto(links["gm"])
    async with connect(links["gm"]) as bot:
        await turn_of("Brakka", bot)
        await expect(gm.bar).to_contain_text("Their turn")
        await expect(gm.button("Play this turn")).to_have_count(0)
        await gm.press("End turn")
        await expect(gm.bar).to_contain_text("Brakka is Ana's to play.")
        await expect(ana.bar).to_contain_text("Your turn")

        await turn_of("Wolf", bot)
        await expect(gm.page.get_by_label("Moves of Wolf")).to_be_visible()
        await gm.press("Play this turn")
        await expect(gm.bar).to_contain_text("This reveals Wolf.")
        await expect(ana.figure("Wolf")).to_have_count(0)

        await turn_of("Ogre", bot)
        await expect(gm.page.get_by_label("Moves of Ogre")).to_be_visible()
        await gm.press("Play this turn")
        await ana.hears(re.compile("Ogre (attacks|hits|misses|kills|unleashes)"))


async def test_a_choice_changes_the_chance_that_is_shown(host, person):
    lines = "spawn ganger", "fight"
    links, ana = await seated(host, person, "sliver", *lines, rules="sla", **SMALL_PHONE)
    async with connect(links["gm"]) as gm:
        await turn_of("Sliver", gm)
    await ana.bar.get_by_role("button", name=re.compile("^Aim ")).tap()
    chance = ana.bar.locator(".targets small")
    plain = await chance.text_content()
    await ana.bar.get_by_label("Aim").select_option("head")
    await expect(chance).not_to_have_text(plain)
    assert float((await chance.text_content())[:-1]) < float(plain[:-1])
    await ana.look("choices")


HOLD_THE_COMMANDS = """{
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (frame) {
    if (String(frame).includes('"type":"commands"')) window.release = () => send.call(this, frame);
    else send.call(this, frame);
  };
}"""


async def test_forms_speak_plainly_and_search_their_long_lists(host, person):
    links, gm = await host.new(), await person()
    await gm.page.add_init_script(HOLD_THE_COMMANDS)
    await gm.page.goto(links["gm"])
    await gm.press("All commands")  # On a slow link, this opens before its list has come.
    await gm.page.evaluate("release()")
    await expect(gm.button("Bystander", gm.dialog)).to_be_attached()
    await gm.close()

    async def open_form(name):
        await gm.press("All commands")
        await gm.page.get_by_label("Find a command").fill(name)
        await gm.press(name, gm.dialog)
        await expect(gm.dialog).to_have_accessible_name(name)

    await open_form("Bystander")
    await expect(gm.dialog.locator(".required")).to_have_text(["Name"])
    await expect(gm.dialog.get_by_role("checkbox")).to_have_count(1)
    await gm.fill(name="Odo", steal=8, items=["Rope", "Dagger"])
    await gm.look("picker")
    await gm.submit()
    await gm.command("Invent", what="item", name="Cudgel", kind="Weapon", damage=3)
    async with connect(links["gm"]) as bot:
        await bot.send("grant cudgel to Odo")
        (odo,) = bot.view["characters"].values()
    assert odo["sheet"]["Skills"]["Steal"] == 8
    held = {(item["name"], item["kind"]) for item in odo["items"].values()}
    assert held == {("Rope", "junk"), ("Dagger", "weapon"), ("Cudgel", "weapon")}

    await open_form("Damage")
    await gm.press("Damage", gm.dialog)
    await expect(gm.dialog.get_by_role("alert")).to_have_text("Choose at least one under “Who”.")
