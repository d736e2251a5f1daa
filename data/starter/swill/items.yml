dagger: {kind: weapon, damage: 4, value: 2}
short-sword: {kind: weapon, damage: 6, value: 8}
axe: {kind: weapon, damage: 8, value: 12}
staff: {kind: weapon, damage: 3, value: 1}
leather-armour: {kind: armour, armour: 3, value: 10}
chain-mail: {kind: armour, armour: 7, steal: -2, value: 60}
ring-of-vigour: {kind: ornament, type: ring, health: 10, value: 150}
healing-potion: {kind: usable, value: 25, use: {heal: 3d8+5}}
rations: {kind: usable, value: 5 sc, charges: 3, use: {heal: 1d6, magic: 1d6}}
rope: {kind: junk, value: 8 sc}
