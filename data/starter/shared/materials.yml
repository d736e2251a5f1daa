# What can be found.
dirt:
  description: Dark, damp and everywhere.
  value: 1
  attributes: {absorbance: 5, corrosion_resistance: 1, reactivity: 4}
stone:
  description: A grey lump the size of a fist.
  value: 1
  attributes: {strength: 7, absorbance: 1, corrosion_resistance: 3}
spring-water:
  description: Cold and clear.
  value: 1
  attributes: {absorbance: 2, reactivity: 1, electrical_capacitance: 3, magic_affinity: 1}
sand:
  description: Fine, pale grains.
  value: 1
  attributes: {hardness: 6, absorbance: 2, corrosion_resistance: 4}
clay:
  description: It keeps the print of a thumb.
  value: 1
  attributes: {stiffness: 1, ductility: 8, absorbance: 6}
oak-wood:
  description: A seasoned billet.
  value: 1
  attributes: {hardness: 3, toughness: 6, stiffness: 5, strength: 5, absorbance: 4}
charcoal:
  description: Light, black and eager to burn.
  value: 1
  attributes: {hardness: 1, absorbance: 7, reactivity: 9}
salt:
  description: Coarse crystals from a dry shore.
  value: 2
  attributes: {hardness: 2, absorbance: 6, reactivity: 2, electrical_capacitance: 5}
beeswax:
  description: It smells of summer.
  value: 2
  attributes: {ductility: 9, corrosion_resistance: 8, reactivity: 1}
redleaf:
  description: A bitter herb that wounded deer seek out.
  value: 6
  attributes: {absorbance: 4, reactivity: 3, acidity: 2, magic_affinity: 6}
sourberry:
  description: One is enough to make the eyes water.
  value: 2
  attributes: {absorbance: 3, reactivity: 2, acidity: 9}
dozecap:
  description: A drooping mushroom with no flies near it.
  value: 5
  attributes: {absorbance: 8, reactivity: 5, acidity: 3, magic_capacitance: 2}
iron-ore:
  description: Heavy, and streaked with rust.
  value: 6
  attributes: {hardness: 24, toughness: 22, stiffness: 26, ductility: 8, strength: 28, reactivity: 6, electrical_capacitance: 9}
copper:
  description: A soft red nugget.
  value: 8
  attributes: {hardness: 9, toughness: 20, ductility: 34, strength: 12, corrosion_resistance: 21, electrical_capacitance: 38}
tin:
  description: It creaks when it is bent.
  value: 8
  attributes: {hardness: 5, ductility: 26, strength: 6, corrosion_resistance: 30, electrical_capacitance: 10}
brimstone:
  description: Yellow, crumbly and foul.
  value: 10
  attributes: {hardness: 2, reactivity: 36, acidity: 24}
spider-silk:
  description: A skein from something much too large.
  value: 14
  attributes: {toughness: 38, ductility: 30, strength: 32, absorbance: 5}
glowmoss:
  description: It shines for a week after it is picked.
  value: 15
  attributes: {absorbance: 20, reactivity: 4, magic_capacitance: 22, magic_affinity: 28}
troll-blood:
  description: It closes over the hole that a spoon makes.
  value: 60
  attributes: {toughness: 84, reactivity: 30, acidity: 12, magic_affinity: 40}
moonsilver:
  description: A metal that is always cool.
  value: 120
  attributes: {hardness: 30, ductility: 88, strength: 35, corrosion_resistance: 95, electrical_capacitance: 80, magic_capacitance: 110, magic_affinity: 60}
storm-quartz:
  description: Hair stands on end near it.
  value: 100
  attributes: {hardness: 92, stiffness: 85, corrosion_resistance: 40, electrical_capacitance: 118, magic_capacitance: 45}
dragon-scale:
  description: Broad as a shield, and still warm.
  value: 600
  attributes: {hardness: 280, toughness: 310, stiffness: 120, strength: 260, corrosion_resistance: 245, magic_capacitance: 90, magic_affinity: 100}
phoenix-ash:
  description: It stirs when nobody is watching.
  value: 800
  attributes: {absorbance: 40, reactivity: 300, magic_capacitance: 250, magic_affinity: 315}
star-iron:
  description: The heart of a fallen star.
  value: 3000
  attributes: {hardness: 760, toughness: 680, stiffness: 720, strength: 790, corrosion_resistance: 650, electrical_capacitance: 200, magic_capacitance: 320}

# What can be made. A recipe is only a sum, so each comment shows one way to reach it.
healing-draught:  # redleaf + spring-water
  description: A red tea that knits small wounds.
  value: 14
  use: {heal: 1d10}
  attributes: {absorbance: 6, reactivity: 4, acidity: 2, electrical_capacitance: 3, magic_affinity: 7}
strong-healing-draught:  # healing-draught + healing-draught + glowmoss
  description: Thick, and faintly alight.
  value: 48
  use: {heal: 3d10}
  attributes: {absorbance: 32, reactivity: 12, acidity: 4, electrical_capacitance: 6, magic_capacitance: 22, magic_affinity: 42}
trollheart-elixir:  # strong-healing-draught + troll-blood
  description: The drinker's wounds crawl shut.
  value: 170
  use: {heal: 6d10}
  attributes: {toughness: 84, absorbance: 32, reactivity: 42, acidity: 16, electrical_capacitance: 6, magic_capacitance: 22, magic_affinity: 82}
