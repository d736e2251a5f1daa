cc: {name: copper, worth: 1}
sc: {name: silver, worth: 10}
ec: {name: electrum, worth: 50, change: false}
gc: {name: gold, worth: 100, standard: true}
pc: {name: platinum, worth: 500, change: false}
