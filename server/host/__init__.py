"""What the host can do to a whole store, through a running server or without one."""
