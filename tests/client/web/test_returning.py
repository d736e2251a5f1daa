from playwright.async_api import expect

from tabletale.client import connect


async def test_a_week_later_at_another_address_one_click_seats_everyone(host, person):
    links = await host.new()
    gm, phone = await person(), await person(on_phone=True)
    players = {"Ana": await person(), "Ben": await person(on_phone=True), "Cal": await person()}
    ana, ben, cal = players.values()
    await ana.join(links["invite"], "Ana")
    await ana.type("/note Do not trust Ben")
    await ana.hears("Do not trust Ben")
    for name in "Ben", "Cal":
        async with connect(links["invite"], name=name):
            pass

    old = host.ready["port"]
    await host.kill()
    host.ready["port"] = 0
    await host.start()
    assert host.ready["port"] != old
    links = {k: link.replace(f":{old}/", f":{host.ready['port']}/") for k, link in links.items()}
    for player in players.values():
        await player.page.goto(links["invite"])
    await ben.sees("Played here before?")
    await ben.look("door")
    await ben.press("I am Cal")
    await ben.sees("The GM is not here yet")
    await ben.press("Cancel")
    await ben.press("I am Ben")
    await ben.sees("Waiting for the GM")
    await ben.look("waiting")
    await cal.write("Your name", "cal")
    await cal.press("Join")
    await cal.sees("The name Cal is taken")
    await cal.look("taken")
    await cal.press("I am Cal")
    await ana.press("I am Ana")
    code = await ana.page.locator(".code").text_content()
    await ana.page.reload()
    await ana.sees(code)

    await phone.page.goto(links["invite"])
    await phone.press("I am Ana")
    strangers = await phone.page.locator(".code").text_content()
    await gm.page.goto(links["gm"])
    await ben.sees("The GM can see that you are waiting")
    await gm.sees("Someone else asks for this seat too")
    await expect(gm.button("Let in the 2 unmarked")).to_be_visible()
    await gm.look("asks")
    await gm.press("Replay")
    await gm.sees("Replay: ")
    await gm.press(f"Turn away: Ana, {strangers}")
    await phone.sees("The GM did not let you into that seat")

    await phone.page.goto(links["gm"])
    await phone.sees("3 are at the door")
    await phone.look("asks")
    await phone.press("Menu")
    await phone.sees(code, phone.dialog)
    await phone.look("asks-in-dialog")
    await phone.press("Let them all in", phone.dialog)
    for player in players.values():
        await player.hears("back in.")
    await ben.type("Here")
    await cal.hears("Ben: Here")
    await expect(gm.page.locator(".asks")).to_have_count(0)
    await ana.page.reload()
    await ana.hears("Do not trust Ben")
    await expect(ben.story).not_to_contain_text("Do not trust Ben")


async def test_a_name_like_an_old_one_is_asked_about_and_an_accent_hides_no_seat(host, person):
    links, chloe = await host.new(), await person(on_phone=True)
    for name in "Chloé", "Ben":
        async with connect(links["invite"], name=name):
            pass
    await chloe.page.goto(links["invite"])
    await chloe.write("Your name", "Benjamin")
    await chloe.press("Join")
    await chloe.sees("No, join as Benjamin")
    await chloe.look("alike")
    await chloe.press("I am Ben")
    await chloe.press("Cancel")
    await chloe.write("Your name", "Chloe")
    await chloe.press("Join")
    await chloe.press("No, join as Chloe")
    await chloe.press("Menu")
    await chloe.press("Let someone else sit here")
    await chloe.sees("Go on as Chloe")
    await chloe.press("I am Chloé")
    await chloe.sees("Waiting for the GM")
