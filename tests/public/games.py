"""Seeded games that fill every section of the view and ask every query.

The GM types each line, unless it starts with a seat's name and a colon. A field is held only if
some line here makes it appear. PREVIOUS stands for the last entry but one.
"""

from base64 import b64encode
from collections import defaultdict
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.event import tag_of
from tabletale.protocol.lines import parse_line
from tabletale.protocol.patch import apply
from tabletale.server.requests.base import extra_requests
from tests.public.shapes import fields
from tests.server.log.archive.recording import noise
from tests.server.stepping import World

SWILL = """
heroes
spells
compendium
compendium items
look up monster goblin
preview Ana fight=8 steal=12 cast=7
preview Ana fight=99
Ana: create Ana fight=8 steal=12 cast=7
Ben: pick Brakka
heroes
creation
legend Ana
describe Ana as Tall
scene A cave
pause Tea
resume
handout Letter Come alone
show Letter to Ana
handout Map North
show Map
note Mind the step
macro sneak d20+5
bookmark Gate
secret bookmark Lair
prepare Ambush with 2 goblin
prepare Ambush with 3 goblin
handout Map South
bookmark Gate
macro sneak d20+6
note Mind the gap
forget note 2
page Draft words
forget page Draft
mute Ben
unmute Ben
obstacle Boulder needs fight 20
trap Needle needs steal 15 damage=2d6
Ana: chance fight 12
ask Ana to check fight 12
Ana: moves
waiting
answer all
afflict Ana with poisoned
afflict Ana with blessed
cure Ana of poisoned
invent item Wand kind=usable charges=3 use="heal 1d4" description=Thin
grant Ana wand
grant Ana ember blade
grant Ana 9 redleaf
grant Ana 9 dirt
grant Ana 9 stone
site Bank has clay, redleaf
site Cliff has sand needs steal 10 left=9
impart redleaf to Ana
impart dirt to Ana
Ana: gather Bank
Ana: combine dirt, stone
Ana: combine dirt, dirt, dirt, redleaf, redleaf, stone
working in the dark extreme=100 high=0 small=0
Ana: combine dirt, stone
working hurried
grant Ana healing draught
materials
Ana: recipes
sum dirt, stone
find recipes for glass
design recipe for steel mixed
treasures
treasures worth 500 gc
pile Tomb
add 2 healing potion to Tomb
add ember blade to Tomb
add wand to Tomb
add 5 gc to Tomb
reveal pile Tomb
add rope to stash
add 10 gc to stash
shop Odo
stock rope
stock 2 healing potion
close shop Odo
shop Odo
Ana: trade with Brakka
Ana: offer wand
Ana: offer 1 gc
Ana: accept
Ana: cancel trade
Ana: give wand to Brakka
place Crypt text="Cold [air](Letter)." notes="The key is under the urn."
person Pim place=Crypt description=Thin notes=Spy money=2 steal=3
spawn 2 wolf place=Crypt
prepare Guards with wolf place=Crypt
people
encounters
places
about Crypt
bystander Reeve
describe Reeve as He holds *the* [letter](Letter).
go to Crypt
about start
go to start
rewrite place here as Home
rewrite notes on here as Damp
unplan Wolf place=Crypt
table rumours d6 1-4 Crows 5-6 [[launch Ambush]]
deck omens rain; fog
deck omens rain; fog; sun
draw rumours
draw omens
rows omens
rows rumours
Ana: page Debts We owe [Reeve] 3 gc.
Ben: rewrite page Debts as Paid.
journal
read page Debts
Ana: me counts to [[d6]]
away Ben
back Ben
end evening
recap
add to recap Bring rope.
recap
begin evening
spawn goblin 2
spawn wolf hidden
hiddenroll d20
Ana: roll 2d6
fight
as Ana chance to hit goblin
moves
Ana: moves
damage 5 to Ana
kill goblin 2
kill goblin
undo
moment PREVIOUS
help
commands
choices spawn monster
complete spa
parse roll d6
options
links
invitation
history 2
timeline
timeline after=3 before=9
moment death 1
story limit=2
story after=9 changes=true
trace Ana limit=2
trace Ana
trace item wand
charts
voided
whatif undo
whatif redo
export
verify
Ana: verify
fork 5 rehearsal
"""

