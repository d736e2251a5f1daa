# A gem or jewel that a loot table names, and no pack describes, is worth as much as these.
gem: {kind: gem, value: 50}
jewel: {kind: jewel, value: 1000}

agate: {kind: gem, value: 5}
quartz: {kind: gem, value: 10}
turquoise: {kind: gem, value: 10}
jasper: {kind: gem, value: 20}
moonstone: {kind: gem, value: 25}
onyx: {kind: gem, value: 30}
amber: {kind: gem, value: 40}
amethyst: {kind: gem, value: 50}
garnet: {kind: gem, value: 60}
jade: {kind: gem, value: 80}
pearl: {kind: gem, value: 100}
topaz: {kind: gem, value: 120}
opal: {kind: gem, value: 200}
emerald: {kind: gem, value: 300}
sapphire: {kind: gem, value: 400}
ruby: {kind: gem, value: 500}
diamond: {kind: gem, value: 1000}

anklet: {kind: jewel, value: 125}
earrings: {kind: jewel, value: 200}
cameo: {kind: jewel, value: 250}
bracelet: {kind: jewel, value: 375}
brooch: {kind: jewel, value: 500}
locket: {kind: jewel, value: 625}
necklace: {kind: jewel, value: 1000}
goblet: {kind: jewel, value: 1250}
torc: {kind: jewel, value: 1500}
tiara: {kind: jewel, value: 2500}
reliquary: {kind: jewel, value: 3750}
sceptre: {kind: jewel, value: 6250}
crown: {kind: jewel, value: 10000}

bone-dice: {kind: junk, value: 1}
hand-mirror: {kind: junk, value: 5}
hourglass: {kind: junk, value: 12}
music-box: {kind: junk, value: 30}
spyglass: {kind: junk, value: 60}
