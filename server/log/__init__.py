"""A session's log, with no socket: writing an entry, reading it back, replay and archives."""
