title: d20
summary: "The core of the fifth edition: six abilities, armour class, saves, spell slots and levels."

with:
  # A d20 with advantage, disadvantage or neither, which is also what having both comes to.
  d20: if(($up) and not ($down), 2d20kh1, ($down) and not ($up), 2d20kl1, d20)
  bless: if(@blessed, d4, 0)
  up: "@check_advantage"
  down: "@check_disadvantage"
  check_edge: >-
    if(@checked == str_save, @edge_str_save, @checked == dex_save, @edge_dex_save, is_save(@checked), @edge_con_save,
    @check_advantage - (@check_disadvantage or (@noisy and @checked == stealth)))

tables:
  level_at: {0: 1, 300: 2, 900: 3, 2700: 4, 6500: 5, 14000: 6, 23000: 7, 34000: 8, 48000: 9, 64000: 10,
    85000: 11, 100000: 12, 120000: 13, 140000: 14, 165000: 15, 195000: 16, 225000: 17, 265000: 18, 305000: 19, 355000: 20}
  point_cost: {3: 99, 8: 0, 9: 1, 10: 2, 11: 3, 12: 4, 13: 5, 14: 7, 15: 9, 16: 99}
  improvements_at: {1: 0, 4: 2, 8: 4, 12: 6, 16: 8, 19: 10}
  cantrip_dice: {1: 1, 5: 2, 11: 3, 17: 4}
  rages_at: {1: 2, 3: 3, 6: 4, 12: 5, 17: 6}
  rage_damage_at: {1: 2, 9: 3, 16: 4}
  fighter_attacks_at: {1: 1, 5: 2, 11: 3, 20: 4}
  hit_die_of: {barbarian: 12, fighter: 10, paladin: 10, ranger: 10, bard: 8, cleric: 8, druid: 8, monk: 8,
    rogue: 8, warlock: 8, sorcerer: 6, wizard: 6}
  has_extra_attack: {barbarian: 1, monk: 1, paladin: 1, ranger: 1, otherwise: 0}
  casts_fully: {bard: 1, cleric: 1, druid: 1, sorcerer: 1, wizard: 1, otherwise: 0}
  casts_by_half: {paladin: 1, ranger: 1, otherwise: 0}
  casts_by_wis: {cleric: 1, druid: 1, ranger: 1, otherwise: 0}
  casts_by_cha: {bard: 1, paladin: 1, sorcerer: 1, warlock: 1, otherwise: 0}
  is_save: {str_save: 1, dex_save: 1, con_save: 1, int_save: 1, wis_save: 1, cha_save: 1, otherwise: 0}
  extra_skills: {rogue: 2, bard: 1, ranger: 1, otherwise: 0}
  has_str_save: {barbarian: 1, fighter: 1, monk: 1, ranger: 1, otherwise: 0}
  has_dex_save: {bard: 1, monk: 1, ranger: 1, rogue: 1, otherwise: 0}
  has_con_save: {barbarian: 1, fighter: 1, sorcerer: 1, otherwise: 0}
  has_int_save: {druid: 1, rogue: 1, wizard: 1, otherwise: 0}
  has_wis_save: {cleric: 1, druid: 1, paladin: 1, warlock: 1, wizard: 1, otherwise: 0}
  has_cha_save: {bard: 1, cleric: 1, paladin: 1, sorcerer: 1, warlock: 1, otherwise: 0}
  slots_1_at: {0: 0, 1: 2, 2: 3, 3: 4}
  slots_2_at: {0: 0, 3: 2, 4: 3}
  slots_3_at: {0: 0, 5: 2, 6: 3}
  slots_4_at: {0: 0, 7: 1, 8: 2, 9: 3}
  slots_5_at: {0: 0, 9: 1, 10: 2, 18: 3}
  slots_6_at: {0: 0, 11: 1, 19: 2}
  slots_7_at: {0: 0, 13: 1, 20: 2}
  slots_8_at: {0: 0, 15: 1}
  slots_9_at: {0: 0, 17: 1}
  pact_slots_at: {0: 0, 1: 1, 2: 2, 11: 3, 17: 4}

fields:
  class:
    among: [Barbarian, Bard, Cleric, Druid, Fighter, Monk, Paladin, Ranger, Rogue, Sorcerer, Warlock, Wizard]
    default: Fighter
    who: heroes
    group: Hero
  level: {default: 1, min: 1, max: 20, edit: gm, who: heroes, group: Progress}
  xp: {label: Experience, min: 0, edit: gm, group: Progress}
  str: {label: Strength, default: 10, min: 1, max: 30, group: Abilities}
  dex: {label: Dexterity, default: 10, min: 1, max: 30, group: Abilities}
  con: {label: Constitution, default: 10, min: 1, max: 30, group: Abilities}
  int: {label: Intelligence, default: 10, min: 1, max: 30, group: Abilities}
  wis: {label: Wisdom, default: 10, min: 1, max: 30, group: Abilities}
  cha: {label: Charisma, default: 10, min: 1, max: 30, group: Abilities}
  skills:
    kind: list
    label: Trained in
    who: heroes
    group: Training
    among: [Athletics, Acrobatics, Sleight of hand, Stealth, Arcana, History, Investigation, Nature, Religion,
      Animal handling, Insight, Medicine, Perception, Survival, Deception, Intimidation, Performance, Persuasion]
  spells: {of: spells, edit: owner, group: Training}
  resistances: {kind: list, among: &types [acid, bludgeoning, cold, fire, force, lightning, necrotic,
    piercing, poison, psychic, radiant, slashing, thunder], edit: gm, group: Defences}
  immunities: {kind: list, among: *types, edit: gm, group: Defences}
  vulnerabilities: {kind: list, among: *types, edit: gm, group: Defences}
  condition_immunities: {kind: list, edit: gm, group: Defences}
  defences: {label: For the GM to apply, kind: text, edit: gm, group: Defences}
  successes: {label: Death saves made, kind: track, max: 3, edit: gm, who: heroes, group: Dying}
  failures: {label: Death saves failed, kind: track, max: 3, edit: gm, who: heroes, group: Dying}
  speed: {default: 30, min: 0, edit: gm, group: Combat}
  dark_vision: {min: 0, group: Combat}
  improved: {min: 0, edit: gm, hide: true}
  seared: {kind: tick, who: monsters, edit: gm, hide: true}
  background: {kind: text, seen: owner, who: heroes}

