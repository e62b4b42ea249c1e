"""Puts codes and values into the player's language."""
