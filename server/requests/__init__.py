"""What a seat can ask of the server beyond the game's own commands."""
