title: Moves
summary: "For story-first games. Roll 2d6 and a stat. On 10 or more you do it, on 7 to 9 it costs you, and on a miss you learn."

with:
  full: "@total >= 10"
  partial: "@total >= 7"

fields:
  might: {who: heroes, min: -2, max: 3, group: Stats, description: Force and staying power.}
  nerve: {who: heroes, min: -2, max: 3, group: Stats, description: A steady hand when it counts.}
  wits: {min: -2, max: 3, group: Stats, description: Seeing what is there.}
  charm: {who: heroes, min: -2, max: 3, group: Stats, description: A way with people.}
  lore: {who: heroes, min: -2, max: 3, group: Stats, description: "Learning, common and uncanny."}
  harm: {default: 1, min: 0, max: 9, edit: gm, group: Fighting, description: What its blows deal. A weapon adds to it.}
  armour: {min: 0, max: 3, edit: gm, group: Fighting, description: Taken off each blow.}
  talents:
    kind: list
    who: heroes
    among: [Brutal, Hardy, Watchful, Bulwark, Healer, Inspiring]
    group: Growth
    description: "Brutal: 1 more harm in a clash. Hardy: 2 more health. Watchful: 1 more hold when you size up,
      even on a miss. Bulwark: the same when you stand guard. Healer: a rescue heals 2 more.
      Inspiring: your aid is worth 2."
  xp: {label: Experience, who: heroes, min: 0, edit: gm, group: Growth, description: One for each miss. Five buy an advance.}
  drive: {kind: text, group: Story, description: What they want. For a monster it is what the GM plays it by.}
  bonds: {kind: text, who: heroes, group: Story}
  secret: {kind: text, seen: owner, group: Story}

pools:
  health: 6 + 2 * (@talents has hardy)
  # Holds: a move gives them, and others spend them.
  insight: {max: 4 * @is.hero, starts: 0}
  guard: {max: 4 * @is.hero, starts: 0}
  cover: {max: 4 * @is.hero, starts: 0}

creation:
  stats: {array: [2, 1, 1, 0, -1]}
  talents: {points: 1}

experience: {field: xp}

checks:
  skills: [might, nerve, wits, charm, lore]
  dice: 2d6 + @skill
  difficulty: 7
  outcomes:
    - {when: "@total >= @difficulty + 3", say: A full hit}
    - {when: "@total >= @difficulty", say: "A hit, with a price"}
    - {say: A miss, change: {xp: 1}}
  tasks: {steal: nerve, notice: wits, trap: wits, research: lore, gather: wits}

turns: {order: spotlight}

damage:
  taken: max(0, @amount - @armour)
  absorbed_by: [cover]
  kills: not @is.hero

carry: 12 + @might

rests:
  short:
    name: Breather
    heal: 2
    restore: [insight, guard, cover]
  long:
    name: Night's rest
    restore: all
    cure: all

