"""Commands that the server prepares for the game, because they need more than the rules have."""
