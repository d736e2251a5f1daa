spark:
  level: 1
  cost: 1
  effects: {damage: 2d8+2}
  description: A snap of the fingers, and someone's eyebrows are gone. 2d8+2 to one foe.
mend:
  level: 2
  cost: 8
  effects: {heal: 3d8+4}
  description: The wound knits shut, and itches for a week. Heals 3d8+4.
fire-bolt:
  level: 3
  cost: 8
  effects: {damage: 4d10+6}
  description: Fire, straight from the eyes. 4d10+6 to one foe.
summon-goblin:
  level: 3
  cost: 9
  targets: 0
  effects: {summon: goblin}
  description: Whistle, and hold your nose. A goblin steals, searches and fights for you until you rest.
cleanse:
  level: 4
  cost: 6
  effects: {cure: all, heal: 1d8}
  description: Cold rain from nowhere. Ends every affliction, and heals 1d8.
bless:
  level: 5
  cost: 15
  targets: 3
  effects: {condition: blessed}
  description: Luck leans in. Up to three friends get +10 to their rolls for four turns.
lend-power:
  level: 6
  cost: 20
  effects: {magic: 2d6+8}
  description: Pour your magic into another, and spill a little. Restores 2d6+8 magic.
call-wolf:
  level: 7
  cost: 25
  targets: 0
  effects: {summon: wolf}
  description: Howl, and be answered. A wolf fights for you until you rest.
stoneskin:
  level: 8
  cost: 18
  effects: {condition: stoneskin}
  description: Skin turns grey and gritty. +10 armour for four turns.
lullaby:
  level: 10
  cost: 40
  targets: 2
  effects: {condition: asleep}
  description: Three soft notes. Up to two foes sleep through their next two turns.
firestorm:
  level: 13
  cost: 70
  targets: 4
  effects: {damage: 4d10, condition: burning}
  description: The air itself catches. 4d10 to up to four foes, who go on burning.
call-ogre:
  level: 18
  cost: 140
  targets: 0
  effects: {summon: ogre}
  description: Ring the dinner bell, and point. An ogre fights for you until you rest.
thunderclap:
  level: 24
  cost: 160
  targets: 6
  effects: {damage: 8d10+10, condition: stunned}
  description: The sky slams its door. 8d10+10 to up to six foes, who lose a turn.
