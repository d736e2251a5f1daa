title: Free
summary: For any other game. It has no rules, so add fields and bars to any sheet as you play, and roll with them.
open: true

fields:
  attack: {group: Basics, edit: owner, description: Added to the d20 of a strike.}
  defence: {default: 10, group: Basics, edit: owner, description: What a strike must reach.}
  damage: {group: Basics, edit: owner, description: Added to the d6 of a hit.}
  wits: {group: Basics, edit: owner, description: "For searching, stealing and research."}
  xp: {label: Experience, min: 0, group: Basics, edit: owner, description: "What the GM awards, to spend as your game says."}
  notes: {kind: text, seen: owner, group: Story}
pools:
  health: {max: 10, edit: owner}

experience: {field: xp}

checks:
  skills: [wits, attack]
  dice: d20 + @skill
  difficulty: 10

turns: {order: sides}

damage:
  kills: not @is.hero

# A bar may be ammunition or sanity, so a plain `rest` leaves it alone.
rests:
  full: {name: Full rest, restore: all, cure: all}
  usual: {name: Rest, restore: health, cure: all}

actions:
  strike:
    description: A plain attack, for when your own game's is not worth the trouble.
    target: foe
    dice: d20 + @attack
    outcomes:
      - {when: "@total >= @target.defence and @target.is.down", say: A killing blow, die: true}
      - {when: "@total >= @target.defence", say: A hit, damage: "max(1, d6 + @damage)"}
      - {say: A miss}
  # Whether a hero at 0 health dies is for your own game to say.
  out-of-health:
    trigger: changed
    needs: "@health == 0 and not @is.down"
    condition: down
  back-up:
    quiet: true
    trigger: healed
    needs: "@is.down"
    cure: down

gm:
  - Every rule of your own game. Roll with /roll, and keep the score with /adjust, /damage and /heal.
  - A hero at 0 health is down until healed. If your game says that they die, /kill them.
