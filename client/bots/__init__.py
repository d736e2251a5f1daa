"""Bots. They come in by a link like anyone else, and know only their view and its `can`."""
