"""Piles, the stash, trades and shops: the ways in which goods change hands."""

GROUP = "looting"
"""What help and the `commands` query call this feature."""
