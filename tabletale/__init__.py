"""Tabletale: an event-sourced multiplayer server for tabletop role-playing games."""
