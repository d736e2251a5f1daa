"""What the features share: characters, items, money, fights, and the `Ruleset` interface."""
