"""Content for every ruleset."""
