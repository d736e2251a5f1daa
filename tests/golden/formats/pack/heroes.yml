isolde: {nerve: 3, wit: 2, calling: Ringer}
