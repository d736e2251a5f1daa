starter:
  gear: [service-pistol, padded-suit, combat-knife, knit-shot, field-dressing]
  money: 1500 c
