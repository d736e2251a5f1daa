fire-bolt: {level: 3, cost: 8, effects: {damage: 4d10+6}, description: 4d10+6 to one foe.}
mend: {level: 2, cost: 8, effects: {heal: 3d8+4}, description: Heals 3d8+4.}
call-wolf: {level: 7, cost: 25, targets: 0, effects: {summon: wolf}, description: A wolf fights for you.}
