"""A session's log as a file of JSON Lines. docs/programmers/log-file.md specifies it."""