other_names:
  ac: [Armor class]
  dark_vision: [Darkvision]

derived:
  proficiency: {formula: 2 + (@level - 1) / 4, group: Combat}
  hit_die: {formula: hit_die_of(@class), min: 4, max: 12, who: heroes, group: Hero}
  str_mod: {formula: (@str - 10) / 2, label: Strength modifier, group: Modifiers}
  dex_mod: {formula: (@dex - 10) / 2, label: Dexterity modifier, group: Modifiers}
  con_mod: {formula: (@con - 10) / 2, label: Constitution modifier, group: Modifiers}
  int_mod: {formula: (@int - 10) / 2, label: Intelligence modifier, group: Modifiers}
  wis_mod: {formula: (@wis - 10) / 2, label: Wisdom modifier, group: Modifiers}
  cha_mod: {formula: (@cha - 10) / 2, label: Charisma modifier, group: Modifiers}
  finesse: {formula: "max(@str_mod, @dex_mod)", hide: true}

  # Conditions and gear add to these.
  attack_advantage: &switch {formula: 0, min: 0, max: 1, hide: true}
  attack_disadvantage: *switch
  check_advantage: *switch
  check_disadvantage: *switch
  save_disadvantage: *switch
  dex_save_advantage: *switch
  dex_save_disadvantage: *switch
  exposed: *switch  # Attacks on it have advantage.
  guarded: *switch  # Attacks on it have disadvantage.
  helpless: *switch  # A hit from beside it is critical.
  limp: *switch  # It fails Strength and Dexterity saves.
  incapacitated: *switch
  resists_all: *switch
  halved_health: *switch
  blessed: *switch
  noisy: *switch
  medium_armour: *switch
  heavy_armour: *switch
  shield_bonus: {formula: 0, min: 0, max: 2, hide: true}
  armour_bonus: {formula: 0, min: 0, hide: true}

  # Above 0 is advantage on that save, and below 0 disadvantage.
  edge_str_save: {formula: "@is.raging - @save_disadvantage", hide: true}
  edge_dex_save: {formula: "@dex_save_advantage - max(@save_disadvantage, @dex_save_disadvantage)", hide: true}
  edge_con_save: &plain_edge {formula: -@save_disadvantage, hide: true}
  edge_int_save: *plain_edge
  edge_wis_save: *plain_edge
  edge_cha_save: *plain_edge
  fails_str_save: &when_limp {formula: "@limp", hide: true}
  fails_dex_save: *when_limp
  fails_con_save: *switch
  fails_int_save: *switch
  fails_wis_save: *switch
  fails_cha_save: *switch

  unarmoured:
    formula: max(3 * @is.mage_armour, if(@class == Barbarian, @con_mod, @class == Monk and not @shield_bonus, @wis_mod, 0))
    hide: true
  ac:
    label: Armour class
    group: Combat
    formula: >-
      10 + if(@armour_bonus, @armour_bonus, @unarmoured) + @shield_bonus
      + if(@heavy_armour, 0, @medium_armour, min(2, @dex_mod), @dex_mod)
  fury: {formula: rage_damage_at(@level), hide: true}
  caster_level: {formula: "if(casts_fully(@class), @level, casts_by_half(@class) and @level > 1, (@level + 1) / 2, 0)", hide: true}
  pact_level: {formula: "if(@class == Warlock, min(5, (@level + 1) / 2), 0)", hide: true}
  pact_slots: {formula: pact_slots_at(@level), hide: true}
  lowest_slot: {formula: "max(1, @pact_level)", hide: true}
  highest_slot:
    hide: true
    formula: >-
      if(@slots_9.max, 9, @slots_8.max, 8, @slots_7.max, 7, @slots_6.max, 6, @slots_5.max, 5,
      @slots_4.max, 4, @slots_3.max, 3, @slots_2.max, 2, 1)
  spell_mod: {formula: "if(casts_by_wis(@class), @wis_mod, casts_by_cha(@class), @cha_mod, @int_mod)", hide: true}
  spell_attack: {formula: "@proficiency + @spell_mod", who: heroes, group: Combat}
  spell_dc: {formula: 8 + @spell_attack, label: Spell save DC, who: heroes, group: Combat}
  str_save: {formula: "@str_mod + has_str_save(@class) * @proficiency", label: Strength save, group: Saves}
  dex_save: {formula: "@dex_mod + has_dex_save(@class) * @proficiency", label: Dexterity save, group: Saves}
  con_save: {formula: "@con_mod + has_con_save(@class) * @proficiency", label: Constitution save, group: Saves}
  int_save: {formula: "@int_mod + has_int_save(@class) * @proficiency", label: Intelligence save, group: Saves}
  wis_save: {formula: "@wis_mod + has_wis_save(@class) * @proficiency", label: Wisdom save, group: Saves}
  cha_save: {formula: "@cha_mod + has_cha_save(@class) * @proficiency", label: Charisma save, group: Saves}
  athletics: {formula: "@str_mod + if(@skills has athletics, @proficiency, 0)", group: Skills}
  acrobatics: {formula: "@dex_mod + if(@skills has acrobatics, @proficiency, 0)", group: Skills}
  sleight_of_hand: {formula: "@dex_mod + if(@skills has sleight_of_hand, @proficiency, 0)", group: Skills}
  stealth: {formula: "@dex_mod + if(@skills has stealth, @proficiency, 0)", group: Skills}
  arcana: {formula: "@int_mod + if(@skills has arcana, @proficiency, 0)", group: Skills}
  history: {formula: "@int_mod + if(@skills has history, @proficiency, 0)", group: Skills}
  investigation: {formula: "@int_mod + if(@skills has investigation, @proficiency, 0)", group: Skills}
  nature: {formula: "@int_mod + if(@skills has nature, @proficiency, 0)", group: Skills}
  religion: {formula: "@int_mod + if(@skills has religion, @proficiency, 0)", group: Skills}
  animal_handling: {formula: "@wis_mod + if(@skills has animal_handling, @proficiency, 0)", group: Skills}
  insight: {formula: "@wis_mod + if(@skills has insight, @proficiency, 0)", group: Skills}
  medicine: {formula: "@wis_mod + if(@skills has medicine, @proficiency, 0)", group: Skills}
  perception: {formula: "@wis_mod + if(@skills has perception, @proficiency, 0)", group: Skills}
  survival: {formula: "@wis_mod + if(@skills has survival, @proficiency, 0)", group: Skills}
  deception: {formula: "@cha_mod + if(@skills has deception, @proficiency, 0)", group: Skills}
  intimidation: {formula: "@cha_mod + if(@skills has intimidation, @proficiency, 0)", group: Skills}
  performance: {formula: "@cha_mod + if(@skills has performance, @proficiency, 0)", group: Skills}
  persuasion: {formula: "@cha_mod + if(@skills has persuasion, @proficiency, 0)", group: Skills}
  passive_perception: {formula: 10 + @perception, group: Skills}

