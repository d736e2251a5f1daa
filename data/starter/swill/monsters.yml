# Common monsters, weakest first
giant-rat:
  description: The size of a dog, with none of the loyalty.
  health: 12
  target_number: 45
  steal: 10
  damage: 1
  experience: 50
goblin:
  description: Knees, teeth and a stolen knife. Brave in groups of four.
  health: 30
  target_number: 50
  fight: 5
  steal: 8
  damage: 3
  experience: 150
  loot_level: 1
wolf:
  description: It has been following you since noon.
  health: 35
  target_number: 52
  fight: 8
  steal: 8
  damage: 4
  experience: 200
skeleton:
  description: Still on guard. Nobody told it how the war came out.
  health: 28
  target_number: 48
  fight: 8
  damage: 5
  armour: 5
  experience: 200
  loot_level: 1
bandit:
  description: Polite about it, the first time he asks.
  health: 45
  target_number: 56
  fight: 10
  steal: 12
  damage: 6
  armour: 3
  experience: 300
  loot_level: 3
goblin-shaman:
  description: Wears a kettle as a crown, and has earned it.
  health: 28
  target_number: 48
  steal: 5
  cast: 5
  damage: 2
  experience: 300
  loot_level: 2
  spells: [fire-bolt, mend]
giant-spider:
  description: You notice the ceiling a moment too late.
  health: 45
  target_number: 55
  fight: 12
  steal: 14
  damage: 4
  armour: 2
  experience: 400
  loot_level: 2
  specials:
    venom:
      description: Two neat punctures.
      effects: {damage: 2d8, condition: poisoned}
      uses: 2
orc:
  description: A professional. She has brought a spare axe.
  health: 65
  target_number: 58
  fight: 16
  steal: 5
  damage: 8
  armour: 4
  experience: 500
  loot_level: 3
cultist:
  description: Smiles a great deal, and asks how much you weigh.
  health: 50
  target_number: 52
  fight: 6
  steal: 8
  cast: 13
  damage: 4
  armour: 1
  experience: 600
  loot_level: 4
  spells: [fire-bolt, lullaby, firestorm]
ogre:
  description: Sorts the world into food and furniture.
  health: 140
  target_number: 45
  fight: 18
  damage: 14
  armour: 3
  experience: 900
  loot_level: 5
wraith:
  description: A cold patch in the air, in the shape of a grudge.
  health: 80
  target_number: 72
  fight: 18
  steal: 15
  cast: 14
  damage: 8
  experience: 1200
  loot_level: 6
  specials:
    chill-touch:
      description: It takes something warm, and keeps it.
      effects: {damage: 3d10, condition: cursed}
      skill: cast
      uses: 2
troll:
  description: Owns the bridge, and has the skulls to prove it.
  health: 190
  target_number: 52
  fight: 24
  steal: 4
  cast: 4
  damage: 14
  armour: 5
  experience: 1600
  loot_level: 7
  specials:
    regrow:
      description: Its wounds close like mouths.
      effects: {heal: 3d10, condition: mending}
      targets: 0

# Rare monsters. Each is a match for a whole party of new heroes, or more.
goblin-king:
  description: Nine feet of appetite, on a throne of stolen doors.
  health: 290
  target_number: 62
  fight: 32
  steal: 22
  cast: 10
  damage: 16
  armour: 6
  experience: 3000
  loot_level: 8
  rare: true
  special_loot: [kingbreaker, iron-key]
  specials:
    ring-the-changes:
      description: One swing, all the way round.
      effects: {damage: 5d10+10, condition: stunned}
      targets: 3
      uses: 2
    call-the-guard:
      description: There is always one more goblin.
      effects: {summon: goblin}
      targets: 0
      uses: 2
barrow-queen:
  description: Dead for a thousand years, and still expects you to kneel.
  health: 210
  target_number: 70
  fight: 30
  steal: 15
  cast: 28
  damage: 18
  armour: 6
  experience: 4500
  loot_level: 9
  rare: true
  spells: [firestorm, lullaby]
  special_loot: [barrow-crown, book-of-thunderclap]
  specials:
    grave-wail:
      description: Everyone hears their own name in it.
      effects: {damage: 4d10+6, condition: frightened}
      skill: cast
      targets: 6
      uses: 2
    raise-the-court:
      description: A courtier climbs out of the floor, and bows.
      effects: {summon: skeleton}
      targets: 0
      uses: 2
cinder-dragon:
  description: The hill opens one eye.
  health: 480
  target_number: 68
  fight: 42
  steal: 25
  cast: 22
  damage: 24
  armour: 12
  experience: 9000
  loot_level: 10
  rare: true
  special_loot: [dragon-scale, ember-blade, dragon-egg]
  specials:
    furnace-breath:
      description: The shadows stay on the wall afterwards.
      effects: {damage: 6d10+10, condition: burning}
      targets: 6
      uses: 2
    tail-sweep:
      description: You had forgotten about the other end.
      effects: {damage: 4d10, condition: stunned}
      targets: 3
      uses: 2
