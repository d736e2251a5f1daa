"""The GM's table: what it takes to run a game under any ruleset."""
