"""Bots. They join by a link like any other client, and know only their view and its `can`."""

from tabletale.client.bots.bot import act, keep_playing
from tabletale.client.bots.tactics import TACTICS, Tactic

__all__ = ["TACTICS", "Tactic", "act", "keep_playing"]
