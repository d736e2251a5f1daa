"""The game: dice, characters, turns, goods and rulesets. Pure: no I/O, clock or global random.

Internal: other packages' rulesets import `tabletale.ruleset`.
"""
