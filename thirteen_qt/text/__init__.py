"""Puts codes and values into the player's language. The window, the commands and the host share it, so it has no Qt."""
