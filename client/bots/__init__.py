"""Bots. They come in by a link like anyone else, and know only their view and its `can`."""

from tabletale.client.bots.bot import act, keep_playing
from tabletale.client.bots.tactics import TACTICS, Tactic

__all__ = ["TACTICS", "Tactic", "act", "keep_playing"]
