"""Tabletale: an event-sourced multiplayer server for tabletop role-playing games.

The public names are those in the `__all__` of `tabletale.client`, `tabletale.client.views`,
`tabletale.client.bots` and `tabletale.ruleset`. Every other module is internal.
"""

__version__ = "0.1.0"
