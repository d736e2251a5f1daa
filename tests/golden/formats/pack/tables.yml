omens:
  deck: true
  rows: [A dead crow, A red moon, Three knocks]
