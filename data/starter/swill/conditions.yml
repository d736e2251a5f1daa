poisoned: {turns: 3, damage: 1d6, description: Takes 1d6 each turn.}
burning: {turns: 2, damage: 2d6, description: Takes 2d6 each turn.}
frightened: {turns: 2, modifiers: {rolls: -10}, description: −10 to checks and attacks.}
entangled: {turns: 2, modifiers: {fight: -15}, description: "−15 Fight, to hit and to be hit."}
cursed: {modifiers: {rolls: -5}, description: −5 to checks and attacks until cured or rested.}

blessed: {turns: 4, boon: true, modifiers: {rolls: 10}, description: +10 to checks and attacks.}
stoneskin: {turns: 4, boon: true, modifiers: {armour: 10}, description: +10 armour.}
mending: {turns: 4, boon: true, heal: 1d8, description: Regains 1d8 each turn.}
raging:
  {turns: 3, boon: true, modifiers: {damage: 12, armour: -3}, description: +12 damage and −3 armour.}
shadowed: {turns: 3, boon: true, modifiers: {steal: 15}, description: +15 Steal.}
