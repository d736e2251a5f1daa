# Advantages. Every number counts once for each rank.
good-looks:
  description: The cameras find you.
  cost: 3
  ranks: 3
  modifiers: {cha: 1}
  excludes: [scarred]
sharp-senses:
  description: You hear the safety catch.
  cost: 2
  ranks: 3
  modifiers: {detect: 1, tracking: 1}
  excludes: [dull-senses]
steady-nerves:
  description: You have seen worse, and had lunch afterwards.
  cost: 2
  ranks: 3
  modifiers: {fear: 1}
  excludes: [nightmares]
famous:
  description: One good clip, shown every night for a month.
  cost: 2
  ranks: 5
  modifiers: {reputation: 1}
  excludes: [disgraced]
savings:
  description: Somebody died, or you were careful.
  cost: 2
  ranks: 5
  wealth: 250
  excludes: [debt]
contacts:
  description: You know someone who knows someone.
  cost: 2
  ranks: 3
  modifiers: {streetwise: 1, haggle: 1}

# Disadvantages
scarred: {cost: -2, ranks: 3, modifiers: {cha: -1}, description: People look just past your face.}
dull-senses:
  description: Too many guns fired in too many corridors.
  cost: -2
  ranks: 3
  modifiers: {detect: -1, tracking: -1}
nightmares: {cost: -2, ranks: 3, modifiers: {fear: -1}, description: It is always the same door.}
disgraced: {cost: -1, ranks: 5, modifiers: {reputation: -1}, description: That clip is still shown.}
debt: {cost: -2, ranks: 5, wealth: -250, description: Your training was a loan.}
bad-lungs:
  description: You grew up beside the vents.
  cost: -2
  ranks: 3
  modifiers: {phys: -1, climb: -1}
