"""The table that a game is played at: seats, talk, free rolls, packs and options."""
