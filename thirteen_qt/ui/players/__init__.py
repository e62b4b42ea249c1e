"""A player's name, avatar and bot."""
