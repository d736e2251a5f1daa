# Weakest first. A stat that is left out is 8.
ganger:
  description: Seventeen, armed, and sure that this is his corridor.
  race: human
  stats: {dex: 10, cool: 7}
  skills: {pistol: 3, blade: 1, detect: 1}
  gear: [zip-gun, leather-jacket]
  loot_level: 2
  special_loot: [gang-colours]
sump-rat:
  description: It has been eating what the laboratories pour away.
  stats: {str: 3, dex: 12, dia: 2, cha: 1}
  skills: {unarmed: 6, sneak: 3}
  dmg: 3
  pen: 2
  ad: 1
tunnel-hound:
  description: Bred to guard something. The something is gone.
  stats: {str: 9, dex: 12, dia: 3, cha: 2}
  skills: {unarmed: 3, tracking: 4, detect: 4}
  dmg: 3
  pen: 1
  ad: 2
  pv: 2
cannibal:
  description: Smiles as if you were expected for dinner.
  race: human
  stats: {str: 12, dex: 9, cha: 4, cool: 11}
  skills: {club: 1, sneak: 3}
  gear: [lead-pipe]
  loot_level: 1
gang-boss:
  description: Twenty-four, which round here is old age.
  race: human
  stats: {str: 11, dex: 11, cool: 10}
  skills: {rifle: 2, intimidate: 3, detect: 2}
  gear: [shotgun, flak-vest]
  loot_level: 4
  special_loot: [gang-colours]
rival-agent:
  description: The same job as yours, for a firm that does not officially exist.
  race: human
  stats: {str: 10, dex: 11, conc: 10, cool: 10}
  skills: {rifle: 2, sneak: 3, detect: 3}
  gear: [carbine, riot-armour]
  loot_level: 5
security-drone:
  description: Asks for your pass, and counts to one.
  stats: {str: 10, dex: 11, cool: 20}
  skills: {pistol: 2, detect: 5}
  pv: 4
  gear: [service-pistol]
ebon-healer:
  description: Pale, polite, and paid by the minute. Spawn one with side=heroes.
  stats: {str: 6, conc: 14, cool: 11}
  skills: {paramedic: 5, pistol: 1}
  gear: [service-pistol, padded-suit]
  loot_level: 3
  specials:
    ebb-healing: {effects: {heal: 2d6, staunch: "3"}, uses: 4}

# Rare
rogue-stormer:
  description: Grown in a tank to follow orders. It has had an idea.
  rare: true
  race: stormer
  stats: {str: 18, dex: 16, cool: 16}
  skills: {club: 10, unarmed: 6}
  bulk: 125
  gear: [breaching-hammer, assault-plate]
  loot_level: 6
  special_loot: [trauma-kit]
  specials:
    roar: {effects: {fear: "+2"}, targets: 4}
masked-killer:
  description: Forty victims, and a fan club.
  rare: true
  stats: {str: 15, dex: 16, cool: 18}
  skills: {blade: 10, sneak: 6, detect: 4}
  bulk: 85
  gear: [chain-axe, riot-armour]
  loot_level: 6
  special_loot: [killers-mask]
  specials:
    unmasking: {effects: {fear: "-1"}, targets: 2}
thing-below:
  name: The Thing Below
  description: The survey team's last photograph is mostly mouth.
  rare: true
  stats: {str: 21, dex: 14, cha: 1, cool: 30}
  skills: {unarmed: 10, detect: 4}
  dmg: 4
  pen: 2
  ad: 4
  pv: 4
  bulk: 120
  loot_level: 7
  special_loot: [ebb-shard]
  specials:
    shriek: {effects: {fear: "-2"}, targets: 6}
    spittle: {effects: {condition: poisoned}, uses: 2}
