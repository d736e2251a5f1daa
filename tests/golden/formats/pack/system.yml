title: Bellringers
fields:
  nerve: {default: 1, min: 0, max: 4, group: Stats}
  wit: {default: 1, min: 0, max: 4, group: Stats}
  calling: {among: [Sexton, Ringer], who: heroes}
derived:
  guard: 6 + @wit
pools:
  health: 30 + 2 * @nerve
  candles: 2 + @wit
turns: {order: sides}
damage:
  kills: not @is.hero
rests:
  night: {restore: all, cure: all}
actions:
  listen:
    choices:
      stat: {among: [nerve, wit]}
    dice: d12 + @stat
    outcomes:
      - {when: "@total >= 8", say: You hear it}
      - {say: A candle gutters, change: {candles: -1}}
  strike:
    target: foe
    with: {harm: d4}
    dice: d12 + @nerve
    outcomes:
      - {when: "@total >= @target.guard", say: A hit, damage: $harm + @nerve, condition: rattled}
      - {say: A miss}
