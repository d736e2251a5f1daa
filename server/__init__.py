"""The game server: connections, live sessions, and reading their logs.

Internal.
"""
