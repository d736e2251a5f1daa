"""The backups that are made without being asked for: where they are, which stay, and checking."""
