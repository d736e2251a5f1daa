# Weapons for close quarters. STR ÷ 3 adds to their DMG.
shiv: {kind: weapon, value: 5 u, skill: blade, dmg: 1, ad: 1}
lead-pipe: {kind: weapon, value: 1, skill: club, dmg: 2, ad: 1}
combat-knife: {kind: weapon, value: 20, skill: blade, dmg: 2, pen: 1, ad: 1}
shock-baton: {kind: weapon, value: 90, skill: club, dmg: 2, pen: 2, ad: 1}
powered-sword: {kind: weapon, value: 400, skill: blade, dmg: 3, pen: 1, ad: 2}
breaching-hammer: {kind: weapon, value: 450, skill: club, bonus: -1, dmg: 3, pen: 1, ad: 5}
chain-axe: {kind: weapon, value: 900, skill: blade, dmg: 4, pen: 2, ad: 4}

# Guns
zip-gun: {kind: weapon, value: 15, skill: pistol, bonus: -2, dmg: 5, pen: 1, ad: 1}
service-pistol: {kind: weapon, value: 120, skill: pistol, dmg: 5, pen: 1, ad: 1}
hand-cannon: {kind: weapon, value: 550, skill: pistol, dmg: 6, pen: 2, ad: 2}
shotgun: {kind: weapon, value: 300, skill: rifle, dmg: 7, ad: 4}
carbine: {kind: weapon, value: 450, skill: rifle, dmg: 6, pen: 2, ad: 2}
marksman-rifle: {kind: weapon, value: 1400, skill: rifle, bonus: 1, dmg: 8, pen: 3, ad: 2}

# Armour
leather-jacket: {kind: armour, value: 15, pv: 2, id_torso: 6, id_arm: 4}
flak-vest: {kind: armour, value: 80, pv: 4, id_torso: 10}
padded-suit: {kind: armour, value: 250, pv: 3, id_head: 6, id_torso: 12, id_arm: 8, id_leg: 8}
riot-armour: {kind: armour, value: 700, pv: 5, id_head: 8, id_torso: 16, id_arm: 10, id_leg: 12}
assault-plate:
  {kind: armour, value: 1800, pv: 7, id_head: 12, id_torso: 24, id_arm: 16, id_leg: 18,
   skill: sneak, bonus: -3}

# Gadgets, which are worn
night-visor: {kind: ornament, value: 200, skill: detect, bonus: 2}
soft-soles: {kind: ornament, value: 120, skill: sneak, bonus: 2}
bypass-kit: {kind: ornament, value: 180, skill: electronics, bonus: 2}
pocket-lab: {kind: ornament, value: 220, skill: chemistry, bonus: 2}
sponsor-badge: {kind: ornament, value: 500, skill: reputation, bonus: 1}

# Drugs and medicine. In a fight, heal and staunch take a full round.
field-dressing: {value: 5, use: {staunch: "1"}, description: Closes one wound.}
knit-shot: {value: 30, use: {heal: 1d6+2, staunch: "1"}, description: It itches for a week.}
trauma-kit: {value: 150, use: {heal: 1d6, staunch: "2"}, charges: 4}
ebb-shard:
  description: An Ebon left some healing in it.
  value: 400
  use: {heal: 3d6, staunch: "5"}
  charges: 2
  guise: Warm splinter
calmative: {value: 40, use: {cure: all}, description: "Ends panic, poison and most opinions."}
red-mist: {value: 35, use: {condition: frenzied}, guise: Red inhaler}
clarity: {value: 45, use: {condition: focused}, guise: Clear ampoule}

# Thrown. Their damage ignores armour, and comes off the total alone.
frag-grenade: {value: 80, use: {damage: 2d6}}
flash-grenade: {value: 30, use: {condition: dazzled}}
terror-gas: {value: 120, use: {fear: "-2"}, guise: Unmarked canister}

# Odds and ends
noodles: {value: 4 u, use: {heal: "1"}, description: The flavour is called Original.}
torch: {value: 3}
handcuffs: {value: 8}
climbing-line: {value: 12}
gang-colours: {value: 2 c 5 u, description: Proof enough for the bounty office.}
mission-warrant: {kind: quest, description: "Signed, stamped, and silent on what is down there."}
killers-mask: {name: "Killer's mask", value: 900, description: Collectors pay well for these.}
