"""Fudge: four skills on 4dF, awarded levels, and attacks of movement and strength."""
