"""Many servers on one PostgreSQL. A server on SQLite imports none of this."""