pools:
  health: >-
    (max(1, @hit_die + @con_mod) + (@level - 1) * max(1, @hit_die / 2 + 1 + @con_mod)) / (1 + @halved_health)
  temporary: {max: 99 * @is.hero, starts: 0}
  hit_dice: "@level * @is.hero"
  slots_1: slots_1_at(@caster_level) + (@pact_level == 1) * @pact_slots
  slots_2: slots_2_at(@caster_level) + (@pact_level == 2) * @pact_slots
  slots_3: slots_3_at(@caster_level) + (@pact_level == 3) * @pact_slots
  slots_4: slots_4_at(@caster_level) + (@pact_level == 4) * @pact_slots
  slots_5: slots_5_at(@caster_level) + (@pact_level == 5) * @pact_slots
  slots_6: slots_6_at(@caster_level)
  slots_7: slots_7_at(@caster_level)
  slots_8: slots_8_at(@caster_level)
  slots_9: slots_9_at(@caster_level)
  healing_touch: if(@class == Paladin, 5 * @level, 0)
  legendary: 0

creation:
  abilities: {array: [15, 14, 13, 12, 10, 8], points: 27, cost: point_cost(@value), roll: 4d6kh3}
  skills: {points: 4 + extra_skills(@class)}
  spells: {points: "if(@caster_level or @pact_level, 7 + 2 * @level, 0)"}

experience: {field: xp, for_kill: "@xp"}

checks:
  skills: [athletics, acrobatics, sleight_of_hand, stealth, arcana, history, investigation, nature, religion,
    animal_handling, insight, medicine, perception, survival, deception, intimidation, performance, persuasion,
    str_mod, dex_mod, con_mod, int_mod, wis_mod, cha_mod,
    str_save, dex_save, con_save, int_save, wis_save, cha_save]
  dice: if($check_edge > 0, 2d20kh1, $check_edge < 0, 2d20kl1, d20) + @skill + if(is_save(@checked) and @blessed, d4, 0)
  difficulty: 12
  passes: "@total >= @difficulty and not (@limp and (@checked == str_save or @checked == dex_save))"
  tasks: {steal: sleight_of_hand, notice: perception, trap: investigation, research: arcana, gather: survival}

initiative: $d20 + @dex_mod
turns:
  actions: if(@class == Fighter, fighter_attacks_at(@level), 1 + has_extra_attack(@class) * (@level >= 5))

damage:
  types: *types
  taken: >-
    if(@immunities has $type, 0,
    @amount / if(@resistances has $type or @resists_all, 2, 1) * if(@vulnerabilities has $type, 2, 1))
  absorbed_by: [temporary]
  kills: not @is.hero
immunity: condition_immunities

