Second wight: {monsters: [wight], place: Crypt}
