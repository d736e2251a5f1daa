c: {name: credits, worth: 10, standard: true}
u: {name: unis, worth: 1}