carry: 10 + @str
wear: {weapon: 2, ornament: 4}
map: {unit: ft, speed: "@speed", reach: 5, dark_vision: "@dark_vision"}

rests:
  short:
    name: Short rest
    cure: [raging]
    change: {slots_1: 9 * (@pact_level == 1), slots_2: 9 * (@pact_level == 2), slots_3: 9 * (@pact_level == 3),
      slots_4: 9 * (@pact_level == 4), slots_5: 9 * (@pact_level == 5)}
    do: [spend-hit-die]
  long:
    name: Long rest
    outcomes:
      - {when: "@is.exhaustion_5", say: Less exhausted, cure: all, condition: exhaustion-4}
      - {when: "@is.exhaustion_4", say: Less exhausted, cure: all, condition: exhaustion-3}
      - {when: "@is.exhaustion_3", say: Less exhausted, cure: all, condition: exhaustion-2}
      - {when: "@is.exhaustion_2", say: Less exhausted, cure: all, condition: exhaustion}
      - {say: Rested, cure: all}
    restore: [health, temporary, slots_1, slots_2, slots_3, slots_4, slots_5, slots_6, slots_7, slots_8, slots_9, healing_touch]
    change: {hit_dice: "max(1, @level / 2)"}
    set: {successes: 0, failures: 0}
    cure: [concentrating, dodging, helped, mage-armour, raging, shielded, sneaking]

