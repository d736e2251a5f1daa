"""A session's log as a file of JSON Lines. docs/gm/exports.md specifies it."""
