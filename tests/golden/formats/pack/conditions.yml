rattled: {turns: 2, modifiers: {rolls: -1}}