SLA = """
heroes
rulebook
preview Ana dex=11
preview Ana dex=99
Ana: create Ana dex=11
creation
legend Ana
spawn ganger
wound Ana
wound Ana in left arm for 99
damage 99 to ganger
"""

FUDGE = """
heroes
preview Ana fighting=1 physique=3
Ana: pick Tam
creation
legend Tam
spawn footpad
fight
end fight
look
blank map Cellar 12 by 9
wall from 6,0 to 6,9
door from 6,2 to 6,3 secret locked
door from 6,4 to 6,5
open door at 6,4
light 3 at 4,4
entrance at 1,1
put Tam at 1,1
figure Tam size=2 light=3 dark_vision=4
dark on
pile Sack
put Sack at 4,4
spawn footpad at 11,8
spawn footpad place=start x=9 y=1
Ana: route to 3,3
Ana: route to 11,7
Ana: walk to 3,3
look
maps
map plan
"""

SCRIPTS = {"swill": SWILL, "sla": SLA, "fudge": FUDGE}


def play(ruleset, db):
    """The session's id, and samples of each query's results and of each section of the view."""
    world, found = World(db, ruleset), defaultdict(list)
    with closing(world.store):
        ears = {"GM": world.enter(), "Ana": world.player("Ana"), "Ben": world.player("Ben")}
        found |= _with_a_picture(ears["GM"])
        found |= _with_a_map(ears["GM"])
        found |= _with_an_ask(world, ears["GM"])
        for line in SCRIPTS[ruleset].strip().splitlines():
            seat, _, typed = line.replace("PREVIOUS", str(world.head - 1)).rpartition(": ")
            reply = ears[seat or "GM"].do(typed)
            assert reply["type"] != "refused", (line, reply)
            if "result" in reply:
                query = parse_line(typed, catalogue(ruleset), extra_requests())
                found[f"result {tag_of(query)}"].append(reply["result"])
        session, watched = world.id, [ears["GM"], ears["Ana"]]
        if "session" in reply.get("result", ()):  # A script that ends in a fork goes on there.
            world.id = reply["result"]["session"]
            world.load()
            watched.append(world.enter())
    for ear in watched:
        for view in _views(ear.frames):
            for section, value in view.items():
                found[f"view {section}"].append({section: value})
    return session, found


def _with_a_picture(gm):
    """These cannot be typed, since they carry bytes."""
    _, file = noise(1, 8)
    part = {"upload": "u1", "size": len(file), "offset": 0, "data": b64encode(file).decode()}
    sent = gm.ask({"type": "upload_part", **part})
    assert gm.do({"type": "set_picture", "of": "place:start", "upload": "u1"})["type"] == "ack"
    fetched = gm.ask({"type": "picture", "of": "place:start", "limit": 100})
    return {"result upload_part": [sent["result"]], "result picture": [fetched["result"]]}


def _with_a_map(gm):
    gm.do("blank map Yard 3 by 3")
    asked = {"map_tile": {"tile": "0,0"}, "point": {"kind": "clear"}}
    found = {
        f"result {tag}": [gm.ask({"type": tag, **its})["result"]] for tag, its in asked.items()
    }
    gm.do("no map")
    return found


def _with_an_ask(world, gm):
    asker = world.enter("invite", seat="Ana", join="a secret of some length")
    codes = [asker.frames[0]["code"]]
    return {"result turn_away": [gm.ask({"type": "turn_away", "codes": codes})["result"]]}


def _views(frames):
    view = frames[0]["view"]
    yield view
    for frame in frames:
        if "changes" in frame:
            view = apply(view, frame["changes"])
            yield {section: view[section] for section in frame["changes"] if section in view}


@cache
def samples_of(ruleset):
    with TemporaryDirectory() as folder:
        return play(ruleset, Path(folder) / "game.db")[1]


def seen_in(ruleset):
    return {
        name: {field for sample in samples for field in fields(sample)}
        for name, samples in samples_of(ruleset).items()
    }