phoenix-tears:  # trollheart-elixir + phoenix-ash
  description: One drop undoes nearly anything.
  value: 1700
  use: {heal: 20d10, cure: all}
  attributes: {toughness: 84, absorbance: 72, reactivity: 342, acidity: 16, electrical_capacitance: 6, magic_capacitance: 272, magic_affinity: 397}
salve:  # redleaf + beeswax
  description: It keeps for years in its tin.
  value: 16
  use: {heal: 1d6+2}
  attributes: {ductility: 9, absorbance: 4, corrosion_resistance: 8, reactivity: 4, acidity: 2, magic_affinity: 6}
cleansing-tonic:  # charcoal + salt + spring-water
  description: Black, gritty and worth it.
  value: 8
  use: {cure: all}
  attributes: {hardness: 3, absorbance: 15, reactivity: 12, electrical_capacitance: 8, magic_affinity: 1}
sleeping-dust:  # dozecap + dozecap + sand
  description: Blow it away from you.
  value: 20
  use: {condition: asleep}
  attributes: {hardness: 6, absorbance: 18, corrosion_resistance: 4, reactivity: 10, acidity: 6, magic_capacitance: 4}
vinegar:  # sourberry + spring-water
  description: Good for pickles and for worse.
  value: 5
  attributes: {absorbance: 5, reactivity: 3, acidity: 9, electrical_capacitance: 3, magic_affinity: 1}
vitriol:  # vinegar + brimstone
  description: It smokes where it drips.
  value: 26
  use: {damage: 2d6}
  attributes: {hardness: 2, absorbance: 5, reactivity: 39, acidity: 33, electrical_capacitance: 3, magic_affinity: 1}
black-powder:  # charcoal + brimstone + salt
  description: Keep it dry, and far from the fire.
  value: 22
  attributes: {hardness: 5, absorbance: 13, reactivity: 47, acidity: 24, electrical_capacitance: 5}
brick:  # clay + charcoal
  description: Fired hard and square.
  value: 4
  attributes: {hardness: 1, stiffness: 1, ductility: 8, absorbance: 13, reactivity: 9}
glass:  # sand + sand + charcoal
  description: Green, with a few bubbles.
  value: 4
  attributes: {hardness: 13, absorbance: 11, corrosion_resistance: 8, reactivity: 9}
firepot:  # black-powder + clay + beeswax
  description: A clay ball with a short fuse.
  value: 32
  use: {damage: 4d6}
  attributes: {hardness: 5, stiffness: 1, ductility: 17, absorbance: 19, corrosion_resistance: 8, reactivity: 48, acidity: 24, electrical_capacitance: 5}
thunderflask:  # black-powder + glass + storm-quartz
  description: A storm with a cork in it.
  value: 220
  use: {damage: 6d6, condition: stunned}
  attributes: {hardness: 110, stiffness: 85, absorbance: 24, corrosion_resistance: 48, reactivity: 56, acidity: 24, electrical_capacitance: 123, magic_capacitance: 45}
iron:  # iron-ore + charcoal
  description: A plain dark bar.
  value: 13
  attributes: {hardness: 25, toughness: 22, stiffness: 26, ductility: 8, strength: 28, absorbance: 7, reactivity: 15, electrical_capacitance: 9}
steel:  # iron + iron + charcoal
  description: It rings when it is struck.
  value: 26
  attributes: {hardness: 51, toughness: 44, stiffness: 52, ductility: 16, strength: 56, absorbance: 21, reactivity: 39, electrical_capacitance: 18}
bronze:  # copper + copper + tin
  description: The colour of late sunlight.
  value: 44
  attributes: {hardness: 23, toughness: 40, ductility: 94, strength: 30, corrosion_resistance: 72, electrical_capacitance: 86}
silk-bandage:  # spider-silk + salve
  description: It clings to a wound by itself.
  value: 40
  use: {heal: 2d8+2}
  attributes: {toughness: 38, ductility: 39, strength: 32, absorbance: 9, corrosion_resistance: 8, reactivity: 4, acidity: 2, magic_affinity: 6}
moonsteel:  # steel + moonsilver
  description: It takes an edge and an enchantment equally well.
  value: 250
  attributes: {hardness: 81, toughness: 44, stiffness: 52, ductility: 104, strength: 91, absorbance: 21, corrosion_resistance: 95, reactivity: 39, electrical_capacitance: 98, magic_capacitance: 110, magic_affinity: 60}
dragonsteel:  # moonsteel + dragon-scale
  description: Smiths speak of it in low voices.
  value: 1400
  attributes: {hardness: 361, toughness: 354, stiffness: 172, ductility: 104, strength: 351, absorbance: 21, corrosion_resistance: 340, reactivity: 39, electrical_capacitance: 98, magic_capacitance: 200, magic_affinity: 160}
worldforge-ingot:  # dragonsteel + star-iron + phoenix-ash
  description: Enough for one blade, and one legend.
  value: 8000
  attributes: {hardness: 1121, toughness: 1034, stiffness: 892, ductility: 104, strength: 1141, absorbance: 61, corrosion_resistance: 990, reactivity: 339, electrical_capacitance: 298, magic_capacitance: 770, magic_affinity: 475}
