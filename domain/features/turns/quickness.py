"""The table of initiative bonuses and actions, for the rulesets that use it."""

from bisect import bisect_right

_STEPS = (7, 11, 14, 16)


def quickness(rating: int) -> int:
    """1 for a rating up to 6, then 2 from 7, 3 from 11, 4 from 14 and 5 from 16."""
    return 1 + bisect_right(_STEPS, rating)
