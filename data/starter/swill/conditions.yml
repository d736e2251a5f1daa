poisoned: {turns: 3, damage: 1d6, description: Takes 1d6 each turn.}
burning: {turns: 2, damage: 2d6, description: Takes 2d6 each turn.}
frightened: {turns: 2, modifiers: {rolls: -10}, description: −10 to checks and attacks.}
blessed: {turns: 4, boon: true, modifiers: {rolls: 10}, description: +10 to checks and attacks.}
stoneskin: {turns: 4, boon: true, modifiers: {armour: 10}, description: +10 armour.}
mending: {turns: 4, boon: true, heal: 1d8, description: Regains 1d8 each turn.}
