starter:
  gear: [short-sword, leather-armour, healing-potion, rations]
  money: 50 gc
