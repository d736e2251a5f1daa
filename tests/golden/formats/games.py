"""What is played in the goldens, as (seat, line)."""

from tabletale.client import connect
from tests.data.packs.adventures import png

JOIN = "the-secret-of-anas-browser"

FIRST_RELEASE_PACK = "Bog Hag: {health: 600, target number: 58, fight: 10, experience: 900}\n"
FIRST_RELEASE = (
    ("Ana", "pick Brakka"),
    ("GM", "pick Wren"),
    ("GM", "scene A smoky taproom."),
    ("GM", "handout Letter Come to the mill, alone."),
    ("GM", "handout Warning Trust nobody."),
    ("GM", "prepare Ambush with 2 goblin, hidden wolf"),
    ("GM", "show Letter to Ana"),
    ("GM", "note The miller did it."),
    ("Ana", "note I owe Wren 3 gc."),
    ("Ana", "macro sneak d20+5"),
    ("Ana", "roll sneak # past the dog"),
    ("GM", "hiddenroll d20"),
    ("GM", "whisper Ana You hear a bell."),
    ("GM", "add 25 gc to stash"),
    ("Ana", "split coins from stash"),
    ("GM", "bookmark The marsh"),
    ("GM", "spawn bog hag"),
    ("GM", "spawn goblin hidden"),
    ("GM", "damage 5 to Brakka"),
    ("GM", "undo"),
    ("GM", "reveal key confirm"),
    ("GM", "fight"),
    ("GM", "auto"),
    ("GM", "fork at 12"),
)

BELL_OF_MARL = (
    ("Ana", "pick Isolde"),
    ("GM", "go to Marl"),
    ("GM", "as Odo say It rings by itself, below."),
    ("GM", "draw rumours"),
    ("GM", "show draw"),
    ("GM", "draw omens"),
    ("GM", "show Letter"),
    ("Ana", "do listen stat=wit"),
    ("GM", "end evening"),
    ("GM", "add to recap Next week: the crypt."),
    ("GM", "begin evening"),
    ("GM", "go to Crypt"),
    ("GM", "put Isolde at 2,2"),
    ("Ana", "walk to 4,2"),
    ("Ana", "open door at 5,3"),
    ("GM", "undo"),
    ("GM", "reveal pile Urn"),
    ("Ana", "take all from Urn"),
    ("Ana", "open door at 5,3"),
    ("Ana", "walk to 8,2"),
    ("GM", "fight"),
    ("Ana", "do strike on wight"),
    ("GM", "launch Second wight"),
)


async def play(made, lines):
    async with (
        connect(made["links"]["gm"]) as gm,
        connect(made["links"]["invite"], name="Ana", join=JOIN) as ana,
    ):
        for seat, line in lines:
            await {"GM": gm, "Ana": ana}[seat].send(line)


async def play_the_bell(made):
    await play(made, (*BELL_OF_MARL, ("GM", "place Belfry")))
    async with connect(made["links"]["invite"], name="Ana", join=JOIN) as ana:
        await ana.set_picture("Isolde", png(200))
