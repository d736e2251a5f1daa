goblin: {health: 30, target_number: 50, fight: 5, steal: 8, damage: 3, experience: 150, loot_level: 1}
wolf: {health: 35, target_number: 52, fight: 8, steal: 8, damage: 4, experience: 200}
goblin-shaman:
  {health: 28, target_number: 48, steal: 5, cast: 5, damage: 2, experience: 300, loot_level: 2, spells: [fire-bolt, mend]}
