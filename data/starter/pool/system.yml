title: Pool
summary: "For heists and risks. Roll a d6 for each dot and keep the highest. Take stress to push your luck, or to refuse what it costs."

with:
  # An action gives `n`, its number of dice. With none, it is the worse of two, and never a critical.
  pool: if($n < 1, 2d6kl1, (min($n, 10))d6kh1)
  critical: count(6) >= 2 and $n >= 1

fields:
  brawl: &body {kind: track, max: 4, who: heroes, group: Body}
  smash: *body
  sneak: *body
  palm: *body
  aim: &mind {kind: track, max: 4, who: heroes, group: Mind}
  notice: {kind: track, max: 4, group: Mind}  # A foe watches for thieves with it.
  study: *mind
  devise: *mind
  charm: &spirit {kind: track, max: 4, who: heroes, group: Spirit}
  lead: *spirit
  mingle: *spirit
  channel: *spirit
  talents:
    kind: list
    who: heroes
    among: [Tough, Steady, Daring, Savage, Surgeon, Tireless]
    group: Growth
    description: "Tough: a die more to resist. Steady: 2 more room for stress. Daring: a die more when desperate.
      Savage: 1 more harm in a fight. Surgeon: patching up heals 1 more. Tireless: a third activity in downtime."
  xp: {label: Experience, who: heroes, min: 0, edit: gm, group: Growth, description: One for each desperate roll. Six buy an advance.}
  scars: {kind: track, who: heroes, max: 4, edit: gm, group: Growth, description: One each time that stress fills. The fourth ends a career.}
  edge: {min: 0, max: 2, edit: gm, group: Fighting, description: Added to the harm that it deals. A fine weapon gives 1.}
  vice: {kind: text, who: heroes, group: Story, description: How they unwind.}
  secret: {kind: text, seen: owner, group: Story}
  fresh: {label: Harm to resist, min: 0, max: 2, edit: gm, hide: true}

derived:
  body: {formula: (@brawl > 0) + (@smash > 0) + (@sneak > 0) + (@palm > 0), who: heroes, group: Resistance}
  mind: {formula: (@aim > 0) + (@notice > 0) + (@study > 0) + (@devise > 0), who: heroes, group: Resistance}
  spirit: {formula: (@charm > 0) + (@lead > 0) + (@mingle > 0) + (@channel > 0), who: heroes, group: Resistance}

pools:
  health: 6
  stress: {max: "(9 + 2 * (@talents has steady)) * @is.hero", starts: 0, edit: owner}
  downtime: {max: "(2 + (@talents has tireless)) * @is.hero", starts: 0}

shared:
  heat: {max: 9}

creation:
  ratings:
    fields: &ratings [brawl, smash, sneak, palm, aim, notice, study, devise, charm, lead, mingle, channel]
    points: 7
    needs: max(@brawl, @smash, @sneak, @palm, @aim, @notice, @study, @devise, @charm, @lead, @mingle, @channel) <= 2
    unless: No rating starts above 2.
  talents: {points: 1}

experience: {field: xp}

checks:
  skills: *ratings
  dice: if(@skill + @modifier < 1, 2d6kl1, (min(@skill + @modifier, 10))d6kh1)
  difficulty: 4
  outcomes:
    - {when: "@total < @difficulty", say: It goes wrong}
    - {when: "@total < 6", say: "Done, with a consequence"}
    - {when: count(6) >= 2 and @skill + @modifier >= 1, say: A critical}
    - {say: Done}
  tasks: {steal: palm, notice: notice, trap: devise, research: study, gather: notice}

turns: {order: spotlight}

damage:
  kills: not @is.hero

carry: 12

rests:
  downtime:
    heal: 1
    cure: all
    set: {downtime: "@downtime.max", fresh: 0}

