giant-rat: {physique: 1, athletics: 1, damage: 2, health: -4, description: It has eaten the cat.}
goblin: {physique: 1, fighting: 1, damage: 3, loot_level: 1, description: All elbows and spite.}
wolf: {physique: 1, fighting: 1, athletics: 1, investigation: 2, damage: 4, description: It waits for the slowest.}
footpad:
  {physique: 2, fighting: 1, athletics: 1, investigation: 1, gear: [cudgel], loot_level: 2, description: He asks for the time.}
toll-guard:
  {physique: 2, fighting: 2, gear: [sword, padded-coat], loot_level: 3, description: The toll went up today.}
drowned-one: {physique: 3, fighting: 1, athletics: -1, damage: 6, loot_level: 2, description: River water runs from its mouth.}
wild-boar: {physique: 3, fighting: 1, athletics: 1, damage: 6, armour: 1, description: It does not go round things.}
bog-troll: {physique: 6, fighting: 2, damage: 10, armour: 1, loot_level: 4, description: The bridge came later.}
river-baron:
  rare: true
  physique: 3
  fighting: 2
  athletics: 2
  damage: 5
  health: -10
  investigation: 2
  gear: [boar-spear, padded-coat]
  loot_level: 7
  special_loot: [wardens-blade, toll-ledger]
  description: Nothing floats past without paying her.
old-pike:
  rare: true
  physique: 4
  fighting: 2
  athletics: 1
  damage: 22
  armour: 1
  loot_level: 8
  special_loot: [eelskin-jerkin]
  description: As long as the ferry, and it has eaten two.
