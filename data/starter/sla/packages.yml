strike:
  description: First through the door.
  skills: [rifle, pistol, blade, unarmed, intimidate]
scout:
  description: Already inside when the door goes in.
  skills: [sneak, tracking, detect, rifle, scavenge]
investigation:
  description: Knows which door.
  skills: [forensics, interrogate, streetwise, computers, pistol]
medic:
  description: Carries the others back out.
  skills: [paramedic, chemistry, forensics, drive, pistol]
