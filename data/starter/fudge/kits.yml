starter:
  gear: [hatchet, padded-coat, healing-potion, rations]
  money: 50 gc
