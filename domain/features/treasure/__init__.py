"""Treasure types, loot tables, the hoards that they roll, and what those are worth."""
