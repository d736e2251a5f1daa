morag:
  description: A Frother who carries her grandmother's sword and most of her grudges.
  race: frother
  package: strike
  stats: {str: 14, dex: 12, cool: 12, conc: 9}
  skills: {blade: 3, running: 3, climb: 2, detect: 3, club: 3}
  traits: {steady-nerves: 1, debt: 2}
  gear: [powered-sword, riot-armour, service-pistol, knit-shot, red-mist]
sliver:
  description: A Wraith Raider scout, who finds the city too warm and everyone in it too slow.
  race: wraith-raider
  package: scout
  stats: {str: 9, dex: 14, dia: 10, conc: 11, cool: 11}
  skills: {rifle: 2, sneak: 3, sleight: 3, electronics: 3}
  traits: {sharp-senses: 2}
  gear: [carbine, padded-suit, combat-knife, knit-shot, field-dressing, soft-soles]
unit-nine:
  name: Unit Nine
  description: A Stormer, three years out of the tank. Fond of pigeons.
  race: stormer
  package: strike
  stats: {str: 17, dex: 11, dia: 7, cha: 7, cool: 15}
  skills: {club: 3, unarmed: 2, intimidate: 3, climb: 1, detect: 2}
  traits: {scarred: 2}
  gear: [breaching-hammer, padded-suit, shotgun, frag-grenade]
voss:
  description: A human doctor, struck off for reasons that she calls paperwork.
  race: human
  package: medic
  stats: {str: 9, dex: 11, dia: 12, conc: 11, cha: 9, cool: 11}
  skills: {pistol: 3, paramedic: 3, chemistry: 3, persuade: 2, scavenge: 2}
  traits: {contacts: 1, disgraced: 1}
  gear: [hand-cannon, riot-armour, trauma-kit, knit-shot, calmative, pocket-lab]
