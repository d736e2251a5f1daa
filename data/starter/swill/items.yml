# Weapons
club:
  description: A table leg with ambitions.
  kind: weapon
  damage: 3
  value: 2 sc
staff:
  description: Six feet of ash, worn smooth at the grip.
  kind: weapon
  damage: 3
  value: 1
dagger:
  description: Cuts purses, cheese and arguments short.
  kind: weapon
  damage: 4
  value: 2
short-sword:
  description: Plain steel, with a notch for each previous owner.
  kind: weapon
  damage: 6
  value: 8
short-bow:
  description: Yew and gut. It creaks at the worst moments.
  kind: weapon
  damage: 6
  value: 15
mace:
  description: It never needs sharpening.
  kind: weapon
  damage: 7
  value: 10
axe:
  description: Made for trees, and not fussy.
  kind: weapon
  damage: 8
  value: 12
long-sword:
  description: A knight's blade, with the crest filed off.
  kind: weapon
  damage: 10
  value: 35
maul:
  description: Slow to arrive, and hard to ignore.
  kind: weapon
  damage: 14
  fight: -3
  value: 45
whisper-knife:
  description: It makes no sound, even when dropped.
  kind: weapon
  damage: 7
  steal: 4
  value: 320
  guise: Black knife
ember-blade:
  description: Rain hisses on it.
  kind: weapon
  damage: 14
  fight: 3
  value: 900
  guise: Warm sword
storm-staff:
  description: Struck by lightning nine times, and hoping for a tenth.
  kind: weapon
  damage: 6
  cast: 4
  magic: 30
  value: 850
  guise: Scorched staff
kingbreaker:
  description: A bell clapper as long as a man. It still rings.
  kind: weapon
  damage: 22
  fight: -2
  value: 1400
  guise: Huge hammer

# Armour
padded-coat:
  description: Mostly good against draughts.
  kind: armour
  armour: 1
  value: 3
leather-armour:
  description: Boiled hard. It smells that way, too.
  kind: armour
  armour: 3
  value: 10
scale-armour:
  description: You look like a fish, but a live one.
  kind: armour
  armour: 5
  steal: -1
  value: 35
chain-mail:
  description: Twenty thousand rings, each of which jingles.
  kind: armour
  armour: 7
  steal: -2
  value: 60
plate-armour:
  description: A small castle that you walk about in.
  kind: armour
  armour: 12
  steal: -5
  cast: -3
  value: 400
moth-silk-robe:
  description: It drifts toward candles.
  kind: armour
  armour: 4
  cast: 2
  magic: 20
  value: 500
  guise: Grey robe
dragon-scale:
  description: Light as linen, and always slightly warm.
  name: Dragon-scale coat
  kind: armour
  armour: 15
  value: 2500
  guise: Red scaled coat

# Ornaments. No two of one type can be worn together.
ring-of-vigour:
  description: It has a pulse of its own.
  kind: ornament
  type: ring
  health: 10
  value: 150
  guise: Copper ring
ring-of-wrath:
  description: It remembers every slight.
  kind: ornament
  type: ring
  damage: 5
  value: 300
  guise: Iron ring
amulet-of-warding:
  description: Blows land a little to the left.
  kind: ornament
  type: amulet
  armour: 3
  value: 280
  guise: Slate pendant
amulet-of-the-well:
  description: Hold it to your ear, and something drips a long way down.
  kind: ornament
  type: amulet
  magic: 40
  value: 350
  guise: Damp pendant
cloak-of-dusk:
  description: Under it, it is always about nine in the evening.
  kind: ornament
  type: cloak
  steal: 5
  value: 400
  guise: Faded cloak
belt-of-the-ox:
  description: Doors seem flimsier. Grass looks tasty.
  kind: ornament
  type: belt
  fight: 4
  value: 450
  guise: Broad belt
cat-boots:
  description: They land first, whichever way you fall.
  kind: ornament
  type: boots
  steal: 3
  fight: 1
  value: 300
  guise: Soft boots
barrow-crown:
  description: It whispers good advice, and takes its fee in warmth.
  kind: ornament
  type: crown
  cast: 6
  health: -10
  value: 1800
  guise: Tarnished crown
lucky-tooth:
  description: Less lucky for the first owner.
  kind: ornament
  type: charm
  fight: 1
  steal: 1
  cast: 1
  value: 120
  guise: Tooth on a string

# Potions and flasks
healing-potion:
  description: Tastes of cherries and rust.
  kind: usable
  use: {heal: 3d8+5}
  value: 25
