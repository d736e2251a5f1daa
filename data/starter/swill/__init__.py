"""Content for Swill."""
