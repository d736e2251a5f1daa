# What the fear table gives, besides stunned.
faint: {turns: 3, stops: true, description: Out cold for three turns.}
panic: {turns: 2, stops: true, description: Screams or cowers for two turns.}
major-panic: {turns: 5, stops: true, description: Beyond all reason for five turns.}
coma: {stops: true, description: Does not wake until cured or rested.}
minor-phys: {turns: 5, modifiers: {rolls: -1}, description: "The shakes: −1 to all rolls."}
major-phys: {turns: 10, modifiers: {rolls: -2}, description: "Retching: −2 to all rolls."}
severe-phys:
  description: "A seizure of the heart: −4 to all rolls until cured or rested."
  modifiers: {rolls: -4}
major-psych:
  description: "A phobia: −2 to rolls of COOL and CONC until cured or rested."
  modifiers: {cool: -2, conc: -2}
severe-psych:
  description: "A breakdown: −4 to rolls of COOL, CONC and CHA until cured or rested."
  modifiers: {cool: -4, conc: -4, cha: -4}

poisoned: {turns: 3, damage: "1", description: Takes 1 each turn.}
dazzled: {turns: 2, modifiers: {attack: -4, detect: -4}, description: −4 to attacks and Detect.}
frenzied:
  description: +2 DMG, and +5 against fear.
  turns: 5
  boon: true
  modifiers: {dmg: 2, fear: 5}
focused: {turns: 3, boon: true, modifiers: {rolls: 2}, description: +2 to all rolls.}
