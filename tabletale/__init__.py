"""Tabletale: an event-sourced multiplayer server for tabletop role-playing games."""

__version__ = "0.1.0"
