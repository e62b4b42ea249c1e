"""The editor for a deck of the player's own: one state, and a page for each part of the work."""