actions:
  # Patterns, for weapons, monsters and spells to be like.
  attack:
    who: nobody
    target: foe
    with:
      ranged: 0
      up: "@edge > 0 or @attack_advantage or @target.exposed or (@target.is.prone and not $ranged)"
      down: "@edge < 0 or @attack_disadvantage or @target.guarded or (@target.is.prone and $ranged)"
      hits: "@natural > 1 and @total >= @target.ac"
      damage: ""
      condition: ""
      then: ""
      text: ""
      spends: ""
    choices: &edge
      edge: {among: {none: 0, advantage: 1, disadvantage: -1}}
    dice: $d20 + $bonus + $bless
    outcomes:
      - when: "@natural == 20 or ($hits and @target.helpless and not $ranged)"
        say: A critical hit
        critical: true
        damage: $damage
        change: {failures: "@was_down and @dealt > 0"}
        condition: $condition
        do: $then
        gm: $text
        actor: {cure: $spends}
      - {when: $hits, say: A hit, damage: $damage, condition: $condition, do: $then, gm: $text, actor: {cure: $spends}}
      - {say: A miss}
  weapon:
    who: nobody
    like: attack
    with:
      mod: "@str_mod"
      bonus: $mod + @proficiency
      extra: if(@is.raging and not $ranged, @fury, 0)
      damage: $die + $mod + $extra $type
  finesse-weapon:
    who: nobody
    like: weapon
    with: {mod: "@finesse", extra: "if(@is.sneaking, ((@level + 1) / 2)d6, @is.raging and not $ranged, @fury, 0)", spends: sneaking}
  ranged-weapon: {who: nobody, like: finesse-weapon, with: {mod: "@dex_mod", ranged: 1}}
  multiattack: {who: nobody, target: foe, targets: 10, choices: *edge}
  saving-throw:
    who: nobody
    target: foe
    with:
      up: "@target.edge_$save > 0"
      down: "@target.edge_$save < 0"
      damage: ""
      half: ""
      condition: ""
      turns: ""
      keeps: ""
      text: ""
    save: $d20 + @target.$save + if(@target.blessed, d4, 0)
    outcomes:
      - {when: "@total >= $dc and not @target.fails_$save", say: Saved, damage: $half, scale: "@amount / 2"}
      - {say: Failed, damage: $damage, condition: $condition, turns: $turns, sustained_by: $keeps, gm: $text}
  # A spell that takes concentration has `keeps: concentrating`.
  cantrip:
    who: nobody
    with: {keeps: ""}
    before: &concentrate {cure: $keeps, condition: $keeps}
  attack-cantrip: {who: nobody, like: attack, with: {bonus: "@spell_attack", keeps: ""}, before: *concentrate}
  save-cantrip: {who: nobody, like: saving-throw, with: {dc: "@spell_dc"}, before: *concentrate}
  spell:
    who: nobody
    like: cantrip
    choices: &slot
      slot: {min: $level, max: "max($level, @highest_slot)", default: "max($level, @lowest_slot)"}
    cost: &slots
      {slots_1: "@slot == 1", slots_2: "@slot == 2", slots_3: "@slot == 3", slots_4: "@slot == 4",
      slots_5: "@slot == 5", slots_6: "@slot == 6", slots_7: "@slot == 7", slots_8: "@slot == 8", slots_9: "@slot == 9"}
  attack-spell: {who: nobody, like: attack-cantrip, choices: *slot, cost: *slots}
  save-spell: {who: nobody, like: save-cantrip, choices: *slot, cost: *slots}

  # What the spells that strike several times do each time.
  beam: {who: nobody, like: attack, with: {ranged: 1, bonus: "@spell_attack", damage: d10 force}}
  ray: {who: nobody, like: beam, with: {damage: 2d6 fire}}
  dart: {who: nobody, target: foe, damage: d4 + 1 force}

  # What anyone can do.
  unarmed-strike: {like: weapon, who: heroes, with: {die: 1, type: bludgeoning}}
  dodge: {condition: dodging, description: Attacks on you have disadvantage until your next turn.}
  help: {target: ally, condition: helped, description: An ally has advantage on their next attack or check.}
  shove:
    description: Athletics against Athletics or Acrobatics, to knock someone prone.
    target: foe
    dice: $d20 + @athletics
    save: d20 + max(@target.athletics, @target.acrobatics)
    with: {result: prone}
    outcomes:
      - {when: "@total > @save.total or @target.incapacitated", say: It works, condition: $result}
      - {say: Resisted}
  grapple: {like: shove, with: {result: grappled}, description: "Athletics against Athletics or Acrobatics, to hold someone."}
  stand-up: {timing: turn, needs: "@is.prone", unless: It is for someone who is prone., cure: prone}
  stabilise:
    description: A Medicine check at 10 ends someone's death saves.
    who: heroes
    target: ally
    needs: "@target.is.dying"
    unless: It is for someone who is dying.
    dice: $d20 + @medicine
    outcomes:
      - {when: "@total >= 10", say: Out of danger, cure: dying, condition: stable, set: {successes: 0, failures: 0}}
      - {say: Still dying}
  spend-hit-die:
    who: heroes
    timing: peace
    needs: "@health < @health.max"
    unless: There is nothing to heal.
    cost: {hit_dice: 1}
    heal: d(@hit_die) + @con_mod
  improve:
    description: Adds 1 to an ability. You have two such points at each of levels 4, 8, 12, 16 and 19.
    who: heroes
    timing: peace
    choices: {ability: {among: [str, dex, con, int, wis, cha]}}
    needs: "@improved < improvements_at(@level) and @ability < 20"
    unless: It takes a point, of which levels 4, 8, 12, 16 and 19 each give two, and an ability below 20.
    change: {ability: 1, improved: 1}

  # What some classes can.
  second-wind: {for: class.fighter, timing: turn, uses: 1, per: short, heal: d10 + @level}
  sneak-attack:
    description: Declare it when you have advantage, or an ally is beside your target.
    for: class.rogue
    timing: turn
    uses: 1
    per: turn
    condition: sneaking
  rage: {for: class.barbarian, timing: turn, uses: rages_at(@level), per: long, condition: raging}
  lay-on-hands:
    for: class.paladin
    target: ally
    choices: {points: {min: 1, max: "max(1, @healing_touch)", default: "min(5, @healing_touch)"}}
    cost: {healing_touch: "@points"}
    heal: "@points"

  # What happens by itself.
  concentration:
    trigger: hurt
    needs: "@is.concentrating and @health > 0"
    with: {up: 0, down: "@save_disadvantage"}
    dice: $d20 + @con_save + $bless
    outcomes:
      - {when: "@total >= max(10, @amount / 2)", say: Held}
      - {say: Lost, cure: concentrating}
  falling:
    name: At 0 health
    who: heroes
    trigger: hurt
    needs: "@health == 0 and @lost > 0"
    outcomes:
      - {when: "@lost - @before >= @health.max", say: Killed outright, die: true}
      - {when: "@before == 0 and @is.dying", say: A death save is lost, change: {failures: 1}}
      - {when: "@before == 0", say: Dying again, cure: stable, condition: dying, change: {failures: 1}}
      - {say: Down and dying, cure: [concentrating, raging], condition: [unconscious, dying]}
  guard-drops:
    trigger: turn
    needs: "@is.dodging or @is.shielded or @is.sneaking"
    quiet: true
    cure: [dodging, shielded, sneaking]
  # A monster's own turn triggers come first, so its regeneration has seen this.
  cools: {who: monsters, trigger: turn, needs: "@seared", quiet: true, set: {seared: 0}}
  gets-up:
    who: monsters
    trigger: turn
    needs: "@is.prone and not (@incapacitated or @is.grappled or @is.restrained)"
    quiet: true
    cure: prone
  collapse:
    who: heroes
    trigger: turn
    needs: "@health == 0 and not @is.unconscious"
    condition: [unconscious, dying]
  death-save:
    who: heroes
    trigger: turn
    needs: "@is.dying"
    with: {up: 0, down: "@save_disadvantage"}
    dice: $d20 + $bless
    outcomes:
      - {when: "@natural == 20", say: Back on their feet, heal: 1}
      - {when: "@natural == 1", say: Two failures, change: {failures: 2}}
      - {when: "@total >= 10 and @successes >= 2", say: Out of danger, cure: dying, condition: stable, set: {successes: 0, failures: 0}}
      - {when: "@total >= 10", say: A success, change: {successes: 1}}
      - {say: A failure, change: {failures: 1}}
  legendary-actions:
    who: monsters
    trigger: turn
    quiet: true
    needs: "@legendary < @legendary.max"
    restore: legendary
  waking:
    quiet: true
    who: heroes
    trigger: changed
    needs: "@health > 0 and (@is.dying or @is.stable)"
    cure: [dying, stable, unconscious]
    set: {successes: 0, failures: 0}
  broken-concentration:
    quiet: true
    trigger: changed
    needs: "@is.concentrating and @incapacitated"
    cure: concentrating
  death:
    quiet: true
    trigger: changed
    needs: "@failures >= 3 or @is.exhaustion_6"
    die: true
  level-up:
    who: heroes
    trigger: changed
    needs: level_at(@xp) > @level
    set: {level: level_at(@xp)}

