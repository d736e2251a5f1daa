brakka: {fight: 20, steal: 7, gear: [axe, chain-mail, healing-potion, rations], description: A pit fighter.}
wren: {fight: 10, steal: 15, cast: 2, spells: [mend], description: A burglar.}
osric: {fight: 6, steal: 6, cast: 15, spells: [fire-bolt, mend, call-wolf], description: A hedge wizard.}
