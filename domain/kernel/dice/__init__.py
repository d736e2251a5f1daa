"""Dice: their notation, the seeded stream that they fall from, rolls and exact odds."""
