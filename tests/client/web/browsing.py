"""A real `tabletale serve`, and people who use it in Chromium by what they can see.

Set TABLETALE_SHOTS to a folder to keep a screenshot of each screen that a test looks at.
"""

import asyncio
import json
import os
import re
import sys
from pathlib import Path

import websockets
from playwright.async_api import expect

from tests.client.web.ways import WAYS
from tests.tools import need

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
DESK = {"viewport": {"width": 1366, "height": 768}, "color_scheme": "dark"}
PHONE = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 20_000

_FAULTS = """async () => (await axe.run({preload: false, resultTypes: ["violations"]}))
    .violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => `${each.id}: ${each.nodes.map((node) => node.failureSummary + node.html)}`)"""
_TOO_WIDE = """() => [...document.querySelectorAll("html, dialog, .column, .feed")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.className)"""
_DEBRIS = re.compile(r"\[object |undefined|NaN|\bnull\b")

expect.set_options(timeout=PATIENCE_MS)


async def tabletale(*arguments):
    command = (sys.executable, "-m", "tabletale", *map(str, arguments))
    return await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)


class Host:
    """The server, as a process that can be killed and started again on its port."""

    def __init__(self, db):
        self.db = db
        self.process = None
        self.ready = {"port": 0}

    async def start(self, *options):
        port = self.ready["port"]
        self.process = await tabletale("serve", "--db", self.db, "--port", port, "--json", *options)
        self.ready = json.loads(await self.process.stdout.readline())

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.communicate()

    async def new(self, *options):
        if options[:1] not in ((), ("--rules",)) or not self.ready["url"].startswith("http://127"):
            process = await tabletale("new", "--db", self.db, "--json", "--seed", "page", *options)
            return json.loads((await process.communicate())[0])["links"]
        # The running server makes one far sooner than a new process would.
        address, _, token = self.ready["host"].replace("http", "ws", 1).partition("#")
        new = {"type": "new", "seed": "page", "ruleset": options[1] if options else "swill"}
        async with websockets.connect(address, proxy=None) as socket:
            await socket.send(json.dumps({"type": "hello", "token": token}))
            await socket.recv()
            await socket.send(json.dumps({"type": "query", "id": "new", "query": new}))
            while (reply := json.loads(await socket.recv()))["type"] == "progress":
                pass
        return reply["result"]["links"]


