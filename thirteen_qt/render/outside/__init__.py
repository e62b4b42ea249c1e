"""Draws art that is not the game's own in a separate process, where it can neither crash nor freeze the game."""