actions:
  clash:
    description: When you fight someone hand to hand, roll with Might.
    who: heroes
    target: foe
    with: {blow: "@harm + (@talents has brutal)"}
    dice: 2d6 + @might
    outcomes:
      - {when: $full, say: You land your blow and stay clear, damage: $blow}
      - {when: $partial, say: You trade blows, damage: $blow, actor: {damage: "@target.harm"}}
      - {say: "A miss, and their blow lands", actor: {damage: "@target.harm", change: {xp: 1}}}
  shoot:
    who: nobody
    target: foe
    dice: 2d6 + @nerve
    outcomes:
      - {when: $full, say: A clean shot, damage: "@harm"}
      - {when: $partial, say: "You hit, from a bad spot", damage: "@harm", actor: {condition: off-balance}}
      - {say: "A miss, and the GM makes a move", actor: {change: {xp: 1}}}
  brave:
    description: When you press on through danger, roll with the stat that fits how. Name a clock to work on it.
    who: heroes
    choices:
      stat: {among: [nerve, might, wits, charm, lore]}
    dice: 2d6 + @stat
    outcomes:
      - {when: $full, say: You do it, tick: 2}
      - {when: $partial, say: "You do it, and the GM names a price", tick: 1}
      - &miss {say: "A miss, and the GM makes a move", change: {xp: 1}}
  sway:
    description: When you give someone a reason to do as you ask, roll with Charm.
    who: heroes
    dice: 2d6 + @charm
    outcomes:
      - {when: $full, say: They agree, tick: 2}
      - {when: $partial, say: "They agree, once you give them something", tick: 1}
      - *miss
  recall:
    description: When you search your learning for something that bears on this, roll with Lore.
    who: heroes
    dice: 2d6 + @lore
    outcomes:
      - {when: $full, say: The GM tells you something that you can use, condition: forward}
      - {when: $partial, say: "The GM tells you something true, and leaves its use to you"}
      - *miss
  size-up:
    description: When you take a hard look at a person or a place, roll with Wits. Spend the hold with Ask.
    who: heroes
    with: {more: (@talents has watchful)}
    dice: 2d6 + @wits
    outcomes:
      - {when: $full, say: You see it all, set: {insight: 3 + $more}}
      - {when: $partial, say: You see enough, set: {insight: 1 + $more}}
      - {say: "A miss, and the GM makes a move", change: {xp: 1}, set: {insight: $more}}
  ask:
    description: Spend 1 Insight on a question. The GM answers truly, and you take +1 forward.
    who: heroes
    timing: any
    choices:
      about: {among: [danger, weakness, motive, escape, lie]}
    cost: {insight: 1}
    condition: forward
    gm: Answer truly.
  stand-guard:
    description: When you put yourself between danger and what it wants, roll with Nerve. Spend the hold with Shield or Riposte.
    who: heroes
    with: {more: (@talents has bulwark)}
    dice: 2d6 + @nerve
    outcomes:
      - {when: $full, say: Nothing gets past you, set: {guard: 3 + $more}}
      - {when: $partial, say: You hold for now, set: {guard: 1 + $more}}
      - {say: "A miss, and the GM makes a move", change: {xp: 1}, set: {guard: $more}}
  shield:
    description: Spend 1 Guard to give yourself or a friend 2 Cover, which is lost before health.
    who: heroes
    timing: any
    target: ally
    cost: {guard: 1}
    change: {cover: 2}
  riposte:
    description: Spend 1 Guard to deal your harm, with no roll.
    who: heroes
    target: foe
    cost: {guard: 1}
    damage: "@harm"
  aid:
    description: When you help someone with what they are about to do, roll with Charm.
    who: heroes
    target: other
    dice: 2d6 + @charm
    outcomes:
      - {when: $full, say: It is just what they need, do: [lend-a-hand]}
      - {when: $partial, say: "It helps, and you share their danger", do: [lend-a-hand]}
      - {say: "A miss, and the GM makes a move", actor: {change: {xp: 1}}}
  lend-a-hand:
    who: nobody
    quiet: true
    target: other
    outcomes:
      - {when: "@talents has inspiring", condition: inspired}
      - {condition: aided}
  rescue:
    description: When you tend someone who is down, roll with Wits.
    who: heroes
    target: ally
    needs: "@target.is.down"
    unless: It is for someone who is down.
    with: {more: 2 * (@talents has healer)}
    dice: 2d6 + @wits
    outcomes:
      - {when: $full, say: You bring them round, heal: 2 + $more}
      - {when: $partial, say: "They come round, the worse for it", heal: 1 + $more, condition: weakened}
      - {say: "A miss, and the GM makes a move", actor: {change: {xp: 1}}}

  advance:
    description: Spend 5 experience to raise a stat by 1.
    who: heroes
    timing: peace
    choices:
      stat: {among: [might, nerve, wits, charm, lore]}
    needs: "@stat < 3"
    unless: No stat goes above 3.
    cost: {xp: 5}
    change: {stat: 1}
  learn:
    description: Spend 5 experience on a new talent.
    who: heroes
    timing: peace
    choices:
      talent: {of: talents}
    cost: {xp: 5}
    change: {talent: 1}

  # The GM never rolls: a monster strikes when a miss or the story says so.
  strike:
    description: Deal its harm.
    who: monsters
    target: foe
    damage: "@harm"

  # What happens by itself.
  falling:
    name: Out of health
    trigger: hurt
    needs: "@health == 0 and @lost > 0"
    outcomes:
      - {when: "@is.fading", say: It is the end, die: true}
      - {when: "@is.down", say: They are slipping away, condition: fading}
      - {say: They go down, condition: down}
  on-the-brink:
    trigger: turn
    needs: "@is.down"
    dice: 2d6
    outcomes:
      - {when: $full, say: They drag themselves up, heal: 1}
      - {when: $partial, say: They hold on}
      - {when: "@is.fading", say: It is the end, die: true}
      - {say: They are slipping away, condition: fading, change: {xp: 1}}
  back-up:
    quiet: true
    trigger: changed
    needs: "@health > 0 and (@is.down or @is.fading)"
    cure: [down, fading]

gm:
  - Call for a move only when the story sets it off. You never roll.
  - "On a miss, make a move: a monster strikes, a clock ticks, a hero gains a condition, or things get worse."
  - At the end of an evening, award 1 to each hero who followed their drive or changed a bond.