greater-healing-potion:
  description: You can hear your bones agreeing with it.
  kind: usable
  use: {heal: 6d8+20}
  value: 90
  guise: Golden potion
magic-potion:
  description: Like swallowing a very good idea.
  kind: usable
  use: {magic: 4d10+20}
  value: 40
  guise: Fizzing potion
antidote:
  description: Charcoal and vinegar. Only just better than the poison.
  kind: usable
  use: {cure: poisoned}
  value: 10
troll-tonic:
  description: Do not ask what the lumps are.
  kind: usable
  use: {condition: mending}
  value: 35
  guise: Lumpy potion
potion-of-rage:
  description: Everything turns red, and simple.
  kind: usable
  use: {condition: raging}
  value: 60
  guise: Smoking potion
potion-of-shadows:
  description: People's eyes slide off you.
  kind: usable
  use: {condition: shadowed}
  value: 60
  guise: Inky potion
fire-flask:
  description: Lamp oil, a rag and a grudge. Throw it.
  kind: usable
  use: {damage: 3d8, condition: burning}
  value: 30

# Food
rations:
  description: Hard bread, harder cheese.
  kind: usable
  use: {heal: 1d6, magic: 1d6}
  charges: 3
  value: 5 sc
meat-pie:
  description: The seller would not be more specific.
  kind: usable
  use: {heal: 2d6}
  value: 2 sc
honey-cake:
  description: Wizards swear that it counts as study.
  kind: usable
  use: {heal: 1d4, magic: 2d8}
  value: 6 sc
swill:
  description: After a mouthful, nothing else seems so bad.
  name: Jug of swill
  kind: usable
  use: {heal: 1d4, cure: frightened}
  charges: 4
  value: 4 cc

# Wands
wand-of-sparks:
  description: Point the black end away from you.
  kind: usable
  use: {damage: 3d8+4}
  charges: 6
  value: 220
  guise: Charred twig
wand-of-roots:
  description: The ground takes an interest in someone's ankles.
  kind: usable
  use: {condition: entangled}
  charges: 4
  value: 180
  guise: Budding twig
wand-of-mending:
  description: It tuts as it works.
  kind: usable
  use: {heal: 2d8+6}
  charges: 5
  value: 160
  guise: Bandaged twig
wolf-whistle:
  description: You hear nothing. Something else does.
  kind: usable
  use: {summon: wolf}
  charges: 2
  value: 200
  guise: Bone whistle

# Spellbooks
book-of-fire-bolt:
  description: Teaches Fire bolt, at Cast 3. Best read outdoors.
  kind: usable
  use: {teach: fire-bolt}
  value: 120
  guise: Singed book
book-of-stoneskin:
  description: Teaches Stoneskin, at Cast 8. Its pages are slate.
  kind: usable
  use: {teach: stoneskin}
  value: 300
  guise: Heavy book
book-of-lullaby:
  description: Teaches Lullaby, at Cast 10. Few reach the last chapter.
  kind: usable
  use: {teach: lullaby}
  value: 400
  guise: Dull book
book-of-thunderclap:
  description: Teaches Thunderclap, at Cast 24. Close it gently.
  kind: usable
  use: {teach: thunderclap}
  value: 1500
  guise: Rumbling book

# Ammunition. A stack takes one slot.
arrow:
  description: Goose feathers at one end, bad news at the other.
  kind: ammunition
  use: {damage: 1d8}
  value: 5 cc
dart:
  description: The green end is not for holding.
  kind: ammunition
  use: {damage: 1d4, condition: poisoned}
  value: 4

# Quest items. They take no slot, and cannot be stolen.
iron-key:
  description: As long as your forearm. Somewhere there is a door to match.
  kind: quest
sealed-letter:
  description: Addressed to a duke who has been dead for sixty years.
  kind: quest
torn-map:
  description: The half without the X.
  kind: quest
dragon-egg:
  description: It is ticking. No, tapping.
  kind: quest

# Junk
rope:
  description: Fifty feet, which is always ten too few.
  kind: junk
  value: 8 sc
torch:
  description: An hour of seeing what is about to eat you.
  kind: junk
  value: 2 cc
bent-spoon:
  description: A goblin's life savings.
  kind: junk
  value: 1 cc
wolf-pelt:
  description: Warm, if you can stand the fleas.
  kind: junk
  value: 3
silver-goblet:
  description: Engraved with somebody else's wedding date.
  kind: junk
  value: 30
