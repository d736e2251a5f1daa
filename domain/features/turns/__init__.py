"""Fights: one order, rounds, turns and actions."""
