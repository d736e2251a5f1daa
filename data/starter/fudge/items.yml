knife: {kind: weapon, damage: 4, value: 2, description: "Bread, rope or throats."}
cudgel: {kind: weapon, damage: 4, value: 5 sc, description: A yard of blackthorn.}
hatchet: {kind: weapon, damage: 5, value: 5, description: Meant for kindling.}
sword: {kind: weapon, damage: 6, value: 15, description: Plain steel that holds an edge.}
boar-spear: {kind: weapon, damage: 7, value: 40, description: The crossbar keeps the boar off you.}
maul: {kind: weapon, damage: 8, athletics: -1, value: 45, description: Slow to arrive and hard to forget.}
wardens-blade:
  name: Warden's blade
  kind: weapon
  damage: 8
  value: 400
  guise: Tarnished sword
  description: It hums when it crosses a boundary stone.

padded-coat: {kind: armour, armour: 1, value: 10, description: Twenty layers of quilted linen.}
mail-shirt: {kind: armour, armour: 2, athletics: -1, value: 50, description: Heavy on the shoulders.}
eelskin-jerkin:
  {kind: armour, armour: 2, value: 350, guise: Damp jerkin, description: Blades slide off it.}

reading-glass: {kind: ornament, investigation: 1, value: 120, description: A lens on a cord.}
hare-charm: {kind: ornament, athletics: 1, value: 300, guise: Furry trinket, description: It twitches before you do.}
oak-torc: {kind: ornament, health: 8, value: 220, guise: Wooden collar, description: It puts out a leaf each spring.}

healing-potion: {value: 25, use: {heal: 2d6+2}, description: Tastes of iron and mint.}
bandages: {value: 3, charges: 3, use: {heal: 1d4}, description: "Clean, for now."}
rations: {value: 5 sc, charges: 3, use: {heal: 1d3}, description: Hard cheese and harder bread.}
antidote: {value: 15, use: {cure: poisoned}, description: Charcoal in vinegar.}
smelling-salts: {value: 20, use: {cure: all}, description: Enough to wake a statue.}
quickwater: {value: 40, guise: Fizzing vial, use: {condition: quickened}, description: +1 Athletics for four turns.}
red-brandy: {value: 30, use: {condition: emboldened}, description: +2 Fighting for four turns.}
fire-flask: {value: 30, use: {damage: 1d6, condition: burning}, description: Throw it; do not drink it.}
weighted-net: {value: 12, use: {condition: entangled}, description: −2 Athletics for two turns.}

fencing-manual: {value: 500, use: {train: fighting}, description: +1 Fighting. It falls apart as you finish it.}
tumblers-primer:
  {name: Tumbler's primer, value: 500, use: {train: athletics}, description: +1 Athletics.}
season-at-the-oars:
  {value: 500, use: {train: physique}, description: "A place on a training barge, paid for. +1 Physique."}
magistrates-casebook:
  {name: Magistrate's casebook, value: 400, use: {train: investigation}, description: +1 Investigation.}

rope: {value: 8 sc, description: Fifty feet of hemp.}
lantern: {value: 4, description: Horn panes and a smoky wick.}
loaded-dice: {value: 2, description: Somebody's living.}
toll-ledger: {kind: quest, description: Every bribe on the river is written here.}
