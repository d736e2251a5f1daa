brakka:
  description: A pit fighter who won her freedom and kept the axe. Fight 20, Steal 7.
  fight: 20
  steal: 7
  gear: [axe, chain-mail, healing-potion, rations]
wren:
  description: A burglar who has never met a lock she respected. Fight 10, Steal 15, Cast 2.
  fight: 10
  steal: 15
  cast: 2
  spells: [mend]
  gear: [short-sword, leather-armour, healing-potion, rations, fire-flask, rope]
osric:
  description: A hedge wizard, banned from three hedges. Fight 6, Steal 6, Cast 15.
  fight: 6
  steal: 6
  cast: 15
  spells: [fire-bolt, mend, call-wolf, firestorm]
  gear: [staff, leather-armour, healing-potion, magic-potion, rations]
maud:
  description: A travelling nun who forgives people afterwards. Fight 14, Steal 3, Cast 10.
  fight: 14
  steal: 3
  cast: 10
  spells: [mend, bless, cleanse]
  gear: [mace, scale-armour, healing-potion, antidote, rations]
