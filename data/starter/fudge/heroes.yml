maud:
  {fighting: 1, physique: 3, gear: [boar-spear, padded-coat, healing-potion, rations], description: A ferrywoman who has never lost a passenger or an argument.}
tam:
  {athletics: 2, physique: 2, gear: [hatchet, padded-coat, weighted-net, healing-potion], description: A poacher who is seldom where the blow lands.}
corvin:
  {fighting: 1, athletics: 1, physique: 2, gear: [sword, padded-coat, healing-potion, red-brandy], description: A guard who read the toll ledger and resigned.}
ilse:
  {physique: 2, investigation: 2, gear: [knife, reading-glass, fire-flask, bandages, healing-potion], description: A coroner's clerk who notices things.}
