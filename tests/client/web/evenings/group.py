"""Who plays, and what several chapters do."""

from dataclasses import dataclass, field
from pathlib import Path

from tests.client.web.browsing import Host, Person


@dataclass
class Group:
    host: Host
    folder: Path
    gm: Person
    ana: Person
    """Plays Ana, whom she builds."""
    ben: Person
    """Plays Ben, whom he builds."""
    cy: Person
    """Comes late, takes the wizard Osric, and is away on the second evening."""
    links: dict[str, str] = field(default_factory=dict)


async def link_in(person, label):
    return await person.dialog.get_by_role("textbox", name=label, include_hidden=True).input_value()


async def approach(person, thing):
    """Looks closer at something that lies on the stage."""
    await person.open("Stage")
    if await person.closeup.count():
        await person.press("Close", person.closeup)
    await person.way.press(person.page.locator(".thing", has_text=thing))


async def handle(person, item, within=None):
    """Unfolds a row of goods."""
    await person.way.press((within or person.page).locator("button.row-name", has_text=item).first)


async def confirm(person, label, within=None):
    """Presses a button that asks first, and goes on."""
    await person.press(label, within)
    await person.press(label, person.dialog)


async def harm(gm, name, amount):
    await gm.pick(name)
    await gm.write("Harm or heal", str(amount))
    await gm.way.send(gm.button("Harm", gm.closeup))
