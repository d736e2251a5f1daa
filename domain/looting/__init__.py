"""Piles, the stash, trades and shops: the ways in which goods change hands."""
