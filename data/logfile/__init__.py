"""A session's log as a file of JSON Lines. docs/exports.md specifies it."""
