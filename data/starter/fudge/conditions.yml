poisoned: {turns: 3, damage: 1d3, description: Takes 1d3 each turn.}
burning: {turns: 2, damage: 1d4, description: Takes 1d4 each turn.}
frightened: {turns: 2, modifiers: {rolls: -1}, description: −1 to checks and to attacking movement.}
entangled: {turns: 2, modifiers: {athletics: -2}, description: −2 Athletics.}
quickened: {turns: 4, boon: true, modifiers: {athletics: 1}, description: +1 Athletics.}
emboldened: {turns: 4, boon: true, modifiers: {fighting: 2}, description: +2 Fighting.}
