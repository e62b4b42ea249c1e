"""Shows a match on the table, and sends it the player's commands."""
