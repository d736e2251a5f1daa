"""The Python client library, and what is built on it: the terminal client and the bots."""

from tabletale.client.asks import Ask, Waiting
from tabletale.client.client import Client, Reply, View, connect
from tabletale.client.errors import ClientError, Disconnected, Refused
from tabletale.client.feed import Entry, Event

__all__ = [
    "Ask",
    "Client",
    "ClientError",
    "Disconnected",
    "Entry",
    "Event",
    "Refused",
    "Reply",
    "View",
    "Waiting",
    "connect",
]