actions:
  # The action roll, for each rating to be like.
  act:
    who: nobody
    with:
      n: ($rating + @push + @bargain + @modifier - (@health <= 2) + (@position.desperate and @talents has daring))
    choices:
      position: {among: {controlled: 1, risky: 2, desperate: 3}, default: risky}
      effect: {among: {limited: 1, standard: 2, great: 3}, default: standard}
      push: {}
      bargain: {}
    before: {change: {stress: 2 * @push, xp: "@position.desperate", heat: "@bargain"}, set: {fresh: 0}}
    dice: $pool
    outcomes:
      - {when: $critical, say: "A critical, and you get more than you hoped", tick: "@effect + 1"}
      - {when: "@total == 6", say: You do it, tick: "@effect"}
      - {when: "@total >= 4", say: "You do it, and there is a consequence", tick: "@effect"}
      - {say: "It goes wrong, and there is a consequence"}
  # The same against a foe, where the effect is the harm dealt and the position the harm at stake.
  fight:
    who: nobody
    like: act
    target: foe
    with: {blow: "@effect + @edge + (@talents has savage)"}
    outcomes:
      - {when: $critical, say: "A critical, and they never see it coming", damage: $blow + 1}
      - {when: "@total == 6", say: You strike and get clear, damage: $blow}
      - {when: "@total >= 4", say: "You strike, and so do they", damage: $blow, actor: {damage: "@position - 1 + @target.edge"}}
      - {say: They get the better of you, actor: {damage: "@position + @target.edge"}}

  strike: {like: fight, who: heroes, with: {rating: "@brawl"}, description: "Fight a foe at close quarters, with Brawl."}
  brawl: {like: act, who: heroes, with: {rating: "@brawl"}, description: "Wrestle, hold a door, or clear a room."}
  smash: {like: act, who: heroes, with: {rating: "@smash"}, description: Break it or blow it up.}
  sneak: {like: act, who: heroes, with: {rating: "@sneak"}, description: "Creep, climb or run."}
  palm: {like: act, who: heroes, with: {rating: "@palm"}, description: Pick a pocket or do fine work unseen.}
  aim: {like: act, who: heroes, with: {rating: "@aim"}, description: Follow a quarry or hit a mark.}
  notice: {like: act, who: heroes, with: {rating: "@notice"}, description: Read a place and see what is coming.}
  study: {like: act, who: heroes, with: {rating: "@study"}, description: Work out a document or a person.}
  devise: {like: act, who: heroes, with: {rating: "@devise"}, description: "Make, mend or defeat a device."}
  charm: {like: act, who: heroes, with: {rating: "@charm"}, description: Talk someone round.}
  lead: {like: act, who: heroes, with: {rating: "@lead"}, description: Give an order or a threat.}
  mingle: {like: act, who: heroes, with: {rating: "@mingle"}, description: Call on friends and make new ones.}
  channel: {like: act, who: heroes, with: {rating: "@channel"}, description: Deal with what is not alive.}

  resist:
    description: Refuse a consequence, or take back 2 of the harm that you have just had. It costs 6 stress, less your roll.
    who: heroes
    timing: always
    needs: not @is.broken
    unless: They are out of the scene.
    with: {n: (@using + @modifier + (@talents has tough))}
    choices:
      using: {among: [body, mind, spirit]}
    dice: $pool
    outcomes:
      - {when: $critical, say: "A critical, and you shrug it off", change: {stress: -1}}
      - {say: You resist, change: {stress: 6 - @total}}
    do: [take-it-back]
  take-it-back:
    name: Resisting
    quiet: true
    who: nobody
    needs: "@fresh > 0"
    heal: "@fresh"
    set: {fresh: 0}
  assist:
    description: Take 1 stress to give someone a die on their next roll.
    who: heroes
    timing: any
    target: other
    condition: assisted
    actor: {change: {stress: 1}}
  flashback:
    description: Show what you did earlier to be ready for this. The GM says how much stress it takes.
    who: heroes
    timing: any
    choices:
      strain: {max: 2, default: 1}
    change: {stress: "@strain"}
  patch-up:
    description: Get someone who is down back on their feet, with Devise.
    like: act
    who: heroes
    target: ally
    needs: "@target.is.down"
    unless: It is for someone who is down.
    with: {rating: "@devise", mended: "@effect + (@talents has surgeon)"}
    outcomes:
      - {when: $critical, say: "A critical, and it looked worse than it was", heal: $mended + 1}
      - {when: "@total == 6", say: They are up, heal: $mended}
      - {when: "@total >= 4", say: "They are up, and it shakes you", heal: $mended, actor: {change: {stress: 1}}}
      - {say: "It goes wrong, and there is a consequence"}

  # Between jobs. The GM's `rest` gives each hero their downtime.
  activity:
    who: nobody
    timing: peace
    cost: {downtime: 1}
  unwind:
    description: Give in to your vice. Roll your lowest resistance, and clear that much stress.
    like: activity
    who: heroes
    with: {n: "min(@body, @mind, @spirit)"}
    needs: "@stress > 0"
    unless: There is no stress to clear.
    dice: if($n < 1, 2d6kl1, ($n)d6kh1)
    outcomes:
      - {when: "@total > @stress", say: "You overdo it, and people talk", change: {stress: -@total, heat: 2}}
      - {say: It helps, change: {stress: -@total}}
  recover:
    description: Have your wounds seen to, for 3 health.
    like: activity
    who: heroes
    needs: "@health < @health.max"
    unless: There is nothing to heal.
    heal: 3
  practise: {like: activity, who: heroes, uses: 1, change: {xp: 1}, description: "Gain 1 experience, once in a downtime."}
  lie-low:
    description: Keep out of sight, for 2 less Heat.
    like: activity
    who: heroes
    needs: "@heat > 0"
    unless: Nobody is looking for you.
    change: {heat: -2}
  project:
    description: Work on a long task, and name its clock.
    like: activity
    who: heroes
    with: {n: (@rating + @modifier)}
    choices:
      rating: {among: *ratings, default: study}
    dice: $pool
    outcomes:
      - {when: $critical, say: "A critical, and it all falls into place", tick: 5}
      - {when: "@total == 6", say: Good progress, tick: 3}
      - {when: "@total >= 4", say: Some progress, tick: 2}
      - {say: Slow going, tick: 1}
  advance:
    description: Spend 6 experience on a dot in a rating.
    who: heroes
    timing: peace
    choices:
      rating: {among: *ratings}
    needs: "@rating < 4"
    unless: No rating goes above 4.
    cost: {xp: 6}
    change: {rating: 1}
  learn:
    description: Spend 6 experience on a new talent.
    who: heroes
    timing: peace
    choices:
      talent: {of: talents}
    cost: {xp: 6}
    change: {talent: 1}

  # The GM never rolls for a foe. It acts, and the hero may resist.
  menace:
    description: Deal 1 harm, and its edge.
    who: monsters
    target: foe
    damage: 1 + @edge

  # What happens by itself.
  wounded:
    quiet: true
    who: heroes
    trigger: hurt
    set: {fresh: "@before - @health"}
  falling:
    name: Out of health
    trigger: hurt
    needs: "@health == 0"
    outcomes:
      - {when: "@before == 0", say: It is the end, die: true}
      - {say: They go down, condition: down}
  back-up:
    quiet: true
    trigger: changed
    needs: "@health > 0 and @is.down"
    cure: down
  breaking:
    name: Too much stress
    who: heroes
    trigger: changed
    needs: "@stress >= @stress.max"
    outcomes:
      - {when: "@scars >= 3", say: "A last scar: they leave this life", gm: Retire this hero when the job is done.}
      - {say: "It leaves a scar, and they are out of the scene"}
    change: {scars: 1}
    set: {stress: 0}
    condition: broken

gm:
  - Before a roll, say its position and its effect.
  - "A consequence is as bad as the position: 1, 2 or 3 harm or ticks of a clock, or a worse position."
  - When Heat is full, the law comes. Play that out, and empty it.
  - At the end of an evening, award 1 or 2 to each hero whose vice, scars or beliefs made trouble.
