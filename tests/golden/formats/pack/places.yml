Marl:
  text: The bell has not rung since spring. A lane leads to [the crypt](Crypt).
  picture: marl
  people: [Odo]
