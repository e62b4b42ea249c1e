"""The editor for a picture of the player's own."""
