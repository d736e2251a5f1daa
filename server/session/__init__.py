"""One live session: its queue of commands, its journal and its connections."""
