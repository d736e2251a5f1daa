stunned: {turns: 1, stops: true, description: Loses the next turn.}
asleep: {turns: 2, stops: true, description: Does nothing until it wakes.}
