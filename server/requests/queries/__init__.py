"""Queries that need more than the present state. A `ServerQuery` in any module here is offered."""
