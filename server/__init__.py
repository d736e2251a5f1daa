"""Sockets, tokens and live sessions, and the reading of logs, which needs no socket.

Internal.
"""
