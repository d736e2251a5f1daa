"""Undo, redo and rewind: the game goes back, and the log only ever forward."""