gm:
  - Range, cover, movement and opportunity attacks. Give edge=advantage or edge=disadvantage, or a modifier.
  - Which weapons, armour and spells a class may use. Everyone counts as proficient with what they wield.
  - Extra Attack is given as further actions in the turn. They are for attacks alone.
  - A save that is repeated at the end of each turn, such as against hold person. Ask for it with check, and then cure.
  - What being charmed or deafened does, and the halved speed of exhaustion.
  - A monster's traits, which are on its sheet, and resistances that depend on the weapon.
  - Races, backgrounds, feats and subclasses, and class features other than the actions on a sheet.

# The files of the 5e-bits database. docs/authors/imports.md explains the form.
imports:
  srd-conditions:
    files: "*SRD-Conditions.json"
    into: conditions
    id: ${index}
    skip: [url]
    rules:
      - set: {name: "${name}", description: "${desc}"}

  srd-skills:
    files: "*SRD-Skills.json"
    into: rules
    id: ${index}
    skip: [url]
    rules:
      - set: {name: "${name}", description: "${desc}"}

  srd-equipment:
    files: "*SRD-Equipment.json"
    into: items
    id: ${index}
    skip: [url, image]
    keep: [properties, range, quantity, armor_category, special]
    rules:
      - set: {replace: "yes", name: "${name}", description: "${desc}", value: "${cost.quantity} ${cost.unit}"}
      - when: gear_category.index == 'ammunition' && quantity
        let: {batch: "divide(quantity || `1`, if(cost.unit == 'gp', `100`, if(cost.unit == 'sp', `10`, `1`)))"}
        set: {kind: ammunition, value: "${ceil(divide(cost.quantity, batch))} cp"}
      - when: weapon_category
        let: {traits: "properties[].index || `[]`"}
        set:
          kind: weapon
          action.like: ${if(contains(traits, 'finesse'), 'finesse-weapon', if(weapon_range == 'Ranged', 'ranged-weapon', 'weapon'))}
          action.reach: ${if(contains(traits, 'reach'), `10`, range.normal)}
          action.with.ranged: ${if(weapon_range == 'Ranged', `1`, `0`)}
          action.with.die: ${damage.damage_dice}
          action.with.type: ${damage.damage_type.index}
          action.with.text: ${special[0]}
        then:
          - when: "!damage"
            set: {action.like: attack, action.with.bonus: "@dex_mod + @proficiency"}
          - when: contains(traits, 'ammunition')
            let: {shot: "if(contains(index, 'crossbow'), 'crossbow-bolt', if(index == 'sling', 'sling-bullet', if(index == 'blowgun', 'blowgun-needle', 'arrow')))"}
            at: action.consumes.${shot}
            value: "1"
          - each: two_handed_damage
            at: actions.${index}-two-handed
            set: {name: "${name} two-handed", like: weapon, with.die: "${it.damage_dice}", with.type: "${it.damage_type.index}"}
      - when: armor_category == 'Shield'
        set: {kind: ornament, shield_bonus: "${armor_class.base}"}
      - when: armor_category && armor_category != 'Shield'
        set:
          kind: armour
          armour_bonus: ${sum([armor_class.base, `-10`])}
          medium_armour: ${armor_class.max_bonus && `1`}
          heavy_armour: ${if(armor_class.dex_bonus, `null`, `1`)}
          noisy: ${if(stealth_disadvantage, `1`, `null`)}

  srd-spells:
    files: "*SRD-Spells.json"
    into: spells
    id: ${index}
    skip: [url]
    keep: [level, range, casting_time, duration, concentration, area_of_effect, higher_level]
    rules:
      - set: {name: "${name}", description: "${desc}"}
      # The file's numbers cannot say what these do, so spells.yml keeps its own.
      - when: >-
          !contains(['bless', 'eldritch-blast', 'false-life', 'guiding-bolt', 'hold-monster', 'hold-person',
          'invisibility', 'mage-armor', 'magic-missile', 'scorching-ray', 'shield', 'spare-the-dying'], index)
        let:
          table: damage.damage_at_slot_level || damage.damage_at_character_level || heal_at_slot_level
          by: if(damage.damage_at_character_level, '@level', '@slot')
          steps: reverse(sort_by(items(table), &to_number(key)))
          amount: >-
            if(steps, replace(replace(text('if(', map(&text('% >= ', key, ', ', value), steps), ', 0)'), '%', by),
            'MOD', '@spell_mod'), '')
          harm: if(damage, text(amount, ' ', damage.damage_type.index), '')
          sort: if(level > `0`, 'spell', 'cantrip')
          more: "text('Any further effect is in its text: /look up spell ', name)"
          note: >-
            if(contains(['acid-splash', 'burning-hands', 'circle-of-death', 'cone-of-cold', 'cure-wounds', 'fire-bolt',
            'fire-storm', 'fireball', 'healing-word', 'inflict-wounds', 'lightning-bolt', 'mass-cure-wounds',
            'mass-healing-word', 'poison-spray', 'prayer-of-healing', 'sacred-flame'], index), '', more)
          heals: heal_at_slot_level && index != 'aid'
        set:
          replace: "yes"
          like: ${sort}
          with.level: ${level}
          with.keeps: ${if(concentration, 'concentrating', '')}
          timing: >-
            ${if(casting_time == '1 action', '', if(casting_time == '1 bonus action', 'turn',
            if(casting_time == '1 reaction', 'any', 'peace')))}
        then:
          - when: casting_time == '1 bonus action'
            set: {uses: "1", per: turn, shares: Bonus action}
          - when: attack_type || dc || heals
            set: {reach: "${if(ends_with(range, 'feet'), number(range), area_of_effect.size)}"}
          - when: attack_type
            set: {like: "attack-${sort}", with.ranged: "${if(attack_type == 'ranged', `1`, `0`)}", with.damage: "${harm}", with.text: "${note}"}
          - when: dc && !attack_type
            set:
              like: save-${sort}
              targets: ${if(area_of_effect || contains(text(desc, higher_level), 'creatures'), `20`, `1`)}
              with.save: ${dc.dc_type.index}_save
              with.damage: ${if(dc.dc_success == 'other', '', harm)}
              with.half: ${if(harm && dc.dc_success == 'half', '$damage', '')}
              with.text: ${if(harm && dc.dc_success != 'other', note, text(desc[0], ' ', more))}
          - when: heals
            set: {target: ally, targets: "${if(starts_with(index, 'mass') || starts_with(index, 'prayer'), `6`, `1`)}", heal: "${amount}", gm: "${note}"}
          - when: "!(attack_type || dc || heals)"
            set: {gm: "${desc[0]}${if(desc[1] || higher_level, text(' ', more), '')}"}

  srd-monsters:
    files: "*SRD-Monsters.json"
    into: monsters
    id: ${index}
    skip: [url, image, forms]
    keep: [type, speed, senses, challenge_rating]
    rules:
      - let:
          hoards: "!contains(['beast', 'construct', 'elemental', 'ooze', 'plant', 'swarm'], before(type, ' '))"
        set:
          replace: "yes"
          name: ${name}
          description: ${desc}
          health: ${hit_points}
          ac: ${max(armor_class[?type == 'armor'].value) || armor_class[0].value}
          str: ${strength}
          dex: ${dexterity}
          con: ${constitution}
          int: ${intelligence}
          wis: ${wisdom}
          cha: ${charisma}
          xp: ${xp}
          proficiency: ${proficiency_bonus}
          speed: ${number(speed.walk) || `0`}
          dark_vision: ${number(senses.darkvision)}
          condition_immunities: ${condition_immunities[].index}
          legendary: ${legendary_actions && `3`}
          loot_level: ${if(hoards && challenge_rating, min([`10`, ceil(divide(challenge_rating || `0`, `2`))]), `0`)}
          # A whole phrase, such as "slashing from nonmagical weapons", is the GM's to judge.
          resistances: ${damage_resistances[?!contains(@, ' ')]}
          immunities: ${damage_immunities[?!contains(@, ' ')]}
          vulnerabilities: ${damage_vulnerabilities[?!contains(@, ' ')]}
          defences: >-
            ${join(' ', [damage_resistances[?contains(@, ' ')].text('Resists ', @, '.'),
            damage_immunities[?contains(@, ' ')].text('Immune to ', @, '.'),
            damage_vulnerabilities[?contains(@, ' ')].text('Vulnerable to ', @, '.')][] | [?@])}
      - each: proficiencies
        at: ${after(it.proficiency.index, 'skill-') || text(after(it.proficiency.index, 'saving-throw-'), '-save')}
        value: ${it.value}

      - each: special_abilities
        at: .extra.${replace(it.name, '.', '')}
        value: ${it.desc}${it.usage && text(' (', it.usage.times, ' ', it.usage.type, ')')}
        then:
          - when: it.name == 'Regeneration' && number(it.desc)
            at: .actions.regeneration
            set: {trigger: turn, needs: "@health < @health.max and not @seared", heal: "${number(it.desc)}", gm: "${after(it.desc, '. ')}"}
            let:
              banes: >-
                split(before(after(it.desc, ' takes '), ' damage'), ' or ')[?contains(
                ' acid cold fire force lightning necrotic poison psychic radiant thunder ', text(' ', @, ' '))]
            then:
              - when: banes
                at: .actions.searing
                set: {trigger: struck, quiet: "yes", needs: "@types has ${join(' or @types has ', banes)}", set.seared: 1}
          - when: it.spellcasting.slots
            at: .
            set:
              level: ${it.spellcasting.level}
              spell_dc: ${it.spellcasting.dc}
              spell_attack: ${it.spellcasting.modifier}
              spell_mod: ${it.spellcasting.modifier && sum([it.spellcasting.modifier, ceil(divide(proficiency_bonus, `-1`))])}
              spells: ${held('spells', map(&id(replace(name, '/', ' ')), it.spellcasting.spells))}
            then:
              - {each: items(it.spellcasting.slots), at: "slots-${it.key}", value: "${it.value}"}

      - each: actions
        let:
          action: it
          key: id(before(it.name, ' ('))
          words: it.desc || it.name
          options: it.options.from.options || it.attacks
        then:
          - when: "!options"
            at: .actions.${key}
            set: {name: "${action.name}", description: "${words}"}
            then:
              - &usage
                each: action.usage
                set:
                  uses: ${it.times || `1`}
                  per: ${if(it.type == 'per day', 'long', it.rest_types[0])}
                  recharge: ${it.dice && text('(', it.dice, ') >= ', it.min_value)}
              - when: action.attack_bonus == `null` && !(action.dc) && !(action.multiattack_type)
                set: {gm: "${words}"}
              - &save
                when: action.dc && action.attack_bonus == `null`
                let: {halves: "action.dc.success_type == 'half' || contains(words, 'half as much')"}
                set:
                  like: saving-throw
                  targets: ${if(contains(words, 'targets one'), `1`, `20`)}
                  reach: ${number(after(words, 'within ')) || number(before(words, '-f'))}
                  with.save: ${action.dc.dc_type.index}_save
                  with.dc: ${action.dc.dc_value}
                  with.damage: ${join('; ', map(&text(damage_dice, ' ', damage_type.index), action.damage || `[]`))}
                  with.half: ${action.damage && halves && '$damage' || ''}
                  with.text: ${if(action.damage && ends_with(words, 'on a successful one.'), '', words)}
                then:
                  - each: "['blinded', 'charmed', 'frightened', 'paralyzed', 'poisoned', 'prone', 'stunned']"
                    when: >-
                      contains(words, text('throw or be ', it)) || contains(words, text('throw or become ', it))
                      || contains(words, text(' and be knocked ', it))
                    set:
                      with.condition: ${it}
                      with.turns: ${if(contains(words, text(it, ' for 1 minute')), `10`, if(contains(words, text(it, ' until the')), `1`, ''))}
              - when: key == 'frightful-presence'
                set: {timing: turn, uses: "1", per: fight}

          - when: action.attack_bonus != `null`
            let:
              hit: after(words, 'Hit:') || words
              # With a dc, any damage after the first belongs to what follows a failed save.
              parts: if(action.dc, action.damage[:1], action.damage[?!dc]) || `[]`
              fixed: parts[?!from]
              plain: >-
                parts && !contains(hit, '. ') && !contains(hit, ' and ')
                && (parts[?from] || (!contains(hit, ' or ') && ends_with(hit, 'damage.')))
              first: before(hit, '. ')
              further: >-
                if(!parts, hit, if(ends_with(first, 'damage') && !contains(first, ' and ') && !contains(first, ' or '),
                after(hit, '. '), text('Its usual damage has been dealt. In full:', hit)))
              rider: action.damage[?dc] | [0]
            then:
              # A choice of damage makes an action of each further option.
              - each: parts[].from.options[] || [`null`]
                at: .actions.${key}${if(place > `1`, text('-', id(it.notes || it.damage_type.index)), '')}
                set:
                  name: ${action.name}${if(place > `1`, text(' (', it.notes || it.damage_type.index, ')'), '')}
                  description: ${words}
                  like: attack
                  reach: ${number(after(words, 'reach ')) || number(after(words, 'range '))}
                  with.ranged: ${if(starts_with(words, 'Ranged'), `1`, `0`)}
                  with.bonus: ${action.attack_bonus}
                  with.damage: ${join('; ', map(&text(damage_dice, ' ', damage_type.index), [fixed, it][] | [?@]))}
                  with.text: ${if(plain || rider, '', further)}
                  with.then: ${rider && text(key, '-save')}
              - each: rider
                at: .actions.${key}-save
                set:
                  name: ${action.name}'s ${it.damage_type.index}
                  who: nobody
                  like: saving-throw
                  with.save: ${it.dc.dc_type.index}_save
                  with.dc: ${it.dc.dc_value}
                  with.damage: ${it.damage_dice} ${it.damage_type.index}
                  with.half: ${if(it.dc.success_type == 'half', '$damage', '')}

          # Such as a dragon's two breaths, which recharge together.
          - each: options
            let:
              shared: action.name
              words: before(after(words, text(it.name, '. ')), `"\n"`) || words
              action: "merge(it, {usage: action.usage})"
            at: .actions.${id(it.name)}
            set: {name: "${it.name}", description: "${words}", shares: "${action.usage && shared}"}
            then: [*usage, *save]

          - when: action.multiattack_type
            let: {keys: "map(&id(before(name, ' (')), actions)"}
            then:
              - each: map(&(items || [@]), action.action_options.from.options || `[]`) || [action.actions]
                at: .actions.${key}${if(place > `1`, text('-', place), '')}
                set:
                  name: ${action.name}${if(place > `1`, text(' ', place), '')}
                  description: ${map(&text(count, ' × ', action_name), it)}. ${words}
                  like: multiattack
                  spread: "yes"
                then:
                  - each: it
                    let:
                      step: match(id(before(it.action_name, ' (')), keys)
                      times: if(it.count == 'Number of Heads', `5`, number(it.count) || `1`)
                      played: step && step != 'frightful-presence'
                    set: {gm: "${if(played && times == it.count, '', words)}"}
                    then:
                      - {when: played, at: do, item: "${repeat(step, times)}"}

      - each: legendary_actions
        let:
          action: merge(it, `{"attack_bonus":null}`)
          words: it.desc || it.name
          title: before(it.name, ' (')
          same: match(id(title), map(&id(before(name, ' (')), actions[?attack_bonus || dc] || `[]`))
        at: .actions.legendary-${id(title)}
        set:
          name: ${title} (legendary)
          description: ${words}
          timing: any
          cost.legendary: ${number(after(it.name, 'Costs')) || `1`}
        then:
          - *save
          - {when: "same && !(action.dc)", set: {target: foe, do: "${same}"}}
          - {when: "!same && !(action.dc)", set: {gm: "${words}"}}

      - each: reactions
        at: .actions.${id(it.name)}
        set: {name: "${it.name}", description: "${it.desc}", timing: any, gm: "${it.desc}"}
