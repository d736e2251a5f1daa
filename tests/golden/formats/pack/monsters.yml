wight:
  nerve: 2
  health: 40
  picture: wight
  actions:
    grasp: {like: strike, with: {harm: d6}}
