"""Content for Fudge."""
