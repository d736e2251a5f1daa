"""Where sessions are kept. A store knows nothing of the game: its rows are opaque."""