class Person:
    """One browser context, worked in one of the `WAYS`. `errors` gathers all that its console
    complains of."""

    def __init__(self, page, way):
        self.page = page
        self.way = WAYS[way](page)
        self.on_phone = way == "touch"
        self.errors = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note)

    def _note(self, message):
        # Chromium itself reports each attempt to reach a server that is down.
        if message.type == "error" and not message.text.startswith("WebSocket connection to"):
            self.errors.append(message.text)

    @property
    def dialog(self):
        return self.page.locator("dialog[open]").last

    @property
    def story(self):
        return self.page.locator(".feed")

    def card(self, title):
        heading = self.page.get_by_role("heading", name=title, level=2)
        return self.page.locator(".card").filter(has=heading)

    def button(self, label, within=None):
        name = re.compile(rf"^{re.escape(label)}…?$")
        return (within or self.page).get_by_role("button", name=name)

    async def join(self, invite, name):
        await self.page.goto(invite)
        await self.write("Your name", name)
        await self.page.keyboard.press("Enter")
        await self.hears(name)

    async def open(self, tab):
        """Opens a panel, unless this screen is wide enough to show it always."""
        if self.on_phone or tab not in ("Stage", "Story"):
            await self.way.press(
                self.page.get_by_role("navigation").get_by_role("button", name=tab)
            )

    @property
    def closeup(self):
        return self.page.locator(".closeup")

    def figure(self, name):
        return self.page.locator(".figure").and_(self.page.get_by_title(name, exact=True))

    async def pick(self, name):
        """Looks closer at someone on the stage."""
        await self.open("Stage")
        if await self.figure(name).get_attribute("aria-expanded") != "true":
            if await self.closeup.count():
                await self.press("Close", self.closeup)
            await self.way.press(self.figure(name))

    async def select(self, name):
        """Opens someone's sheet."""
        await self.pick(name)
        await self.press("Sheet", self.closeup)

    async def press(self, label, within=None):
        await self.way.press(self.button(label, within).first)

    async def write(self, label, text, within=None):
        await self.way.write(self._control(label, within), text)

    async def choose(self, label, option, within=None):
        await self.way.choose(self._control(label, within), option)

    async def tick(self, label, within=None):
        await self.way.tick(self._control(label, within))

    def _control(self, label, within):
        controls = self.page.locator("input, select, textarea")
        named = re.compile(f"^{re.escape(label)}")
        return (within or self.page).get_by_label(named).and_(controls).first

    async def unfold(self, words, within=None):
        fold = (within or self.page).locator("summary", has_text=words).first
        if not await fold.evaluate("(each) => each.parentElement.open"):
            await self.way.press(fold)

    async def hand_in(self, label, path):
        async with self.page.expect_file_chooser() as choosing:
            await self.way.press(self._control(label, None))
        await (await choosing.value).set_files(path)

    async def download(self, label):
        async with self.page.expect_download() as downloading:
            await self.press(label)
        return (await (await downloading.value).path()).read_bytes()

    async def fill(self, within=None, /, **fields):
        """Fills in a form or the open dialog, by the fields' names or else their labels.
        A list picks several, and True ticks the field's box."""
        form = within or self.dialog
        for name, value in fields.items():
            field = form.locator(f'[data-field="{name}"]').first
            named = re.compile(f"^{name.replace('_', ' ')}", re.IGNORECASE)
            labelled = form.get_by_label(named).and_(self.page.locator(":not(button)"))
            await expect(field.or_(labelled).first).to_be_attached()
            controls = field.locator("input, select, textarea") if await field.count() else labelled
            control = controls.first
            if not await control.is_visible():
                await self.unfold("More", form)
            if await field.count() and await control.get_attribute("type") == "search":
                for each in value if isinstance(value, list) else [value]:
                    await self.way.write(control, each)
                    await self.press(each, field)
            elif isinstance(value, list):
                for each in value:
                    boxes = controls if await field.count() else form.locator("input")
                    await self.way.tick(form.get_by_label(each, exact=True).and_(boxes))
            elif value is True:
                await self.way.tick(control)
            elif await control.evaluate("(each) => each.tagName") == "SELECT":
                await self.way.choose(control, value)
            else:
                await self.way.write(control, str(value))

    @property
    def bar(self):
        return self.page.locator(".actions")

    def move(self, words, within=None):
        """A move or a target. Its name goes on to say what it costs and does."""
        name = re.compile(rf"^{re.escape(words)}(:| (?!\d+ [a-z]+$)|$)")
        return (within or self.bar).get_by_role("button", name=name).first

    async def make(self, *presses, more=False):
        """Presses a move on the bar, or under `more`, and then its targets."""
        if more:
            await self.press("More", self.bar)
        for place, words in enumerate(presses):
            within = self.page.locator(".aim") if place else self.dialog if more else self.bar
            await self.way.press(self.move(words, within))

    async def submit(self):
        form = await self.dialog.element_handle()
        await self.way.press(self.dialog.locator("form > .primary, .tally > .primary"))
        await self.page.wait_for_function("(d) => !d.open || d.querySelector('.problem')", arg=form)
        refusal = await form.query_selector(".problem")
        assert refusal is None, await refusal.text_content()

    async def do(self, label, within=None, /, **fields):
        await self.press(label, within)
        await expect(self.dialog).to_be_visible()
        await self.fill(**fields)
        await self.submit()

    async def command(self, name, /, **fields):
        """Finds a rare command by its name, and fills in its form."""
        await self.press("All commands")
        await self.write("Find a command", name)
        await self.do(name, self.dialog, **fields)

    async def close(self):
        await self.press("Close", self.dialog)

    async def type(self, text):
        await self.open("Story")
        await self.page.get_by_label("Message or command").fill(text)
        await self.page.keyboard.press("Enter")

    async def say(self, words):
        await self.open("Story")
        await self.write("Message or command", words)
        await self.way.send(self.button("Send"))

    async def hears(self, text):
        await expect(self.story).to_contain_text(text)

    async def sees(self, text, within=None):
        await expect(
            (within or self.page).get_by_text(text).locator("visible=true").first
        ).to_be_visible()

    async def look(self, screen):
        """Checks that the screen fits, shows no debris of code, and satisfies axe-core."""
        if folder := os.environ.get("TABLETALE_SHOTS"):
            size = "phone" if self.on_phone else "desk"
            await self.page.screenshot(path=f"{folder}/{screen}-{size}.png", animations="disabled")
        assert await self.page.evaluate(_TOO_WIDE) == [], screen
        await expect(self.page.locator("body")).not_to_contain_text(_DEBRIS)
        if not await self.page.evaluate("() => 'axe' in window"):
            await self.page.evaluate(_axe())
        faults = await self.page.evaluate(_FAULTS)
        assert not faults, f"{screen}: {faults}"


async def until_the_turn_of(name, gm):
    strip = gm.page.locator(".turn")
    while not re.match(f"{name}'s|Your turn: {name}Round", now := await strip.text_content()):
        await gm.press("End turn")
        if not now.startswith("Your turn"):  # It is a player's, so the GM is asked again.
            await gm.press("End turn", gm.page.locator(".aim"))
        await expect(strip).not_to_have_text(now)


def _axe():
    return AXE.read_text(encoding="utf-8")


def need_axe():
    need(AXE.exists(), "axe-core is not installed; run: npm install")
