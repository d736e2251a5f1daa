"""The Python client library, the terminal client and bots."""
