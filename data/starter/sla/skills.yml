unarmed: {stat: str, melee: true, used_for: [unarmed], description: "Fists, boots, teeth."}
blade: {stat: str, melee: true, description: "Knives, swords and axes."}
club: {stat: str, melee: true, description: Anything heavy with a handle.}
climb: {stat: str, description: "Walls, pipes and lift shafts."}

pistol: {stat: dex, description: Guns for one hand.}
rifle: {stat: dex, description: Guns for two.}
sneak: {stat: dex, description: Moving unheard and staying unseen.}
sleight: {stat: dex, used_for: [steal], description: Picking pockets and palming evidence.}
drive: {stat: dex, description: "Cars, bikes and armoured vans."}

running: {stat: phys, description: Chasing and being chased.}
swim: {stat: phys, description: The lower levels flood.}

electronics: {stat: dia, used_for: [trap], description: "Locks, alarms and booby traps."}
computers: {stat: dia, description: Finding the file that was deleted.}
mechanics: {stat: dia, description: "Engines, guns and jammed doors."}
paramedic: {stat: dia, description: Keeping the blood on the inside.}

detect: {stat: conc, used_for: [notice], description: Seeing it before it sees you.}
tracking: {stat: conc, description: Following a trail through the rain.}
scavenge: {stat: conc, used_for: [gather], description: Finding a use for what was thrown away.}

chemistry: {stat: know, used_for: [research], description: Telling what a substance is good for.}
forensics: {stat: know, description: Asking the dead how it happened.}
streetwise: {stat: know, description: "Who runs this block, and what they charge."}

persuade: {stat: cha, description: Getting a yes.}
haggle: {stat: cha, description: Getting it cheaper.}
leadership: {stat: cha, description: Getting others to go first.}

intimidate: {stat: cool, description: Making the threat do the work.}
interrogate: {stat: cool, description: Hearing what was not meant to be said.}
